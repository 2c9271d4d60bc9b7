#include <algorithm>

#include "motion/path_requests.hpp"
#include "sim/phases/phases.hpp"

namespace hearsay {
namespace {

/// Dequeues requests while their estimated work fits the budget, and always at least one.
std::vector<Slot> admit_path_requests(SimState& state, uint64_t budget) {
    const World& world = state.world;
    std::vector<Slot> wave;
    for (uint64_t guess = 0; !state.path_queue.empty() && guess < budget; state.path_queue.pop_front()) {
        const Slot slot = state.path_queue.front();
        const MoveState& move_state = world.move_states[slot];
        if (!move_state.wants_path || world.scene.bodies[slot].id == invalid_entity) continue;
        const float tiles =
            std::min(distance(world.scene.bodies[slot].position, move_state.end) / world.terrain->tile_size_m(), 1e4F);
        guess += static_cast<uint64_t>(200 + 20 * tiles + square(tiles) / 4);
        wave.push_back(slot);
    }
    // A body that changed its goal while waiting is in the queue twice.
    std::ranges::sort(wave);
    wave.erase(std::unique(wave.begin(), wave.end()), wave.end());
    return wave;
}

void prefetch_for_path(const World& world, Slot slot) {
    const Vec2 position = world.scene.bodies[slot].position;
    prefetch_bytes(world.move_states[slot].waypoints.data(), 1);
    world.terrain->prefetch_around(position);
    world.terrain->prefetch_under(position);
    world.terrain->prefetch_under(world.move_states[slot].end);
}

uint64_t path_work_so_far(const SimState& state) {
    uint64_t work = 0;
    for (const WorkerOutput& output : state.worker_outputs) work += output.path_work;
    return work;
}

}  // namespace

void path_phase(SimState& state) {
    std::vector<Slot> requests;
    state.gather(requests, [](WorkerOutput& output) -> auto& { return output.path_requests; });
    std::ranges::sort(requests);
    state.path_queue.insert(state.path_queue.end(), requests.begin(), requests.end());

    const PathFinder* const own_paths = state.world.obstacles.paths();
    const PathFinder& paths = own_paths != nullptr ? *own_paths : *state.asset.paths;
    // A path's cost is known only after the search, so paths run in batches with a budget check between them.
    const uint64_t limit = path_work_so_far(state) + state.options.path_budget;
    for (uint64_t spent = path_work_so_far(state); spent < limit && !state.path_queue.empty();
         spent = path_work_so_far(state)) {
        const std::vector<Slot> wave = admit_path_requests(state, limit - spent);
        state.jobs.for_ranges(wave.size(), 4, [&](size_t first, size_t last, size_t worker) {
            const ScratchLease scratch = state.borrow_scratch();
            WorkerOutput& output = state.worker_outputs[worker];
            for (size_t at = first; at < last; ++at) {
                if (at + 1 < last) prefetch_for_path(state.world, wave[at + 1]);
                output.path_work += find_requested_path(state.world, wave[at], paths, scratch->paths);
            }
            output.routes += last - first;
        });
    }
}

}  // namespace hearsay
