#include "shard/updates/aims.hpp"

#include "hearsay/v1/wire.pb.h"
#include "net/wire/command_wire.hpp"
#include "sim/api/entities.hpp"

namespace hearsay::shard {

void write_aims(const LiveWorld& world, Session& session, v1::Update& update) {
    if (update.fresh()) session.aims.clear();
    const Rulebook& rules = world.rules();
    if (!rules.uses.aims) return;
    std::map<EntityId, Position> aims;
    session.view.for_each_handle([&](net::Handle handle, EntityId id, Slot slot, ActionId action) {
        const std::optional<Position> aim =
            rules.traits_of(action).aims ? aim_of(world.simulation(), slot) : std::nullopt;
        const auto sent = session.aims.find(id);
        if (aim) aims.emplace(id, *aim);
        if (sent == session.aims.end() ? !aim : aim == sent->second) return;
        v1::Aim& out = *update.add_aims();
        out.set_handle(handle);
        if (aim) net::to_wire(*aim, *out.mutable_place());
    });
    session.aims = std::move(aims);
}

}  // namespace hearsay::shard
