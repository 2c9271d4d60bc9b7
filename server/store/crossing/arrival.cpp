#include "store/crossing/arrival.hpp"

#include <algorithm>

#include "core/text/user_text.hpp"
#include "mind/migration.hpp"
#include "rules/mind_bytes.hpp"
#include "sim/phases/phases.hpp"
#include "store/codec/mind.hpp"
#include "store/crossing/bearings.hpp"
#include "store/crossing/renames.hpp"
#include "world/lifecycle.hpp"
#include "world/spawning.hpp"

namespace hearsay::store {
namespace {

/// Why a traveller cannot come in yet.
class TurnedAway : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// One member of a traveller, read and checked, with nothing of the world touched.
struct Newcomer {
    SpawnParams params;
    std::vector<StatValue> stats;
    std::vector<Cooldown> cooldowns;
    Tick spawned_at = 0;
    EntityId holder = invalid_entity;
    std::unique_ptr<Mind> mind;
};

/// The sender cannot check its portal against this map, and a slip there must not strand anyone.
Vec2 footing_at(const Terrain& terrain, Vec3 at) {
    constexpr float radius_m = 0.3F, reach_m = 64;
    if (!is_finite(at.flat()) || !std::isfinite(at.z)) throw Damaged("its place is not a number");
    const Vec2 position = terrain.ground_at(at);
    if (terrain.is_walkable(position)) return position;
    if (const std::optional<Vec2> near = terrain.nearest_fit(position, radius_m, reach_m)) return *near;
    if (const std::optional<Vec2> anywhere = choose_position({}, radius_m, terrain, RandomKey{0})) return *anywhere;
    throw TurnedAway("this map has no walkable ground");
}

Player player_of(const saved::Traveller& traveller) {
    return {.id = EntityId{traveller.members(0).body().id()},
            .online = true,
            .kind = traveller.player_kind(),
            .starting_stats = read_values(traveller.starting_stats())};
}

KindId kind_here(const Decoder& decoder, const saved::Traveller& traveller, int index) {
    if (index == 0 && !traveller.player().empty()) {
        if (!decoder.rules.players) throw TurnedAway("this world has no 'players'");
        return player_of(traveller).kind_under(decoder.rules);
    }
    const uint32_t number = traveller.members(index).body().kind();
    if (number == 0) throw Damaged("it has no kind");
    const auto kind = decoder.name<KindId>(number);
    const std::string name = "'" + printable(traveller.names().kinds(static_cast<int>(number) - 1)) + "'";
    if (kind == none<KindId>) throw TurnedAway("this world has no kind " + name);
    if (traveller.members(index).holder() != 0 && !decoder.rules.kinds[kind].portable)
        throw TurnedAway(name + " is not portable here");
    return kind;
}

Newcomer read_newcomer(const Decoder& decoder, const saved::Traveller& traveller, int index, Vec2 position) {
    const saved::Traveller::Member& member = traveller.members(index);
    const saved::Body& body = member.body();
    const bool is_avatar = index == 0 && !traveller.player().empty();
    Newcomer newcomer{.params = {.kind = kind_here(decoder, traveller, index),
                                 .position = position,
                                 .heading = read(body.heading()),
                                 .controller = is_avatar ? Controller::player : Controller::itself,
                                 .id = EntityId{body.id()},
                                 .owner = EntityId{member.owner()}},
                      .cooldowns = read(decoder, body.cooldowns()),
                      .spawned_at = decoder.time(body.spawned_at()),
                      .holder = EntityId{member.holder()}};
    if (decoder.rules.kinds[newcomer.params.kind].attached) newcomer.params.bearer = EntityId{member.bearer()};
    const int columns = body.exact_stats().empty() ? body.stats_size() : body.exact_stats_size();
    if (body.id() == 0 || member.has_stat_size() != columns) throw Damaged("a body is incomplete");
    std::vector<double> values(decoder.rules.stats.size());
    decoder.read_stats(body, values);
    for (int column = 0; column < columns; ++column)
        if (const auto stat = decoder.name<StatId>(static_cast<uint32_t>(column) + 1);
            stat != none<StatId> && member.has_stat(column))
            newcomer.stats.push_back({stat, values[raw(stat)]});
    if (member.has_mind() && decoder.rules.kinds[newcomer.params.kind].is_agent)
        newcomer.mind = read_mind(decoder, member.mind(), newcomer.params.kind);
    return newcomer;
}

void check_room(const World& world, const std::vector<Newcomer>& party, const std::string& player) {
    uint64_t mind_bytes = world.mind_bytes;
    for (const Newcomer& newcomer : party) {
        const SpawnParams& params = newcomer.params;
        if (world.scene.slot_of(params.id) != no_slot)
            throw TurnedAway("entity " + std::to_string(raw(params.id)) + " is here already");
        if (params.controller == Controller::itself)
            mind_bytes += mind_bytes_of(world.rules->kinds[params.kind], *world.rules);
    }
    if (world.scene.slots.size() + party.size() > world.limits.entities || mind_bytes > world.limits.mind_bytes)
        throw TurnedAway("the world is full; --max-entities and --max-mind-bytes raise its limits");
    if (const auto namesake = world.players.find(player); namesake != world.players.end() && namesake->second.online)
        throw TurnedAway("another avatar of '" + printable(player) + "' is here");
}

void embody(World& world, Newcomer& newcomer) {
    newcomer.params.stats = newcomer.stats;
    const Slot slot = spawn(world, newcomer.params);
    world.cooldowns[slot] = std::move(newcomer.cooldowns);
    backdate(world, slot, newcomer.spawned_at);
    if (newcomer.holder != invalid_entity) pick_up(world, world.scene.slot_of(newcomer.holder), slot);
}

void restore_mind(SimState& state, Slot slot, std::unique_ptr<Mind> mind) {
    if (mind == nullptr || state.mind_to_write(slot) == nullptr) return;
    const Rulebook& rules = state.rules();
    migrate(*mind, state.world.scene.bodies[slot].kind, RuleIdRemap(rules, rules), state.think_context());
    state.view_cones[slot] = mind->sight_params.view_cone;
    state.minds[slot] = std::move(mind);
    know_items_at_start(state, slot, state.world.kind_at(slot).sight.notices, state.worker_scratch[0]);
}

void seat_player(SimState& state, const saved::Traveller& traveller) {
    const std::string& name = traveller.player();
    World& world = state.world;
    forget_player(world, name);
    const Player& player = world.players[name] = player_of(traveller);
    world.player_names[player.id] = name;
    state.transfer_state.absences.erase(name);
}

std::vector<Newcomer> read_party(const SimState& state, saved::Traveller& traveller) {
    if (traveller.members().empty() || traveller.tick_rate() == 0) throw Damaged("it is incomplete");
    take_local_names(traveller, state.rules());
    const Decoder decoder(traveller.names(), state.rules(), state.world.now());
    const Vec2 position = footing_at(*state.world.terrain, at_height(read(traveller.at()), traveller.height()));
    write(position, traveller.mutable_at());
    take_new_bearings(traveller, decoder);
    std::vector<Newcomer> party;
    party.reserve(static_cast<size_t>(traveller.members_size()));
    std::set<EntityId> earlier{invalid_entity};
    for (int index = 0; index < traveller.members_size(); ++index) {
        Newcomer& newcomer = party.emplace_back(read_newcomer(decoder, traveller, index, position));
        // A tie to one who stayed behind is cut.
        for (EntityId* tie : {&newcomer.holder, &newcomer.params.bearer})
            if (!earlier.contains(*tie)) *tie = invalid_entity;
        if (!earlier.insert(newcomer.params.id).second) throw Damaged("it has one entity twice");
    }
    check_room(state.world, party, traveller.player());
    return party;
}

}  // namespace

CommandResult admit(SimState& state, const std::string& traveller) {
    saved::Traveller parsed;
    std::vector<Newcomer> party;
    try {
        if (!parsed.ParseFromString(traveller)) throw Damaged("it cannot be parsed");
        party = read_party(state, parsed);
    } catch (const TurnedAway& reason) {
        return {Refusal::not_allowed, reason.what()};
    } catch (const Damaged& damage) {
        return {Refusal::invalid, damage.what()};
    }

    begin_tick(state);
    for (Newcomer& newcomer : party) embody(state.world, newcomer);
    if (!parsed.player().empty()) seat_player(state, parsed);
    init_spawned(state);
    for (Newcomer& newcomer : party)
        restore_mind(state, state.world.scene.slot_of(newcomer.params.id), std::move(newcomer.mind));
    return {.entity = party[0].params.id};
}

}  // namespace hearsay::store
