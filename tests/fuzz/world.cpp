#include "fuzz/targets.hpp"
#include "scenario/scenario.hpp"

namespace hearsay::fuzz {

/// The input is a Bundle. A world that loads must also run, and explain itself.
bool try_world(std::string_view input) {
    const Bundle bundle(input);
    Files files(bundle.contents, small_limits);
    std::optional<Simulation> simulation;
    try {
        simulation.emplace(load_asset(bundle.first, files), SimulationOptions{});
    } catch (const InputError&) {
        return false;
    }
    simulation->apply(command::Join{"ann"});
    for (int tick = 0; tick < 5; ++tick) {
        run_script(*simulation);
        simulation->tick();
        check_bodies(*simulation);
    }
    if (const auto explanation = simulation->explain(EntityId{1})) why::describe(*explanation);
    simulation->debug_view(EntityId{1});
    return true;
}

}  // namespace hearsay::fuzz
