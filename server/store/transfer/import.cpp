#include "store/transfer/import.hpp"

#include <algorithm>

#include "core/text/user_text.hpp"
#include "mind/migration.hpp"
#include "model/terrain_queries.hpp"
#include "rules/mind_bytes.hpp"
#include "sim/phases/mass_forgetting.hpp"
#include "sim/phases/phases.hpp"
#include "sim/phases/starting_knowledge.hpp"
#include "store/codec/body.hpp"
#include "store/codec/mind.hpp"
#include "store/transfer/renames.hpp"
#include "world/columns.hpp"
#include "world/disguises.hpp"
#include "world/lifecycle.hpp"
#include "world/spawning.hpp"

namespace hearsay::store {
namespace {

/// Why a transfer cannot be imported yet.
class TransferRejected : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// One member of a transfer, read and checked, with nothing of the world touched.
struct ImportedEntity {
    SpawnParams params;
    std::vector<StatValue> stats;
    Slot staged_slot = no_slot;  ///< Where its columns were read to.
    EntityId holder = invalid_entity;
    std::unique_ptr<Mind> mind;
};

/// The sender cannot check its portal against this map, so fall back to walkable ground rather than strand the entity.
Position landing_position(const Terrain& terrain, Vec3 at) {
    constexpr float radius_m = 0.3F, reach_m = 64;
    if (!is_finite(at.flat()) || !std::isfinite(at.z)) throw CorruptionError("its place is not a number");
    const Position position = terrain.ground_at(at);
    if (terrain.is_walkable(position)) return position;
    if (const std::optional<Position> near = terrain.nearest_fit(position, radius_m, reach_m)) return *near;
    if (const std::optional<Position> anywhere = choose_position({}, radius_m, terrain, RandomKey{0})) return *anywhere;
    throw TransferRejected("this map has no walkable ground");
}

Player player_of(const saved::EntityTransfer& transfer) {
    return {.id = EntityId{transfer.members(0).body().id()},
            .online = true,
            .kind = transfer.player_kind(),
            .starting_stats = read_values(transfer.starting_stats())};
}

KindId kind_here(const Decoder& decoder, const saved::EntityTransfer& transfer, int index) {
    if (index == 0 && !transfer.player().empty()) {
        if (!decoder.rules.players) throw TransferRejected("this world has no 'players'");
        return player_of(transfer).kind_under(decoder.rules);
    }
    const uint32_t number = transfer.members(index).body().kind();
    if (number == 0) throw CorruptionError("it has no kind");
    const auto kind = decoder.name<KindId>(number);
    const std::string name = "'" + printable(transfer.names().kinds(static_cast<int>(number) - 1)) + "'";
    if (kind == none<KindId>) throw TransferRejected("this world has no kind " + name);
    if (transfer.members(index).holder() != 0 && !decoder.rules.kinds[kind].portable)
        throw TransferRejected(name + " is not portable here");
    return kind;
}

/// Clears what a mind knows that holds only on the map that it has left.
void drop_local_knowledge(saved::Mind& mind) {
    for (uint32_t& flags : *mind.mutable_sightings()->mutable_flags())
        flags &= sighting_flag::missing | sighting_flag::detailed;
    auto& blocks = *mind.mutable_option_blocks();
    const auto is_local = [](const saved::OptionBlock& it) {
        return it.reason() != raw(OptionBlock::Reason::cooldown) && it.reason() < raw(OptionBlock::Reason::at_step);
    };
    blocks.erase(std::remove_if(blocks.begin(), blocks.end(), is_local), blocks.end());
    mind.clear_route_point();
    mind.clear_trails();
    mind.clear_awareness();
    mind.clear_ignored_targets();
    mind.clear_cached_inputs();
    mind.clear_cached_lists();
}

ImportedEntity read_imported(const Decoder& decoder, const saved::EntityTransfer& transfer, int index, World& staged,
                             BlockPool* mind_pool) {
    const saved::EntityTransfer::Member& member = transfer.members(index);
    const saved::Body& body = member.body();
    const auto slot = static_cast<Slot>(index);
    read_body(decoder, body, staged, slot);
    const bool is_avatar = index == 0 && !transfer.player().empty();
    ImportedEntity imported{.params = {.kind = kind_here(decoder, transfer, index),
                                       .position = staged.scene.bodies[slot].position,
                                       .heading = staged.scene.bodies[slot].heading,
                                       .controller = is_avatar ? Controller::player : Controller::itself,
                                       .id = EntityId{body.id()},
                                       .owner = EntityId{member.owner()}},
                            .staged_slot = slot,
                            .holder = EntityId{member.holder()}};
    if (decoder.rules.kinds[imported.params.kind].attached) imported.params.bearer = EntityId{member.bearer()};
    const int columns = body.exact_stats().empty() ? body.stats_size() : body.exact_stats_size();
    if (body.id() == 0 || member.has_stat_size() != columns) throw CorruptionError("a body is incomplete");
    for (int column = 0; column < columns; ++column)
        if (const auto stat = decoder.name<StatId>(static_cast<uint32_t>(column) + 1);
            stat != none<StatId> && member.has_stat(column))
            imported.stats.push_back({stat, staged.scene.stats(slot)[raw(stat)]});
    if (member.has_mind() && decoder.rules.kinds[imported.params.kind].is_agent)
        imported.mind = read_mind(decoder, member.mind(), imported.params.kind, mind_pool);
    return imported;
}

void check_room(const World& world, const std::vector<ImportedEntity>& group, const std::string& player) {
    uint64_t mind_bytes = world.mind_bytes;
    for (const ImportedEntity& imported : group) {
        const SpawnParams& params = imported.params;
        if (world.scene.slot_of(params.id) != no_slot)
            throw TransferRejected("entity " + std::to_string(raw(params.id)) + " is here already");
        if (params.controller == Controller::itself)
            mind_bytes += mind_bytes_of(world.rules->kinds[params.kind], *world.rules);
    }
    if (world.scene.slots.size() + group.size() > world.limits.entities || mind_bytes > world.limits.mind_bytes)
        throw TransferRejected("the world is full; --max-entities and --max-mind-bytes raise its limits");
    if (const auto namesake = world.players.find(player); namesake != world.players.end() && namesake->second.online)
        throw TransferRejected("another avatar of '" + printable(player) + "' is here");
}

void spawn_imported(World& world, ImportedEntity& imported, const World& staged) {
    imported.params.stats = imported.stats;
    const Slot slot = spawn(world, imported.params);
    backdate(world, slot, staged.spawned_at[imported.staged_slot]);
    copy_carried_columns(staged, imported.staged_slot, world, slot);
    // A zone that lacks the disguise takes it off.
    const EntityRef alias = std::exchange(world.scene.disguises[slot].alias, {});
    wear_alias(world, slot, world.kind_at(slot).appears_as.empty() ? EntityRef{} : alias);
    if (imported.holder != invalid_entity) pick_up(world, world.scene.slot_of(imported.holder), slot);
}

void restore_mind(SimState& state, Slot slot, std::unique_ptr<Mind> mind) {
    if (mind == nullptr || state.mind_to_write(slot) == nullptr) return;
    const Rulebook& rules = state.rules();
    migrate_decisions(*mind, state.world.scene.bodies[slot].kind, RuleIdRemap(rules, rules), state.world.now());
    // A correction needs a shared entry to correct.
    for (const HeldSighting& held : mind->memory.held_sightings(state.world.now()))
        if (!held.sighting.known && state.common.find(held.sighting.id) == nullptr) mind->memory.drop(held.sighting.id);
    state.view_cones[slot] = mind->sight_params.view_cone;
    state.minds[slot] = std::move(mind);
    state.sighting_holders.read_again(slot);
    note_associations(state, slot, any_time, state.worker_outputs[0]);
    StartingKnowledge(state).give(slot, state.world.kind_at(slot).sight.notices, *state.borrow_scratch());
}

void register_player(SimState& state, const saved::EntityTransfer& transfer) {
    const std::string& name = transfer.player();
    World& world = state.world;
    forget_player(world, name);
    const Player& player = world.players[name] = player_of(transfer);
    world.player_names[player.id] = name;
    state.transfer_state.absences.erase(name);
}

/// The view of the map for the one who walked into the portal. A kind that this zone lacks is refused later.
const Terrain& terrain_of_leader(const SimState& state, const saved::EntityTransfer& transfer) {
    const auto& kinds = transfer.names().kinds();
    const auto number = static_cast<int>(transfer.members(0).body().kind());
    const KindId kind =
        number > 0 && number <= kinds.size() ? state.rules().kinds.find(kinds[number - 1]) : none<KindId>;
    return kind == none<KindId> ? *state.world.terrain : terrain_for(*state.world.terrain, state.rules().kinds[kind]);
}

std::vector<ImportedEntity> read_transfer_group(const SimState& state, saved::EntityTransfer& transfer, World& staged) {
    if (transfer.members().empty() || transfer.tick_rate() == 0) throw CorruptionError("it is incomplete");
    take_local_names(transfer, state.rules());
    const Position position =
        landing_position(terrain_of_leader(state, transfer), at_height(read(transfer.at()), transfer.height()));
    const Numbers<float>& halvings = transfer.halvings_per_tick();
    if (halvings.size() != transfer.names().concepts_size()) throw CorruptionError("it lacks a half-life");
    const Decoder decoder(transfer.names(), state.rules(), *state.world.terrain,
                          {.clock_offset = state.world.now(),
                           .tick_rate = transfer.tick_rate(),
                           .halvings_per_tick = {halvings.begin(), halvings.end()},
                           .landing_position = position});
    for (saved::EntityTransfer::Member& member : *transfer.mutable_members())
        if (member.has_mind()) drop_local_knowledge(*member.mutable_mind());
    grow_slots(staged, static_cast<size_t>(transfer.members_size()));
    std::vector<ImportedEntity> group;
    group.reserve(static_cast<size_t>(transfer.members_size()));
    std::set<EntityId> earlier{invalid_entity};
    for (int index = 0; index < transfer.members_size(); ++index) {
        ImportedEntity& imported =
            group.emplace_back(read_imported(decoder, transfer, index, staged, state.mind_pool.get()));
        // A relation to an entity that stayed behind is dropped.
        for (EntityId* tie : {&imported.holder, &imported.params.bearer})
            if (!earlier.contains(*tie)) *tie = invalid_entity;
        if (!earlier.insert(imported.params.id).second) throw CorruptionError("it has one entity twice");
    }
    check_room(state.world, group, transfer.player());
    return group;
}

}  // namespace

CommandResult import_transfer(SimState& state, const std::string& transfer) {
    saved::EntityTransfer parsed;
    World staged(state.rules());  // So that a refusal leaves the real one untouched.
    std::vector<ImportedEntity> group;
    try {
        if (!parsed.ParseFromString(transfer)) throw CorruptionError("it cannot be parsed");
        group = read_transfer_group(state, parsed, staged);
    } catch (const TransferRejected& reason) {
        return {Refusal::not_allowed, reason.what()};
    } catch (const CorruptionError& damage) {
        return {Refusal::invalid, damage.what()};
    }

    begin_tick(state);
    for (ImportedEntity& imported : group) spawn_imported(state.world, imported, staged);
    if (!parsed.player().empty()) register_player(state, parsed);
    init_spawned(state);
    for (ImportedEntity& imported : group)
        restore_mind(state, state.world.scene.slot_of(imported.params.id), std::move(imported.mind));
    return {.entity = group[0].params.id};
}

}  // namespace hearsay::store
