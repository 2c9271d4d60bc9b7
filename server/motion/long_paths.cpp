#include "motion/long_paths.hpp"

#include "motion/path_requests.hpp"
#include "world/terrain_access.hpp"

namespace hearsay {

RunningSearch start_search(World& world, Slot slot) {
    MoveState& move_state = world.move_states[slot];
    move_state.state = MoveState::State::standing;
    move_state.waypoints.clear();
    return {slot, {path_request_of(world, slot)}};
}

bool is_current(const RunningSearch& running, const World& world) {
    constexpr float jostled_m = 4;
    const PathRequest& was = running.search.request;
    const PathRequest now = path_request_of(world, running.slot);
    return was.radius == now.radius && was.reach_m == now.reach_m && length(was.from - now.from) < jostled_m &&
           is_small_shift(length(was.to - now.to), length(now.from - now.to));
}

PathResult continue_search(RunningSearch& running, World& world, const PathFinder& paths, PathScratch& scratch,
                           uint32_t work_limit) {
    // Whatever reads a whole path then has a bounded cost. The body asks for the rest when it gets there.
    constexpr size_t max_waypoints = 4096;
    const HierarchicalSearch& search = running.search;
    const Kind& kind = world.kind_at(running.slot);
    running.search.request.travels = world.rules->uses.travels ? &kind.travels : nullptr;
    const PathResult result = paths.view(kind.mobility).advance(running.search, scratch, work_limit, max_waypoints);
    if (result.is_unfinished) return result;
    MoveState& move_state = world.move_states[running.slot];
    if (result.found) {
        std::vector<Position>& path = move_state.waypoints = search.waypoints(0);
        if (terrain_with_doors_open(world, running.slot)
                .can_walk(world.scene.bodies[running.slot].position, path[1], search.request.radius))
            path.erase(path.begin());
        move_state.end = search.is_partial() ? path.back() : search.request.to;
    }
    // Its next think then notices what it has learnt of since the search began.
    if (running.slot < world.avoided.size()) world.avoided[running.slot] = search.request.avoided;
    answer_path_request(world, running.slot, result.found);
    return result;
}

}  // namespace hearsay
