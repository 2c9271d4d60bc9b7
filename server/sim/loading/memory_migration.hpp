#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "core/ids.hpp"
#include "rules/names.hpp"

namespace hearsay {

class JobSystem;
class RuleIdRemap;
struct MemoryRemap;
struct Mind;
struct Rulebook;

/// Lazy migration of minds' memories after a reload. Each is migrated when it is first read or written, or else by a
/// sweep over the next ticks. The result is the same either way, so none of this is saved or hashed.
class MemoryMigration {
public:
    /// `remap` refers to `ids`, and that to `old_rules`. `old_kinds` is by slot.
    MemoryMigration(std::shared_ptr<const Rulebook> old_rules, std::shared_ptr<const RuleIdRemap> ids,
                    const MemoryRemap& remap, std::vector<KindId> old_kinds);
    ~MemoryMigration();

    // For the reload. Threads may use different slots at once.
    void defer(Slot slot) { stages_[slot].store(Stage::stale, std::memory_order_relaxed); }
    void discard(Slot slot, std::unique_ptr<Mind>& mind);  ///< Takes it, for the sweep to free.

    /// Migrates the slot's mind if that has yet to be done. Any threads may ask for one slot at once.
    void bring_up_to_date(Slot slot, Mind* mind);

    /// Covers one tick's share of the slots, or all that are left. Returns whether it has reached the end.
    bool sweep(const std::vector<std::unique_ptr<Mind>>& minds, const JobSystem& jobs, bool to_the_end);

    /// How many minds have yet to be migrated or freed.
    size_t waiting() const;

private:
    enum class Stage : uint8_t { current, stale, migrating };

    std::shared_ptr<const Rulebook> old_rules_;
    std::shared_ptr<const RuleIdRemap> ids_;
    std::unique_ptr<const MemoryRemap> remap_;
    std::vector<KindId> old_kinds_;
    std::vector<std::atomic<Stage>> stages_;
    std::vector<std::unique_ptr<Mind>> discarded_;
    size_t swept_ = 0;
};

}  // namespace hearsay
