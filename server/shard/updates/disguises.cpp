#include "shard/updates/disguises.hpp"

#include <map>

#include "hearsay/v1/wire.pb.h"

namespace hearsay::shard {

void write_disguises(const LiveWorld& world, Session& session, v1::Update& update) {
    if (update.fresh()) session.aliases.clear();
    if (!world.rules().uses.disguises) return;
    std::map<EntityId, EntityId> aliases;
    session.view.for_each_handle([&](net::Handle handle, EntityId id, Slot slot, ActionId /*action*/) {
        if (session.login.role == v1::ROLE_PLAYER && id != session.avatar) return;
        const EntityRef alias = world.scene().disguises[slot].alias;
        const auto sent = session.aliases.find(id);
        if (alias.id != invalid_entity) aliases.emplace(id, alias.id);
        if (alias.id == (sent == session.aliases.end() ? invalid_entity : sent->second)) return;
        v1::Disguise& out = *update.add_disguises();
        out.set_handle(handle);
        out.set_id(raw(alias.id));
        if (alias.id != invalid_entity) out.set_kind(raw(alias.kind));
    });
    session.aliases = std::move(aliases);
}

}  // namespace hearsay::shard
