#include "sim/simulation.hpp"

#include <chrono>

#include "actions/orders.hpp"
#include "core/math/float_mode.hpp"
#include "motion/solid_bodies.hpp"
#include "sim/detail/detail.hpp"
#include "sim/loading/mind_limit.hpp"
#include "sim/phases/phases.hpp"
#include "sim/state_hash.hpp"
#include "world/grid_update.hpp"
#include "world/spawning.hpp"

namespace hearsay {

std::shared_ptr<const Runtime> runtime_for(const SimulationOptions& options) {
    return options.runtime != nullptr ? options.runtime : std::make_shared<const Runtime>(options.threads);
}

SimState::SimState(WorldAsset loaded, const SimulationOptions& given)
    : runtime(runtime_for(given)),
      asset(std::move(loaded)),
      options(given),
      seed(given.seed.value_or(asset.rules->seed)),
      world(*asset.rules, asset.level->terrain, asset.limits, seed),
      jobs(runtime->jobs()),
      worker_outputs(jobs.count()) {
    reset_action_counts(*this);
}

Simulation::Simulation(WorldAsset asset, const SimulationOptions& options) {
    const FloatModeGuard float_mode;
    state_ = std::make_unique<SimState>(std::move(asset), options);
    state_->world.limits = settled_limits(state_->asset, nullptr);
    state_->world.last_id = uint64_t{options.zone_number} << id_counter_bits;
    for (uint32_t index = 0; index < rules().spawns.size(); ++index)
        spawn_from(state_->world, index, rules().spawns[index].count);
    update_obstacles(state_->world, *state_);
    rebuild_grids(state_->world);
    init_spawned(*state_);
}

Simulation::Simulation(std::unique_ptr<SimState> restored) : state_(std::move(restored)) {}

Simulation::~Simulation() = default;

void Simulation::tick() {
    const FloatModeGuard float_mode;
    SimState& state = *state_;
    auto started = std::chrono::steady_clock::now();
    const auto timed = [&](Phase phase, void (*run)(SimState&)) {
        run(state);
        const auto ended = std::chrono::steady_clock::now();
        state.counters.phase_seconds[raw(phase)] +=
            std::chrono::duration<double>(ended - std::exchange(started, ended)).count();
    };
    const double shared_before = state.jobs.shared_seconds();
    begin_tick(state);
    sweep_memories(state);
    track_ordered_targets(state.world);
    timed(Phase::move, wake_far_entities);
    index_solids(state.world);
    timed(Phase::think, think_phase);
    timed(Phase::route, path_phase);
    timed(Phase::move, move_phase);
    timed(Phase::resolve, resolve_phase);
    timed(Phase::publish, review_detail);
    timed(Phase::publish, publish_phase);
    timed(Phase::witness, witness_phase);
    timed(Phase::move, put_far_entities_to_sleep);
    end_tick(state);
    state.counters.shared_seconds += state.jobs.shared_seconds() - shared_before;
}

const Rulebook& Simulation::rules() const { return state_->rules(); }
const Terrain& Simulation::terrain() const { return state_->asset.level->terrain; }
const Scene& Simulation::scene() const { return state_->world.scene; }

void Simulation::run_on_threads(const std::function<void()>& work) const { state_->jobs.run(work); }

SimCounters Simulation::counters() const {
    SimCounters counters = state_->counters;
    add_counts(*state_, counters);
    for (const WorkerOutput& output : state_->worker_outputs) {
        counters.thinks += output.thinks;
        counters.far_thinks += output.far_thinks;
        counters.far_agent_ticks += output.far_agent_ticks;
        counters.updates += output.updates;
        counters.sightings += output.sightings;
        counters.routes += output.routes;
        counters.path_work += output.path_work;
    }
    return counters;
}

void Simulation::reset_counters() {
    state_->counters = {};
    state_->problems.clear();
    std::ranges::fill(state_->actions_done.rows, 0);
    for (WorkerOutput& output : state_->worker_outputs)
        output.thinks = output.far_thinks = output.far_agent_ticks = output.updates = output.sightings = output.routes =
            output.path_work = 0;
}

SimGauges Simulation::gauges() const {
    const World& world = state_->world;
    SimGauges gauges{.entities = world.scene.slots.size(),
                     .routes_waiting = state_->path_queue.size() + state_->long_paths.size()};
    gauges.agents = world.sets.agents.size();
    for (size_t block = 0; block < world.sets.block_count(); ++block)
        gauges.far_agents +=
            static_cast<uint64_t>(std::popcount(world.sets.agents[block] & world.sets.sleepers[block]));
    for (const Kind& kind : rules().kinds) gauges.population[kind.name] = world.population[rules().kinds.id_of(kind)];
    return gauges;
}

uint64_t Simulation::associations_held() const {
    const FloatModeGuard float_mode;
    uint64_t held = 0;
    for (Slot slot = 0; slot < state_->minds.size(); ++slot)
        if (const Mind* mind = state_->mind_at(slot))
            mind->memory.associations().for_each(scene().tick, rules().concepts,
                                                 [&](const Association& /*one*/, float /*strength*/) { ++held; });
    return held;
}

uint64_t Simulation::state_hash() const {
    const FloatModeGuard float_mode;
    return whole_state_hash(*state_);
}

}  // namespace hearsay
