#pragma once

#include <cstdint>
#include <vector>

#include "core/ids.hpp"

namespace hearsay {

// Indexes into one Rulebook's tables. They mean nothing in another.
enum class StatId : uint16_t {};
enum class ConceptId : uint16_t {};
enum class ActionId : uint16_t {};
enum class BehaviorId : uint16_t {};
enum class OptionId : uint16_t {};
enum class KindId : uint16_t {};
enum class TaskId : uint16_t {};
enum class LabelId : uint16_t {};        ///< A kind, a tag or a criterion.
enum class ActivityTagId : uint16_t {};  ///< A name that some action, option, behavior or task has.
enum class SpawnNameId : uint32_t {};

class KindSet {
public:
    bool has(KindId kind) const { return raw(kind) < flags_.size() && flags_[raw(kind)] != 0; }
    const std::vector<KindId>& members() const { return members_; }
    bool empty() const { return members_.empty(); }

    void add(KindId kind) {
        if (has(kind)) return;
        if (flags_.size() <= raw(kind)) flags_.resize(raw(kind) + size_t{1});
        flags_[raw(kind)] = 1;
        members_.push_back(kind);
    }

private:
    std::vector<uint8_t> flags_;
    std::vector<KindId> members_;
};

}  // namespace hearsay
