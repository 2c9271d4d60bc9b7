#include "world/places.hpp"

#include "model/intent.hpp"
#include "world/claims.hpp"
#include "world/lifecycle.hpp"
#include "world/open_ground.hpp"

namespace hearsay {
namespace {

/// Even a prop that slides in no time has an in and an out.
Ticks slide_ticks(const Spot& spot) { return std::max(spot.prepare, 1); }

Vec2 prop_position(const World& world, const Site& site, const Spot& spot, Ticks slid) {
    const float share = static_cast<float>(slid) / static_cast<float>(slide_ticks(spot));
    return world.terrain->beside(
        site.position, site.position + rotated(spot.prop_at + (spot.at - spot.prop_at) * share, site.heading));
}

/// The prop's slot, unless it is gone or someone has made off with it.
Slot prop_on_track(const World& world, const Site& site, size_t spot) {
    const Slot slot = world.scene.slot_of(site.spots[spot].prop);
    if (slot == no_slot) return no_slot;
    const Body& prop = world.scene.bodies[slot];
    const Vec2 expected = prop_position(world, site, world.rules->kinds[site.kind].spots[spot], site.spots[spot].slid);
    const bool is_there = std::min(world.rules->metric(prop.position, expected),
                                   world.rules->metric(prop.position, world.scene.homes[slot])) <= misplaced_m;
    return prop.holder == no_slot && is_there ? slot : no_slot;
}

/// Returns whether the prop moved.
bool slide_prop(World& world, Site& site, size_t index) {
    const Spot& spot = world.rules->kinds[site.kind].spots[index];
    SpotState& state = site.spots[index];
    if (state.prop == invalid_entity) return false;
    const Slot slot = prop_on_track(world, site, index);
    const Ticks before = state.slid;
    state.slid = std::clamp(before + (state.prop_wanted ? 1 : -1), 0, slide_ticks(spot));
    if (slot != no_slot) {
        Body& prop = world.scene.bodies[slot];
        const Vec2 next = state.slid == before ? prop.position : prop_position(world, site, spot, state.slid);
        prop.velocity = (next - prop.position) * static_cast<float>(world.rules->tick_rate);
        prop.position = next;
        world.note_shifted(slot);
    }
    return state.slid != before;
}

void end_task_at_spot(World& world, Slot holder) {
    release_claim(world, holder);
    if (world.activities[holder].intent.action == builtin::work)
        end_activity(world, holder, Result::absent, world.news.reports);
}

void move_site(World& world, EntityId id, Site& site, const Body& body) {
    std::vector<Slot> props;
    props.reserve(site.spots.size());
    for (size_t spot = 0; spot < site.spots.size(); ++spot) props.push_back(prop_on_track(world, site, spot));
    edit(world, id, site, [&] {
        site.position = body.position;
        site.heading = body.heading;
        lay_out_spots(world, site);
    });
    for (size_t index = 0; index < site.spots.size(); ++index) {
        const Spot& spot = world.rules->kinds[site.kind].spots[index];
        const SpotState& state = site.spots[index];
        if (const Slot prop = world.scene.slot_of(state.prop); prop != no_slot)
            world.scene.homes[prop] = prop_position(world, site, spot, 0);
        if (props[index] != no_slot) relocate(world, props[index], prop_position(world, site, spot, state.slid));
        if (state.holder == no_slot) continue;
        if (world.tasks.claims[state.holder].stage != Claim::Stage::arrive) {
            end_task_at_spot(world, state.holder);
        } else if (is_working(world, state.holder)) {
            world.trips[state.holder].set_out(Trip::Aim::position, state.stand.position);
            world.activities[state.holder].intent.goal = state.stand.position;
        }
    }
}

}  // namespace

void lay_out_spots(const World& world, Site& site) {
    const std::vector<Spot>& spots = world.rules->kinds[site.kind].spots;
    site.spots.resize(spots.size());
    for (size_t spot = 0; spot < spots.size(); ++spot)
        site.spots[spot].stand =
            footfall_at(world.terrain->beside(site.position, site.position + rotated(spots[spot].at, site.heading)),
                        bare_map(world));
}

void open_site(World& world, Slot slot) {
    const Body& body = world.scene.bodies[slot];
    Site& site = world.tasks.sites[body.id] = {body.kind, body.position, body.heading};
    site.open = tasks_opened_by(world.kind_at(slot), *world.rules);
    lay_out_spots(world, site);
    world.tasks.set_listed(true, body.id, site, *world.rules, *world.terrain);
    if (!world.traits[slot].settles) world.tasks.unsettled.insert(body.id);
}

void spawn_props(World& world, EntityId object_id) {
    Site& site = world.tasks.sites.at(object_id);
    for (size_t index = 0; index < site.spots.size(); ++index) {
        const Spot& spot = world.rules->kinds[site.kind].spots[index];
        if (spot.prop == none<KindId>) continue;
        const Vec2 at = prop_position(world, site, spot, 0);
        const Slot prop = spawn(world, {spot.prop, at, direction_or(site.position - at, site.heading)});
        if (prop != no_slot) site.spots[index].prop = world.scene.bodies[prop].id;
    }
}

void despawn_props(World& world, const Site& site) {
    for (const SpotState& spot : site.spots)
        if (const Slot prop = world.scene.slot_of(spot.prop); prop != no_slot)
            despawn(world, prop, DespawnEvent::Cause::removed);
}

void furnish(World& world, Slot slot) {
    open_site(world, slot);
    spawn_props(world, world.scene.bodies[slot].id);
}

void unfurnish(World& world, Slot slot) {
    const EntityId id = world.scene.bodies[slot].id;
    const auto found = world.tasks.sites.find(id);
    if (found == world.tasks.sites.end()) return;
    for (const SpotState& spot : found->second.spots)
        if (spot.holder != no_slot) end_task_at_spot(world, spot.holder);
    despawn_props(world, found->second);
    world.tasks.set_listed(false, id, found->second, *world.rules, *world.terrain);
    world.tasks.sites.erase(found);
    world.tasks.sliding.erase(id);
    world.tasks.unsettled.erase(id);
}

void follow_moved_objects(World& world) {
    constexpr float same_heading = 0.97F;
    std::erase_if(world.tasks.unsettled, [&](EntityId id) {
        const Slot slot = world.scene.slot_of(id);
        const Body& body = world.scene.bodies[slot];
        Site& site = world.tasks.sites.at(id);
        if (world.rules->metric(body.position, site.position) > arrival_m ||
            dot(body.heading, site.heading) < same_heading)
            move_site(world, id, site, body);
        return world.traits[slot].settles;
    });
}

void slide_props(World& world) {
    std::erase_if(world.tasks.sliding, [&](EntityId id) {
        Site& site = world.tasks.sites.at(id);
        bool moved = false;
        for (size_t spot = 0; spot < site.spots.size(); ++spot) moved = slide_prop(world, site, spot) || moved;
        return !moved;
    });
}

}  // namespace hearsay
