#pragma once

#include "shard/controls.hpp"
#include "shard/mind_desk.hpp"

namespace hearsay::shard {

/// The calls that look at a world or hold its clock, and change nothing in it. A replay takes them too.
struct HarmlessCalls {
    Answers& answers;
    MindDesk& minds;
    Controls& controls;

    static bool include(const v1::Request& request);

    /// For one of those, which the session may make. It is answered now or later.
    void carry_out(Session& session, const v1::Request& request, const Ticket& ticket) const;
};

}  // namespace hearsay::shard
