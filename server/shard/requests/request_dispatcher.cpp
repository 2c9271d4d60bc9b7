#include "shard/requests/request_dispatcher.hpp"

#include <fmt/core.h>

#include "hearsay/v1/calls.pb.h"
#include "net/wire/command_wire.hpp"
#include "shard/requests/permissions.hpp"
#include "shard/requests/read_only_requests.hpp"
#include "sim/api/orders.hpp"

namespace hearsay::shard {

void RequestDispatcher::take(Session& session, const v1::Request& request) const {
    std::optional<PendingRequest> pending_request = PendingRequest{{session.id, request.id()}};
    if (const char* const lacking = missing_permission(session, request))
        return responses.answer(*pending_request, refusal(v1::REFUSAL_NOT_ALLOWED, lacking));
    if (is_durable_change(request)) pending_request = admit_change(session, request);
    if (!pending_request) return;
    if (ReadOnlyRequests::include(request))
        return ReadOnlyRequests{responses, minds, pause_control}.execute(session, request, *pending_request);
    if (request.has_reload()) return reloads.request(*pending_request);
    responses.answer(*pending_request, execute(session, request, *pending_request));
}

std::optional<PendingRequest> RequestDispatcher::admit_change(const Session& session,
                                                              const v1::Request& request) const {
    std::optional<PendingRequest> pending_request = PendingRequest{{session.id, request.id()}};
    const std::string fault = world.recorder() == nullptr ? "" : world.recorder()->fault();
    // A host can still pause the world while the disk is failing.
    if (!fault.empty() && !request.has_pause() && !responses.has_seen_key(session, request)) {
        responses.answer(*pending_request,
                         refusal(v1::REFUSAL_UNAVAILABLE, "the server cannot save just now: " + fault));
        return std::nullopt;
    }
    pending_request = responses.begin_request(session, request);
    if (pending_request) pending_request->must_be_durable = fault.empty();
    return pending_request;
}

v1::Response RequestDispatcher::execute(Session& session, const v1::Request& request,
                                        const PendingRequest& pending_request) const {
    using Call = v1::Request;
    switch (request.call_case()) {
        case Call::kMoveTo:
        case Call::kAct:
            return order_avatar(session, request, pending_request);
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
            return change_world(session, request, pending_request);
    }
}

void RequestDispatcher::step_avatar(Session& session) const {
    if (!pause_control.should_tick()) session.inputs.skip_all();
    const std::optional<Vec2> direction = session.inputs.take(world.rules().tick_rate / 4);
    if (direction && is_finite(*direction)) world.apply(command::Step{session.avatar, *direction});
}

v1::Response RequestDispatcher::order_avatar(Session& session, const v1::Request& request,
                                             const PendingRequest& pending_request) const {
    const EntityId target{request.act().target()};
    // Use one refusal for every target out of view, or a player could probe which entities exist.
    if (target != invalid_entity && !session.view.has(target))
        return refusal(v1::REFUSAL_OUT_OF_RANGE, "the target is out of range");
    // Flush earlier movement inputs first. Applied after the order, they would cancel it.
    step_avatar(session);
    session.inputs.skip_all();
    return change_world(session, request, pending_request);
}

v1::Response RequestDispatcher::change_world(const Session& session, const v1::Request& request,
                                             const PendingRequest& pending_request) const {
    v1::Response response;
    for (const Command& command : net::commands_in(request, session.avatar, world.simulation().terrain())) {
        const auto* const order = std::get_if<command::Order>(&command);
        const bool is_repeat = order != nullptr && is_repeated_order(world.simulation(), *order);
        const CommandResult result = world.apply(command);
        if (!result.ok()) {
            if (response.refusal() == v1::REFUSAL_UNSPECIFIED)
                response = refusal(net::to_wire(result.refusal), result.message);
        } else if (order != nullptr) {
            orders.open({pending_request, order->entity, order->action}, is_repeat);
        } else if (request.has_spawn()) {
            response.set_spawned(raw(result.entity));
        }
    }
    return response;
}

v1::Response RequestDispatcher::subscribe(Session& session, uint64_t from) const {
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

v1::Response RequestDispatcher::status() const {
    v1::Response response;
    shard_metrics.describe(*response.mutable_status());
    if (const v1::ReloadReport* const report = reloads.last_report())
        *response.mutable_status()->mutable_last_reload() = *report;
    return response;
}

}  // namespace hearsay::shard
