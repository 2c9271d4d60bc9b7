#include "cluster/portals.hpp"

#include <spdlog/spdlog.h>
#include <algorithm>

#include "hearsay/save/v1/transfer.pb.h"
#include "sim/api/entities.hpp"

namespace hearsay::cluster {

namespace {

bool is_in_portal(const Portal& portal, Position position, const Terrain& terrain) {
    if (!portal.area.contains(position.flat())) return false;
    if (!portal.heights || terrain.mesh() == nullptr) return true;
    constexpr float leeway_m = 0.25F;
    const float z = position.z;
    return z >= portal.heights->low_m - leeway_m && z <= portal.heights->high_m + leeway_m;
}

}  // namespace

void Portals::hand_off(bool broker_is_up, double now_s) {
    // Limit departures per tick, to spread out a crowd that waited at a closed portal.
    int departures_left = 64;
    const Simulation& simulation = local_zone_.simulation();
    const std::set<EntityId> just_arrived = std::exchange(just_arrived_, {});
    const std::set<EntityId> refused = std::exchange(refused_, {});
    const std::vector<Portal>& portals = simulation.rules().portals;
    for (const EntityId id : just_arrived) {
        const Slot slot = simulation.scene().slot_of(id);
        const auto has_it = [&](const Portal& it) {
            return is_in_portal(it, simulation.scene().position_of(slot), simulation.terrain());
        };
        if (slot != no_slot && std::ranges::any_of(portals, has_it)) just_arrived_.insert(id);
    }
    metrics_.portals_open.clear();
    for (const Portal& portal : portals) {
        if (portal.zone == local_zone_.transfer_state().self.name || !is_open(portal.zone, broker_is_up, now_s))
            continue;
        for (const Slot slot : entities_in_portal(portal)) {
            const EntityId id = simulation.scene().bodies[slot].id;
            if (const std::string why = rejection_reason(slot, *peers_.find(portal.zone, now_s)); !why.empty()) {
                refused_.insert(id);
                metrics_.refusals[portal.zone] += refused.contains(id) ? 0 : 1;
                if (rejections_logged_.insert(portal.zone + why).second)
                    spdlog::warn("entity {} stays here, since the zone '{}' {}", raw(id), portal.zone, why);
            } else if (departures_left > 0 && peers_.unavailable_reason(portal.zone, now_s).empty()) {
                --departures_left;
                local_zone_.apply_transfer_op(store::departure_of(simulation, slot, portal));
            }
        }
    }
}

bool Portals::is_open(const std::string& zone, bool broker_is_up, double now_s) {
    broker_has_been_up_ |= broker_is_up;
    std::string_view unavailable_reason =
        broker_has_been_up_ ? "the broker is out of reach" : "this zone has yet to join the others";
    if (broker_is_up) unavailable_reason = peers_.unavailable_reason(zone, now_s);
    metrics_.portals_open[zone] = unavailable_reason.empty() ? 1 : 0;
    const auto [logged, is_first] = unavailable_reasons_.try_emplace(zone, unavailable_reason);
    if (is_first || logged->second != unavailable_reason) {
        logged->second = unavailable_reason;
        spdlog::info("the portal to '{}' is {}{}", zone,
                     unavailable_reason.empty() ? "open" : "shut: ", unavailable_reason);
    }
    return unavailable_reason.empty();
}

std::vector<Slot> Portals::entities_in_portal(const Portal& portal) const {
    const Simulation& simulation = local_zone_.simulation();
    std::vector<Slot> slots;
    const auto consider = [&](Slot slot, Vec2 /*position*/) {
        const Body body = simulation.scene().body_now(slot);
        if (body.id == invalid_entity || body.holder != no_slot) return;
        const EntityInfo info = entity_info(simulation, body.id);
        if ((info.has_mind || info.is_avatar) && entity_relations(simulation, body.id).bearer == invalid_entity &&
            is_in_portal(portal, body.position, simulation.terrain()) && !just_arrived_.contains(body.id))
            slots.push_back(slot);
    };
    const Scene& scene = simulation.scene();
    const Vec2 slack{scene.far_slack_m, scene.far_slack_m};
    scene.moving.for_each_in(portal.area, consider);
    scene.far.for_each_in({portal.area.low - slack, portal.area.high + slack}, consider);
    std::ranges::sort(slots);
    return slots;
}

std::string Portals::rejection_reason(Slot slot, const PeerStatus& report) const {
    const Simulation& simulation = local_zone_.simulation();
    for (const Slot member : store::transfer_group_of(simulation, slot)) {
        const EntityInfo info = entity_info(simulation, simulation.scene().bodies[member].id);
        const std::string& kind = simulation.rules().kinds[info.kind].name;
        const bool is_controlled = info.is_avatar || info.is_puppet;
        if (is_controlled && member != slot) return "cannot take an avatar or a puppet that is carried";
        if (info.is_avatar && !report.has_players) return "has no 'players'";
        if (!is_controlled && !report.kinds.contains(kind)) return "has no kind '" + kind + "'";
        if (simulation.scene().bodies[member].holder != no_slot && !report.portable_kinds.contains(kind))
            return "has no portable kind '" + kind + "'";
    }
    return {};
}

}  // namespace hearsay::cluster
