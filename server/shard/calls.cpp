#include "shard/calls.hpp"

#include <fmt/core.h>

#include "hearsay/v1/calls.pb.h"
#include "net/command_wire.hpp"

namespace hearsay::shard {
namespace {

using Call = v1::Request;

enum class Needs : uint8_t { nothing, avatar, spectator, host };

// A call that is not listed is for hosts alone, so that a new one is safe until someone decides otherwise.
Needs needs_of(Call::CallCase call) {
    switch (call) {
        case Call::CALL_NOT_SET:
        case Call::kPing:
        case Call::kChecksum:
            return Needs::nothing;
        case Call::kMoveTo:
        case Call::kAct:
            return Needs::avatar;
        case Call::kWatch:
        case Call::kFind:
        case Call::kGetNames:
        case Call::kWhy:
        case Call::kWatchMind:
        case Call::kGetHolders:
        case Call::kGetStatus:
            return Needs::spectator;
        default:
            return Needs::host;
    }
}

/// Null when the session has what it needs.
const char* what_is_lacking(const Session& session, Needs needs) {
    if (needs == Needs::avatar && session.avatar == nobody) return "this call needs an avatar";
    if (needs == Needs::spectator && session.login.role == v1::ROLE_PLAYER)
        return "this call is for spectators and hosts";
    if (needs == Needs::host && session.login.role != v1::ROLE_HOST) return "this call is for hosts";
    return nullptr;
}

v1::Response watch_area(Session& session, const v1::Watch& call) {
    const Box area{net::from_wire(call.area().low()).flat(), net::from_wire(call.area().high()).flat()};
    const Vec2 size = area.high - area.low;
    if (!is_finite(size) || size.x < 0 || size.y < 0)
        return refusal(v1::REFUSAL_INVALID, "an area must be finite, with `low` no greater than `high`");
    session.area = call.has_area() ? std::optional(area) : std::nullopt;
    return {};
}

}  // namespace

void Calls::take(Session& session, const v1::Request& request) const {
    const Needs needs = needs_of(request.call_case());
    std::optional<Ticket> ticket = Ticket{{session.id, request.id()}};
    if (const char* const lacking = what_is_lacking(session, needs)) {
        answers.answer(*ticket, refusal(v1::REFUSAL_NOT_ALLOWED, lacking));
        return;
    }
    // A stream belongs to its connection, so a repeat on a new one must be carried out.
    if (needs == Needs::host && !request.has_subscribe() && !request.has_watch_intents())
        ticket = admit_change(session, request);
    if (!ticket) return;
    if (const std::optional<v1::Response> response = carry_out(session, request, *ticket))
        answers.answer(*ticket, *response);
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

std::optional<v1::Response> Calls::carry_out(Session& session, const v1::Request& request, const Ticket& ticket) const {
    switch (request.call_case()) {
        case Call::CALL_NOT_SET:
            return refusal(v1::REFUSAL_INVALID, "the request has no call that this server knows");
        case Call::kPing:
            return v1::Response();
        case Call::kChecksum:
            session.wants_checksum = true;
            return v1::Response();
        case Call::kMoveTo:
        case Call::kAct:
            return order_avatar(session, request, ticket);
        case Call::kWatch:
            return watch_area(session, request.watch());
        case Call::kFind:
            return minds.find(request.find().entity());
        case Call::kGetNames:
            return minds.names(request);
        case Call::kWhy:
            minds.why(ticket, request.why().entity(), request.why().not_option());
            return std::nullopt;
        case Call::kWatchMind:
            return minds.watch_mind(session, EntityId{request.watch_mind().agent()});
        case Call::kGetHolders:
            return minds.holders(request.get_holders().concept_name());
        case Call::kGetStatus:
            return status();
        case Call::kReload:
            controls.reload(ticket);
            return std::nullopt;
        case Call::kPause:
            controls.pause(request.pause().paused());
            return v1::Response();
        case Call::kStep:
            controls.step(ticket, request.step().ticks());
            return std::nullopt;
        case Call::kSeek:
            return refusal(v1::REFUSAL_NOT_ALLOWED, "only a replay can seek, and this world is live");
        case Call::kSubscribe:
            return subscribe(session, request.subscribe().from_sequence());
        case Call::kWatchIntents:
            session.next_intent = request.watch_intents().stop() ? 0 : std::max<uint64_t>(session.next_intent, 1);
            return v1::Response();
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
    if (target != nobody && !session.view.has(target))
        return refusal(v1::REFUSAL_OUT_OF_RANGE, "the target is out of range");
    // Inputs sent before the order must not come after it, and end it.
    step_avatar(session);
    session.inputs.skip_all();
    return change_world(session, request, ticket);
}

v1::Response Calls::change_world(const Session& session, const v1::Request& request, const Ticket& ticket) const {
    v1::Response response;
    for (const Command& command : net::commands_in(request, session.avatar, world.simulation().terrain())) {
        const CommandResult result = world.apply(command);
        if (!result.ok()) {
            if (response.refusal() == v1::REFUSAL_UNSPECIFIED)
                response = refusal(net::to_wire(result.refusal), result.message);
        } else if (const auto* const order = std::get_if<command::Order>(&command)) {
            orders.open({ticket, order->entity, order->action});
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
    if (const v1::ReloadReport* const report = controls.last_reload())
        *response.mutable_status()->mutable_last_reload() = *report;
    return response;
}

}  // namespace hearsay::shard
