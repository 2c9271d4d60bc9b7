#include "world/path_review.hpp"

#include <algorithm>
#include <span>

#include "space/mesh/mesh_terrain.hpp"
#include "world/detail.hpp"
#include "world/terrain_access.hpp"

namespace hearsay {
namespace {

/// In the units of PathResult::work.
constexpr uint64_t review_budget = 100'000;

/// Whether the path now crosses a wall, or might be shorter through one of the tiles that have opened.
bool is_outdated(const World& world, Slot slot, bool any_walled, std::span<const Vec2> opened, uint64_t& work) {
    constexpr float segment_work = 8;
    const MoveState& move_state = world.move_states[slot];
    const Terrain& terrain = terrain_with_doors_open(world, slot);
    const Position here = world.scene.position_of(slot);
    const auto is_link = [&](Position start, Position end) {
        return terrain.mesh() != nullptr &&
               ((start == here && world.scene.is_on_link(slot)) ||
                terrain.mesh()->links().between(start, end, world.kind_at(slot).travels) != nullptr);
    };
    Position from = here;
    float left_m = 0;
    for (size_t leg = 0; leg <= move_state.waypoints.size(); ++leg) {
        const Position to = leg == 0 ? move_state.waypoint : move_state.waypoints[move_state.waypoints.size() - leg];
        const float leg_m = length(from - to);
        work += static_cast<uint64_t>(segment_work + leg_m / terrain.tile_size_m() / 8);
        if (any_walled && !is_link(from, to) && !terrain.can_walk(from, to, world.kind_at(slot).radius_m)) return true;
        left_m += leg_m;
        from = to;
    }
    if (move_state.waypoints.empty()) return false;
    work += opened.size();
    return std::ranges::any_of(
        opened, [&](Vec2 gap) { return distance(here.flat(), gap) + distance(gap, from.flat()) < left_m; });
}

}  // namespace

uint64_t review_paths(World& world) {
    PathReview& review = world.obstacles.path_review;
    if (review.changes.empty()) return 0;
    std::vector<Vec2> opened;
    for (const PathReview::Change& change : review.changes)
        if (change.is_opening) opened.push_back(change.centre);
    const bool any_walled = opened.size() < review.changes.size();

    const auto slots = static_cast<uint32_t>(world.entity_flags.size());
    const uint32_t due = review.changes.back().slots_left;
    uint64_t work = 0;
    uint32_t done = 0;
    for (; done < due && work < review_budget && slots > 0; ++done, ++work) {
        const Slot slot = review.next_slot % slots;
        review.next_slot = slot + 1;
        MoveState& move_state = world.move_states[slot];
        if (!world.entity_flags[slot].needs_update || move_state.state != MoveState::State::walking ||
            !is_outdated(world, slot, any_walled, opened, work))
            continue;
        wake(world, slot);
        move_state.invalidate_path();
    }
    for (PathReview::Change& change : review.changes) change.slots_left -= std::min(done, change.slots_left);
    std::erase_if(review.changes, [](const PathReview::Change& change) { return change.slots_left == 0; });
    if (review.changes.empty()) review.next_slot = 0;
    return work;
}

}  // namespace hearsay
