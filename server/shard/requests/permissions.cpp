#include "shard/requests/permissions.hpp"

#include "hearsay/v1/wire.pb.h"

namespace hearsay::shard {
namespace {

enum class Permission : uint8_t { nothing, avatar, spectator, host };

// Deny by default: an unlisted request is for hosts only.
Permission permission_for(v1::Request::CallCase call) {
    switch (call) {
        case v1::Request::CALL_NOT_SET:
        case v1::Request::kPing:
        case v1::Request::kChecksum:
            return Permission::nothing;
        case v1::Request::kMoveTo:
        case v1::Request::kAct:
            return Permission::avatar;
        case v1::Request::kWatch:
        case v1::Request::kFind:
        case v1::Request::kGetNames:
        case v1::Request::kWhy:
        case v1::Request::kWatchMind:
        case v1::Request::kGetHolders:
        case v1::Request::kGetStatus:
            return Permission::spectator;
        default:
            return Permission::host;
    }
}

}  // namespace

const char* missing_permission(const Session& session, const v1::Request& request) {
    const Permission needs = permission_for(request.call_case());
    if (needs == Permission::avatar && session.avatar == invalid_entity) return "this call needs an avatar";
    if (needs == Permission::spectator && session.login.role == v1::ROLE_PLAYER)
        return "this call is for spectators and hosts";
    if (needs == Permission::host && session.login.role != v1::ROLE_HOST) return "this call is for hosts";
    return nullptr;
}

bool is_durable_change(const v1::Request& request) {
    // A stream belongs to its connection, so a repeat on a new one must be carried out.
    return permission_for(request.call_case()) == Permission::host && !request.has_subscribe() &&
           !request.has_watch_intents();
}

}  // namespace hearsay::shard
