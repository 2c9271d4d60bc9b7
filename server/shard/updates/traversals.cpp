#include "shard/updates/traversals.hpp"

#include <algorithm>

#include "hearsay/v1/update.pb.h"
#include "net/wire/command_wire.hpp"

namespace hearsay::shard {
namespace {

void describe_crossing(const LiveWorld& world, const LinkCrossing& crossing, v1::Traversal& out) {
    const Rulebook& rules = world.rules();
    const auto ticks = static_cast<float>(std::max<Tick>(crossing.ends_at - crossing.began_at, 1));
    out.set_type(rules.map.links[crossing.link].type);
    net::to_wire(crossing.from, *out.mutable_from());
    net::to_wire(crossing.to, *out.mutable_to());
    out.set_progress(static_cast<float>(world.scene().tick - crossing.began_at) / ticks);
    out.set_per_second(static_cast<float>(rules.tick_rate) / ticks);
}

}  // namespace

void write_traversals(const LiveWorld& world, Session& session, v1::Update& update) {
    if (update.fresh()) session.on_links.clear();
    const auto& crossings = world.scene().crossings;
    if (crossings.empty() && session.on_links.empty()) return;

    std::map<EntityId, Tick> on_links;
    session.view.for_each_handle([&](net::Handle handle, EntityId id) {
        const auto now = crossings.find(id);
        const auto sent = session.on_links.find(id);
        const bool is_on = now != crossings.end(), was_on = sent != session.on_links.end();
        if (is_on) on_links.emplace(id, now->second.began_at);
        if (is_on == was_on && (!is_on || sent->second == now->second.began_at)) return;
        v1::Traversal& traversal = *update.add_traversals();
        traversal.set_handle(handle);
        if (is_on) describe_crossing(world, now->second, traversal);
    });
    session.on_links = std::move(on_links);
}

}  // namespace hearsay::shard
