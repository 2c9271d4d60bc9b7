#include "store/codec/world.hpp"

namespace hearsay::store {
namespace {

void write_ties(const std::map<EntityId, EntityId>& ties, Messages<saved::Tie>* out) {
    for (const auto& [entity, to] : ties) {
        saved::Tie& row = *out->Add();
        row.set_entity(raw(entity));
        row.set_to(raw(to));
    }
}

void write_barriers(const Encoder& encoder, const Barriers& barriers, saved::World& out) {
    for (const auto& [blocker, shut] : barriers.shut) {
        saved::ShutTile& row = *out.add_shut_tiles();
        row.set_blocker(raw(blocker));
        row.set_column(shut.tile.x);
        row.set_row(shut.tile.y);
        row.set_is_door(shut.is_door);
    }
    for (const auto& [walker, knock] : barriers.knocks) {
        saved::Knock& row = *out.add_knocks();
        row.set_walker(raw(walker));
        row.set_door(raw(knock.door));
        row.set_due(encoder.time(knock.due));
    }
}

void read_barriers(const Decoder& decoder, const saved::World& from, World& world, const Terrain& map) {
    for (const saved::ShutTile& row : from.shut_tiles()) {
        if (row.column() < 0 || row.row() < 0 || row.column() >= map.width() || row.row() >= map.height())
            throw Damaged("it shuts a tile that its map does not have");
        world.barriers.shut[EntityId{row.blocker()}] = {{row.column(), row.row()}, row.is_door()};
    }
    for (const saved::Knock& row : from.knocks())
        world.barriers.knocks[EntityId{row.walker()}] = {EntityId{row.door()}, decoder.time(row.due())};
    lay_ground(world, map);
}

/// A snapshot is taken straight after a tick, which has acted on every answer.
void write_intents(const Encoder& encoder, const OpenIntents& intents, saved::World& out) {
    out.set_last_intent(intents.last_number);
    for (const auto& [number, intent] : intents.open) {
        saved::OpenIntent& row = *out.add_open_intents();
        row.set_number(number);
        row.set_actor(raw(intent.actor));
        row.set_action(Encoder::name(intent.action));
        row.set_target(raw(intent.target.id));
        row.set_target_kind(Encoder::name(intent.target.kind));
        row.set_option(Encoder::name(intent.option));
        row.set_secondary(intent.secondary);
        row.set_owes_result(intent.owes_result);
        row.set_expires_at(encoder.time(intent.expires_at));
        row.set_seed(intent.seed);
    }
}

void read_intents(const Decoder& decoder, const saved::World& from, OpenIntents& intents) {
    intents.last_number = from.last_intent();
    for (const saved::OpenIntent& row : from.open_intents())
        intents.add(row.number(), {.actor = EntityId{row.actor()},
                                   .action = decoder.needed<ActionId>(row.action()),
                                   .target = {EntityId{row.target()}, decoder.name<KindId>(row.target_kind())},
                                   .option = decoder.name<OptionId>(row.option()),
                                   .secondary = row.secondary(),
                                   .owes_result = row.owes_result(),
                                   .expires_at = decoder.time(row.expires_at()),
                                   .seed = row.seed()});
}

}  // namespace

void write_game_state(const Encoder& encoder, const World& world, saved::World& out) {
    write_ties(world.ties.owners, out.mutable_owners());
    write_ties(world.ties.bearers, out.mutable_bearers());
    write_barriers(encoder, world.barriers, out);
    write_intents(encoder, world.intents, out);
}

void read_game_state(const Decoder& decoder, const saved::World& from, State& state) {
    World& world = state.world;
    for (const saved::Tie& row : from.owners()) world.ties.owners[EntityId{row.entity()}] = EntityId{row.to()};
    for (const saved::Tie& row : from.bearers()) world.ties.attach(EntityId{row.entity()}, EntityId{row.to()});
    read_barriers(decoder, from, world, state.blueprint.level->terrain);
    read_intents(decoder, from, world.intents);
}

}  // namespace hearsay::store
