#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/command.hpp"
#include "model/counters.hpp"
#include "model/explanation.hpp"
#include "model/scene.hpp"
#include "sim/loading/prepared_reload.hpp"
#include "sim/loading/world_asset.hpp"
#include "sim/runtime.hpp"
#include "sim/zone_transfer_state.hpp"

namespace hearsay {

struct SimulationOptions {
    std::optional<uint64_t> seed;            ///< In place of the world's.
    int threads = 1;                         ///< Used only without a `runtime`.
    uint64_t path_budget = 640'000;          ///< Pathfinding work per tick.
    uint32_t zone_number = 0;                ///< The prefix of a new world's ids.
    std::shared_ptr<const Runtime> runtime;  ///< To share with other worlds. Without one, the world makes its own.
};

/// The runtime that the options give, or else a new one with their `threads`.
std::shared_ptr<const Runtime> runtime_for(const SimulationOptions& options);

struct SimState;

/// One running world. Call it from one thread at a time; it spreads each tick over its runtime's threads.
/// Different worlds may run at the same time, even if they share a runtime and an asset.
class Simulation {
public:
    Simulation(WorldAsset asset, const SimulationOptions& options);
    explicit Simulation(std::unique_ptr<SimState> restored);
    ~Simulation();

    /// Between ticks. A refused command changes nothing.
    CommandResult apply(const Command& command);

    void tick();

    /// Hot reload: swaps in new rules and map for every agent at once. Indexes from the old Rulebook become invalid.
    /// Returns what changed, a line each. Throws InputError, having changed nothing, when the world cannot take them.
    std::vector<std::string> reload(WorldAsset asset);

    /// The same, with most of the work done beforehand. It must have been prepared from this world's `asset`.
    std::vector<std::string> reload(PreparedReload& prepared);

    /// Whether ticks are still migrating minds after a reload. Another reload would first have to finish that.
    bool is_migrating() const;

    const WorldAsset& asset() const;
    const Rulebook& rules() const;
    const Terrain& terrain() const;  ///< The map as loaded, with no tile blocked by `blocks`.
    const Scene& scene() const;
    const ZoneTransferState& transfer_state() const;

    SimCounters counters() const;
    void reset_counters();
    SimGauges gauges() const;
    uint64_t associations_held() const;  ///< Visits every mind, as do `state_hash` and `holders`.
    uint64_t state_hash() const;

    /// A living entity, by its id in digits, its spawn name or its player's name; or `invalid_entity`.
    EntityId find(const std::string& id_or_name) const;

    /// Its spawn name or its player's, or empty.
    std::string name_of(EntityId id) const;

    /// While watched, an agent keeps a record of its last think. Calls nest, and change no result.
    void watch(EntityId agent);
    void unwatch(EntityId agent);

    /// Whether the agent has thought since it was first watched.
    bool has_trace(EntityId agent) const;

    /// Its last think if `has_trace`, and otherwise how it would think now. Empty for what is not an agent.
    std::optional<why::Explanation> explain(EntityId agent) const;
    std::optional<why::MindPicture> debug_view(EntityId agent) const;

    std::vector<why::Holder> holders(ConceptId concept_id) const;

    /// Runs `work`, and the oneTBB algorithms in it, on the simulation's threads.
    void run_on_threads(const std::function<void()>& work) const;

    /// For `sim`, `store` and tests. Other modules cannot include SimState, and use the functions in sim/api.
    SimState& state() { return *state_; }
    const SimState& state() const { return *state_; }

private:
    std::unique_ptr<SimState> state_;
};

}  // namespace hearsay
