#pragma once

#include <optional>

#include "mind/mind.hpp"
#include "model/flag.hpp"
#include "model/intent.hpp"

namespace hearsay {

struct Decision {
    explicit Decision(const Intent& chosen) : intent(chosen) {}

    Intent intent;
    std::optional<Intent> secondary;
    Tick think_again_by = never;  ///< When the first `timeout` on the stack runs out.
};

/// The first half of a think: notes what is in sight, and lets go of what has run its time.
void take_in(Mind& mind, const Self& self, std::span<const Glimpse> seen, const Situation& situation);

/// The second half. Writes only to `mind` and `flags`, so any number of agents may think at once.
Decision decide(Mind& mind, const Self& self, const Situation& situation, Flags& flags,
                const PrefetchHook* prefetch_hook = nullptr);

/// The second half for an agent under orders, which leave it only its `secondary` to choose.
std::optional<Intent> decide_secondary(Mind& mind, const Self& self, const Situation& situation, Flags& flags);

/// For an agent with an empty stack, before it looks: sets its focus by the options that win on what it knows so far.
/// It pushes nothing, so call Mind::refocus after the think.
void focus_on_likely_choice(Mind& mind, const Self& self, const Situation& situation);

/// Learns from the end of one of its own actions.
void learn(Mind& mind, const Self& self, const Report& report, const Situation& situation, Flags& flags);

}  // namespace hearsay
