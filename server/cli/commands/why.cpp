#include <fmt/core.h>
#include <iostream>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/flags/shared_flags.hpp"
#include "cli/output/explanation_json.hpp"
#include "cli/remote_server.hpp"
#include "cli/world_source.hpp"
#include "core/text/user_text.hpp"
#include "hearsay/client.hpp"
#include "net/wire/mind_wire.hpp"
#include "scenario/scenario.hpp"
#include "shard/requests/not_found_hints.hpp"

namespace hearsay::cli {
namespace {

v1::Because ask_server(const RemoteServer& remote, const v1::Why& question) {
    v1::Request request;
    *request.mutable_why() = question;
    const v1::Response response = remote.call(client::Role::spectator, request);
    if (!response.has_because()) throw std::runtime_error(escaped(response.message()));
    return response.because();
}

std::runtime_error never_lived(const Simulation& simulation, const EntityQuery& entity) {
    return std::runtime_error("no entity has had the id or name '" + printable(entity.text) + "' by then" +
                              shard::not_found_hint(entity, simulation));
}

/// Runs to the end of the tick at `at_s`, where a scenario's `expect` would look.
why::Explanation explain_at(Simulation& simulation, const EntityQuery& entity, double at_s) {
    const auto ticks = static_cast<uint64_t>(at_s * simulation.rules().tick_rate + 0.5) + 1;
    Progress progress("ticks", ticks);
    EntityId agent = invalid_entity;
    for (uint64_t done = 0; done < ticks; ++done) {
        if (agent == invalid_entity) {
            agent = living_entity_named(entity, simulation);
            if (agent != invalid_entity) simulation.watch(agent);
        }
        run_script(simulation);
        simulation.tick();
        if (agent != invalid_entity && simulation.scene().slot_of(agent) == no_slot)
            throw std::runtime_error(fmt::format("'{}' ended at {} s; ask about an earlier time",
                                                 printable(entity.text),
                                                 simulation.rules().seconds(static_cast<Tick>(done))));
        progress.show(done + 1);
    }
    if (agent == invalid_entity) agent = living_entity_named(entity, simulation);
    if (agent == invalid_entity) throw never_lived(simulation, entity);
    std::optional<why::Explanation> explanation = simulation.explain(agent);
    if (!explanation) throw std::runtime_error(shard::has_no_mind(entity.text, agent, simulation));
    return std::move(*explanation);
}

}  // namespace

int why_command(Flags& flags) {
    v1::Why question;
    Lookup by = Lookup::any;
    std::string world;
    double at_s = 0;
    SimulationOptions options;
    Limits limits;
    bool json = false;
    flags.text("ENTITY", "", *question.mutable_entity(), "An id, a spawn name or a player's name.").required();
    add_lookup_flag(flags, by);
    flags.text("--not", "OPTION", *question.mutable_not_option(), "Say what kept this option out.");
    RemoteServer remote(flags);
    const Flag& world_flag = flags.text("--world", "WORLD", world, "Run this world, in place of asking a server.");
    Flag& at = flags.time("--at", at_s, "With --world: how far to run it.");
    at.default_text.clear();
    add_seed_flag(flags, options.seed);
    add_threads_flag(flags, options.threads);
    add_json_flag(flags, json);
    add_limit_flags(flags, limits);
    flags.parse();
    // A container sets HEARSAY_WORLD for its server, which is then the one to ask.
    if (!at.given && world_flag.is_inherited) world.clear();
    if (at.given == world.empty()) throw UsageError("--world and --at go together");
    if (escaped(question.entity()) != question.entity() || escaped(question.not_option()) != question.not_option())
        throw UsageError("names must be plain UTF-8 text");

    question.set_by(static_cast<v1::Lookup>(by));
    v1::Because because;
    if (world.empty()) {
        because = ask_server(remote, question);
    } else {
        const WorldSource source = locate_world(world);
        Files files = source.files(limits);
        Simulation simulation(load_asset(source.path, files), options);
        net::to_wire(explain_at(simulation, {question.entity(), by}, at_s), question.not_option(), because);
    }
    if (json) {
        print_json(explanation_as_json(because));
    } else {
        std::cout << because.text() << (because.text().ends_with('\n') ? "" : "\n");
    }
    return exit_ok;
}

}  // namespace hearsay::cli
