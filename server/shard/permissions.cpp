#include "shard/permissions.hpp"

#include "hearsay/v1/wire.pb.h"

namespace hearsay::shard {
namespace {

enum class Needs : uint8_t { nothing, avatar, spectator, host };

// A call that is not listed is for hosts alone, so that a new one is safe until someone decides otherwise.
Needs needs_of(v1::Request::CallCase call) {
    switch (call) {
        case v1::Request::CALL_NOT_SET:
        case v1::Request::kPing:
        case v1::Request::kChecksum:
            return Needs::nothing;
        case v1::Request::kMoveTo:
        case v1::Request::kAct:
            return Needs::avatar;
        case v1::Request::kWatch:
        case v1::Request::kFind:
        case v1::Request::kGetNames:
        case v1::Request::kWhy:
        case v1::Request::kWatchMind:
        case v1::Request::kGetHolders:
        case v1::Request::kGetStatus:
            return Needs::spectator;
        default:
            return Needs::host;
    }
}

}  // namespace

const char* what_is_lacking(const Session& session, const v1::Request& request) {
    const Needs needs = needs_of(request.call_case());
    if (needs == Needs::avatar && session.avatar == invalid_entity) return "this call needs an avatar";
    if (needs == Needs::spectator && session.login.role == v1::ROLE_PLAYER)
        return "this call is for spectators and hosts";
    if (needs == Needs::host && session.login.role != v1::ROLE_HOST) return "this call is for hosts";
    return nullptr;
}

bool is_lasting_change(const v1::Request& request) {
    // A stream belongs to its connection, so a repeat on a new one must be carried out.
    return needs_of(request.call_case()) == Needs::host && !request.has_subscribe() && !request.has_watch_intents();
}

}  // namespace hearsay::shard
