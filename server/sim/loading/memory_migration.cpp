#include "sim/loading/memory_migration.hpp"

#include <algorithm>
#include <thread>

#include "core/math/float_mode.hpp"
#include "memory/migration.hpp"
#include "mind/mind.hpp"
#include "sim/scheduling/job_system.hpp"

namespace hearsay {

MemoryMigration::MemoryMigration(std::shared_ptr<const Rulebook> old_rules, std::shared_ptr<const RuleIdRemap> ids,
                                 const MemoryRemap& remap, std::vector<KindId> old_kinds)
    : old_rules_(std::move(old_rules)),
      ids_(std::move(ids)),
      remap_(std::make_unique<const MemoryRemap>(remap)),
      old_kinds_(std::move(old_kinds)),
      stages_(old_kinds_.size()),
      discarded_(old_kinds_.size()) {}

MemoryMigration::~MemoryMigration() = default;

void MemoryMigration::discard(Slot slot, std::unique_ptr<Mind>& mind) { discarded_[slot] = std::move(mind); }

void MemoryMigration::bring_up_to_date(Slot slot, Mind* mind) {
    if (slot >= stages_.size() || stages_[slot].load(std::memory_order_acquire) == Stage::current) return;
    if (Stage expected = Stage::stale; stages_[slot].compare_exchange_strong(expected, Stage::migrating)) {
        const FloatModeGuard float_mode;
        mind->memory.migrate(*remap_, old_kinds_[slot], mind->target);
        return stages_[slot].store(Stage::current, std::memory_order_release);
    }
    while (stages_[slot].load(std::memory_order_acquire) != Stage::current) std::this_thread::yield();
}

bool MemoryMigration::sweep(const std::vector<std::unique_ptr<Mind>>& minds, const JobSystem& jobs, bool to_the_end) {
    constexpr size_t min_slots = 2048, max_ticks = 40;
    const size_t left = stages_.size() - swept_;
    const size_t count = to_the_end ? left : std::min(left, std::max(min_slots, stages_.size() / max_ticks));
    jobs.for_ranges(count, 256, [&](size_t first, size_t last, size_t /*worker*/) {
        for (size_t slot = swept_ + first; slot < swept_ + last; ++slot) {
            if (slot < minds.size()) bring_up_to_date(static_cast<Slot>(slot), minds[slot].get());
            discarded_[slot].reset();
        }
    });
    swept_ += count;
    return count == left;
}

size_t MemoryMigration::waiting() const {
    return std::ranges::count_if(stages_, [](const auto& stage) { return stage.load() != Stage::current; }) +
           std::ranges::count_if(discarded_, [](const auto& mind) { return mind != nullptr; });
}

}  // namespace hearsay
