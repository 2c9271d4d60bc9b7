#pragma once

#include <map>
#include <optional>
#include <set>

#include "core/fields/fields.hpp"
#include "model/intent.hpp"

namespace hearsay {

/// An external action that has been sent to hosts, and awaits an answer.
struct OpenIntent {
    EntityId actor = invalid_entity;
    ActionId action{};
    EntityRef target;
    OptionId option = none<OptionId>;
    bool secondary = false;
    bool owes_result = false;  ///< It is not the running action, whose result is reported in any case.
    Tick expires_at = 0;
    std::optional<bool> succeeded;  ///< A host's answer, until the next tick acts on it.
    uint32_t seed = 0;              ///< See Intent::seed.
    std::optional<Position> aim;
    ActionNumbers numbers;  ///< Used only for an action that varies.

    HEARSAY_FIELDS(actor, as_required(action), target, option, secondary, owes_result, as_tick(expires_at), succeeded,
                   seed, as_position(aim), numbers)
};

struct OpenIntents {
    uint64_t last_number = 0;
    std::map<uint64_t, OpenIntent> open;
    std::set<std::pair<EntityId, ActionId>> awaited;  ///< An actor has at most one of each action open.

    void add(uint64_t number, const OpenIntent& intent) {
        open.emplace(number, intent);
        awaited.emplace(intent.actor, intent.action);
    }

    HEARSAY_FIELDS(last_number, open, as_derived(awaited))
};

}  // namespace hearsay
