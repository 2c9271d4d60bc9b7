#include "shard/requests/read_only_requests.hpp"

#include <algorithm>
#include <array>

#include "hearsay/v1/calls.pb.h"
#include "net/wire/command_wire.hpp"

namespace hearsay::shard {
namespace {

v1::Response watch_area(Session& session, const v1::Watch& call) {
    const Aabb2 area{net::from_wire(call.area().low()).flat(), net::from_wire(call.area().high()).flat()};
    const Vec2 size = area.high - area.low;
    if (!is_finite(size) || size.x < 0 || size.y < 0)
        return refusal(v1::REFUSAL_INVALID, "an area must be finite, with `low` no greater than `high`");
    session.area = call.has_area() ? std::optional(area) : std::nullopt;
    return {};
}

}  // namespace

bool ReadOnlyRequests::include(const v1::Request& request) {
    using Call = v1::Request;
    constexpr std::array read_only_calls = {Call::CALL_NOT_SET, Call::kPing,     Call::kChecksum, Call::kWatch,
                                            Call::kFind,        Call::kGetNames, Call::kWhy,      Call::kWatchMind,
                                            Call::kGetHolders,  Call::kPause,    Call::kStep};
    return std::ranges::find(read_only_calls, request.call_case()) != read_only_calls.end();
}

void ReadOnlyRequests::execute(Session& session, const v1::Request& request,
                               const PendingRequest& pending_request) const {
    using Call = v1::Request;
    const auto answer = [&](const v1::Response& response) { responses.answer(pending_request, response); };
    switch (request.call_case()) {
        case Call::kPing:
            return answer({});
        case Call::kChecksum:
            session.wants_checksum = true;
            return answer({});
        case Call::kWatch:
            return answer(watch_area(session, request.watch()));
        case Call::kFind:
            return answer(minds.find(request));
        case Call::kGetNames:
            return answer(minds.names(request));
        case Call::kWhy:
            return minds.why(pending_request, request);
        case Call::kWatchMind:
            return answer(minds.watch_mind(session, EntityId{request.watch_mind().agent()}));
        case Call::kGetHolders:
            return answer(minds.holders(request.get_holders().concept_name()));
        case Call::kPause:
            pause_control.pause(request.pause().paused());
            return answer({});
        case Call::kStep:
            return pause_control.step(pending_request, request.step().ticks());
        default:
            return answer(refusal(v1::REFUSAL_INVALID, "the request has no call that this server knows"));
    }
}

}  // namespace hearsay::shard
