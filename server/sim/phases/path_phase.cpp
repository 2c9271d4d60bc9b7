#include <algorithm>

#include "motion/path_requests.hpp"
#include "sim/phases/phases.hpp"

namespace hearsay {
namespace {

/// Enough for nearly every trip within sight.
constexpr uint64_t first_try_work = 4000;
/// It bounds the memory that searches hold.
constexpr size_t max_running_searches = 8;

void prefetch_for_path(const World& world, Slot slot) {
    const Position position = world.scene.bodies[slot].position;
    prefetch_bytes(world.move_states[slot].waypoints.data(), 1);
    world.terrain->prefetch_around(position.flat());
    world.terrain->prefetch_under(position);
    world.terrain->prefetch_under(world.move_states[slot].end);
}

/// Shares one tick's work among the requests. A request gets a short direct search, then a longer one, and then a
/// slice of a hierarchical search on each tick. Each of the three has its own queue, so none starves another.
class PathScheduler {
public:
    explicit PathScheduler(SimState& state)
        : state_(state),
          world_(state.world),
          paths_(world_.obstacles.paths() != nullptr ? *world_.obstacles.paths() : *state.asset.paths),
          long_paths_(state.long_paths),
          budget_(state.options.path_budget + state.options.path_budget * world_.entity_flags.size() / 1'000'000),
          slice_(std::clamp<uint64_t>(budget_ / 2, 2, PathFinder::max_direct_work)) {}

    void run() {
        continue_searches();
        const uint64_t for_retries = long_paths_.retries.empty() ? 0 : budget_ / 4;
        serve(state_.path_queue, std::min(first_try_work, slice_ / 2), budget_ - for_retries, long_paths_.retries);
        serve(long_paths_.retries, slice_, budget_, long_paths_.waiting);
    }

private:
    /// A reload may have taken away the kind's speed, and with it the navigation data for its size.
    bool still_waits(Slot slot) {
        MoveState& move_state = world_.move_states[slot];
        if (!move_state.wants_path || world_.scene.bodies[slot].id == invalid_entity) return false;
        if (world_.kind_at(slot).speed == 0) move_state.invalidate_path();
        return move_state.wants_path;
    }

    /// Runs `search(index, scratch)` for each index in parallel, and counts the results.
    template <class SlotAt, class Search>
    std::vector<PathResult> run_batch(size_t size, size_t grain, SlotAt slot_at, Search search) {
        std::vector<PathResult> results(size);
        state_.jobs.for_ranges(size, grain, [&](size_t first, size_t last, size_t worker) {
            const ScratchLease scratch = state_.borrow_scratch();
            for (size_t at = first; at < last; ++at) {
                const CostScope scope(state_.worker_outputs[worker].cost_meter.get(),
                                      {CostType::paths, world_.scene.bodies[slot_at(at)].kind});
                results[at] = search(at, at + 1 < last, scratch->paths);
            }
        });
        for (const PathResult& result : results) {
            spent_ += result.work;
            state_.worker_outputs[0].path_work += result.work;
            state_.worker_outputs[0].routes += result.is_unfinished ? 0 : 1;
        }
        return results;
    }

    /// Dequeues as many requests as cannot overshoot `until` by more than half the budget, and at least one.
    std::vector<Slot> admit(std::deque<Slot>& queue, uint64_t work_limit, uint64_t until) {
        const uint64_t room = until - std::min(spent_, until) + budget_ / 2;
        std::vector<Slot> batch;
        for (uint64_t work = 0; !queue.empty(); queue.pop_front()) {
            const Slot slot = queue.front();
            if (!still_waits(slot)) continue;
            work += work_limit;
            if (work > room && !batch.empty()) break;
            batch.push_back(slot);
        }
        // A body that changed its goal while waiting is in the queue twice.
        std::ranges::sort(batch);
        batch.erase(std::unique(batch.begin(), batch.end()), batch.end());
        return batch;
    }

    /// Runs direct searches until the tick's work reaches `until`, but at least one batch of them.
    void serve(std::deque<Slot>& queue, uint64_t work_limit, uint64_t until, std::deque<Slot>& unfinished) {
        for (bool is_first = true; !queue.empty() && (is_first || spent_ < until); is_first = false) {
            const std::vector<Slot> batch = admit(queue, work_limit, until);
            const std::vector<PathResult> results = run_batch(
                batch.size(), work_limit > first_try_work ? 1 : 4, [&](size_t at) { return batch[at]; },
                [&](size_t at, bool has_next, PathScratch& scratch) {
                    if (has_next) prefetch_for_path(world_, batch[at + 1]);
                    return find_requested_path(world_, batch[at], paths_, scratch, work_limit);
                });
            for (size_t at = 0; at < batch.size(); ++at)
                if (results[at].is_unfinished) unfinished.push_back(batch[at]);
        }
    }

    /// Drops the searches that nobody waits for, and starts others in their place.
    void renew_searches() {
        std::deque<RunningSearch>& running = long_paths_.running;
        std::erase_if(running, [&](const RunningSearch& one) {
            if (!still_waits(one.slot)) return true;
            if (is_current(one, world_)) return false;
            state_.path_queue.push_back(one.slot);
            return true;
        });
        for (; !long_paths_.waiting.empty() && running.size() < max_running_searches; long_paths_.waiting.pop_front()) {
            const Slot slot = long_paths_.waiting.front();
            if (still_waits(slot) && std::ranges::count(running, slot, &RunningSearch::slot) == 0)
                running.push_back(start_search(world_, slot));
        }
    }

    /// Gives each running search at most one slice, within half the budget.
    void continue_searches() {
        renew_searches();
        std::deque<RunningSearch>& running = long_paths_.running;
        for (size_t left = running.size(); left > 0 && (spent_ == 0 || spent_ + slice_ <= budget_ / 2);) {
            const size_t count = std::clamp<size_t>((budget_ / 2 - spent_) / slice_, 1, left);
            const std::vector<PathResult> results = run_batch(
                count, 1, [&](size_t at) { return running[at].slot; },
                [&](size_t at, bool, PathScratch& scratch) {
                    return continue_search(running[at], world_, paths_, scratch, slice_);
                });
            for (const PathResult& result : results) {
                if (result.is_unfinished) running.push_back(std::move(running.front()));
                running.pop_front();
            }
            left -= count;
        }
    }

    SimState& state_;
    World& world_;
    const PathFinder& paths_;
    LongPathQueue& long_paths_;
    uint64_t budget_;  ///< It grows with the world, and doubles at a million slots.
    uint64_t slice_;   ///< The most that one search does at a time.
    uint64_t spent_ = 0;
};

}  // namespace

void path_phase(SimState& state) {
    std::vector<Slot> requests;
    state.gather(requests, [](WorkerOutput& output) -> auto& { return output.path_requests; });
    std::ranges::sort(requests);
    state.path_queue.insert(state.path_queue.end(), requests.begin(), requests.end());
    PathScheduler(state).run();
}

void restart_path_searches(SimState& state) {
    for (const RunningSearch& one : state.long_paths.running) state.path_queue.push_back(one.slot);
    state.long_paths.running.clear();
}

}  // namespace hearsay
