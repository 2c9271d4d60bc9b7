#pragma once

#include <span>
#include <vector>

#include "core/ids.hpp"
#include "rules/names.hpp"

namespace hearsay {

/// The slots of each kind's entities. Their order is not saved, so it must not affect any result.
class KindIndex {
public:
    void insert(KindId kind, Slot slot) {
        if (slots_.size() <= raw(kind)) slots_.resize(size_t{raw(kind)} + 1);
        if (indexes_.size() <= slot) indexes_.resize(size_t{slot} + 1);
        indexes_[slot] = static_cast<uint32_t>(slots_[raw(kind)].size());
        slots_[raw(kind)].push_back(slot);
    }

    void erase(KindId kind, Slot slot) {
        std::vector<Slot>& slots = slots_[raw(kind)];
        indexes_[slots.back()] = indexes_[slot];
        slots[indexes_[slot]] = slots.back();
        slots.pop_back();
    }

    std::span<const Slot> of(KindId kind) const {
        return raw(kind) < slots_.size() ? std::span<const Slot>(slots_[raw(kind)]) : std::span<const Slot>();
    }

private:
    std::vector<std::vector<Slot>> slots_;
    std::vector<uint32_t> indexes_;  ///< By slot: where it is in its kind's list.
};

}  // namespace hearsay
