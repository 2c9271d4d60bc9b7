#include "shard/calls.hpp"

#include <fmt/core.h>

#include "actions/orders.hpp"
#include "hearsay/v1/calls.pb.h"
#include "net/wire/command_wire.hpp"
#include "shard/harmless_calls.hpp"
#include "shard/permissions.hpp"
#include "sim/sim_state.hpp"

namespace hearsay::shard {

void Calls::take(Session& session, const v1::Request& request) const {
    std::optional<Ticket> ticket = Ticket{{session.id, request.id()}};
    if (const char* const lacking = what_is_lacking(session, request))
        return answers.answer(*ticket, refusal(v1::REFUSAL_NOT_ALLOWED, lacking));
    if (is_lasting_change(request)) ticket = admit_change(session, request);
    if (!ticket) return;
    if (HarmlessCalls::include(request))
        return HarmlessCalls{answers, minds, controls}.carry_out(session, request, *ticket);
    if (request.has_reload()) return reloads.request(*ticket);
    answers.answer(*ticket, carry_out(session, request, *ticket));
}

std::optional<Ticket> Calls::admit_change(const Session& session, const v1::Request& request) const {
    std::optional<Ticket> ticket = Ticket{{session.id, request.id()}};
    const std::string fault = world.recorder() == nullptr ? "" : world.recorder()->fault();
    // A host can still hold the world while the disk is mended.
    if (!fault.empty() && !request.has_pause() && !answers.has_seen_key(session, request)) {
        answers.answer(*ticket, refusal(v1::REFUSAL_UNAVAILABLE, "the server cannot save just now: " + fault));
        return std::nullopt;
    }
    ticket = answers.claim(session, request);
    if (ticket) ticket->must_be_durable = fault.empty();
    return ticket;
}

v1::Response Calls::carry_out(Session& session, const v1::Request& request, const Ticket& ticket) const {
    using Call = v1::Request;
    switch (request.call_case()) {
        case Call::kMoveTo:
        case Call::kAct:
            return order_avatar(session, request, ticket);
        case Call::kGetStatus:
            return status();
        case Call::kSeek:
            return refusal(v1::REFUSAL_NOT_ALLOWED, "only a replay can seek, and this world is live");
        case Call::kSubscribe:
            return subscribe(session, request.subscribe().from_sequence());
        case Call::kWatchIntents:
            session.next_intent = request.watch_intents().stop() ? 0 : std::max<uint64_t>(session.next_intent, 1);
            return {};
        default:
            return change_world(session, request, ticket);
    }
}

void Calls::step_avatar(Session& session) const {
    if (!controls.should_tick()) session.inputs.skip_all();
    const std::optional<Vec2> direction = session.inputs.take(world.rules().tick_rate / 4);
    if (direction && is_finite(*direction)) world.apply(command::Step{session.avatar, *direction});
}

v1::Response Calls::order_avatar(Session& session, const v1::Request& request, const Ticket& ticket) const {
    const EntityId target{request.act().target()};
    // One answer for all that is out of view, or a player could probe for what exists.
    if (target != invalid_entity && !session.view.has(target))
        return refusal(v1::REFUSAL_OUT_OF_RANGE, "the target is out of range");
    // Inputs sent before the order must not come after it, and end it.
    step_avatar(session);
    session.inputs.skip_all();
    return change_world(session, request, ticket);
}

v1::Response Calls::change_world(const Session& session, const v1::Request& request, const Ticket& ticket) const {
    v1::Response response;
    for (const Command& command : net::commands_in(request, session.avatar, world.simulation().terrain())) {
        const auto* const order = std::get_if<command::Order>(&command);
        const bool is_repeat = order != nullptr && repeats_order_in_hand(world.simulation().state().world, *order);
        const CommandResult result = world.apply(command);
        if (!result.ok()) {
            if (response.refusal() == v1::REFUSAL_UNSPECIFIED)
                response = refusal(net::to_wire(result.refusal), result.message);
        } else if (order != nullptr) {
            orders.open({ticket, order->entity, order->action}, is_repeat);
        } else if (request.has_spawn()) {
            response.set_spawned(raw(result.entity));
        }
    }
    return response;
}

v1::Response Calls::subscribe(Session& session, uint64_t from) const {
    if (from == 0) from = notices.next();
    if (from > notices.next())
        return refusal(v1::REFUSAL_INVALID, fmt::format("the next notice is number {}, not {}", notices.next(), from));
    if (from < notices.first_kept())
        return refusal(
            v1::REFUSAL_OVER_LIMIT,
            fmt::format("notices before number {} are no longer kept; --max-notices keeps more", notices.first_kept()));
    session.next_notice = from;
    v1::Response response;
    response.set_next_sequence(from);
    return response;
}

v1::Response Calls::status() const {
    v1::Response response;
    vitals.describe(*response.mutable_status());
    if (const v1::ReloadReport* const report = reloads.last_report())
        *response.mutable_status()->mutable_last_reload() = *report;
    return response;
}

}  // namespace hearsay::shard
