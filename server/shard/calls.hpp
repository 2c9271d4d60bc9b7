#pragma once

#include <optional>

#include "shard/controls.hpp"
#include "shard/mind_desk.hpp"
#include "shard/notice_log.hpp"
#include "shard/order_book.hpp"
#include "shard/reloads.hpp"
#include "shard/vitals.hpp"

namespace hearsay::shard {

/// Checks that a client may make a call, and hands it to the part that carries it out.
struct Calls {
    LiveWorld& world;
    Answers& answers;
    OrderBook& orders;
    MindDesk& minds;
    Controls& controls;
    Reloads& reloads;
    const NoticeLog& notices;
    const Vitals& vitals;

    void take(Session& session, const v1::Request& request) const;

    /// Applies the session's input for the tick that is about to run.
    void step_avatar(Session& session) const;

private:
    /// For a host's call that changes something. Empty when it is not to be carried out, and has been seen to.
    std::optional<Ticket> admit_change(const Session& session, const v1::Request& request) const;

    v1::Response carry_out(Session& session, const v1::Request& request, const Ticket& ticket) const;
    v1::Response order_avatar(Session& session, const v1::Request& request, const Ticket& ticket) const;
    v1::Response change_world(const Session& session, const v1::Request& request, const Ticket& ticket) const;
    v1::Response subscribe(Session& session, uint64_t from) const;
    v1::Response status() const;
};

}  // namespace hearsay::shard
