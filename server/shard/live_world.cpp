#include "shard/live_world.hpp"

#include <spdlog/spdlog.h>

#include "scenario/scenario.hpp"
#include "sim/api/entities.hpp"

namespace hearsay::shard {
namespace {

std::unique_ptr<store::Recorder> open_store(const WorldAsset& asset, const SimulationOptions& options,
                                            store::StoreOptions saving) {
    if (saving.folder.empty()) return nullptr;
    saving.shows_ids = true;
    saving.log = [](store::LogLevel level, const std::string& line) {
        constexpr std::array levels = {spdlog::level::info, spdlog::level::warn, spdlog::level::err};
        spdlog::log(levels[raw(level)], "{}", line);
    };
    return std::make_unique<store::Recorder>(asset, options, std::move(saving));
}

}  // namespace

LiveWorld::LiveWorld(WorldAsset asset, const SimulationOptions& options, store::StoreOptions saving)
    : recorder_(open_store(asset, options, std::move(saving))),
      unsaved_(recorder_ ? nullptr : std::make_unique<Simulation>(std::move(asset), options)),
      simulation_(recorder_ ? recorder_->simulation() : *unsaved_) {}

CommandResult LiveWorld::apply(const Command& command) {
    return recorder_ ? recorder_->apply(command) : simulation_.apply(command);
}

std::vector<std::string> LiveWorld::reload(PreparedReload& prepared) {
    return recorder_ ? recorder_->reload(prepared) : simulation_.reload(prepared);
}

void LiveWorld::tick() {
    for (const Diagnostic& refused : run_script(simulation_)) spdlog::warn("{}", describe(refused));
    simulation_.tick();
    if (recorder_) recorder_->note_tick();
}

const Body* LiveWorld::body(EntityId id) const {
    const Slot slot = scene().slot_of(id);
    return slot == no_slot ? nullptr : &scene().bodies[slot];
}

why::Who LiveWorld::who(EntityId id) const {
    const Body* const found = body(id);
    if (found == nullptr) return {id};
    return {id, rules().kinds[found->kind].name, simulation_.name_of(id)};
}

std::vector<command::NamedValue> LiveWorld::stats(EntityId id) const { return entity_stats(simulation_, id); }

}  // namespace hearsay::shard
