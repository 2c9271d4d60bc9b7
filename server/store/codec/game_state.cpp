#include "store/codec/body.hpp"
#include "store/codec/world.hpp"

namespace hearsay::store {
namespace {

void write_relations(const std::map<EntityId, EntityId>& relations, Messages<saved::Relation>* out) {
    for (const auto& [entity, to] : relations) {
        saved::Relation& row = *out->Add();
        row.set_entity(raw(entity));
        row.set_to(raw(to));
    }
}

void write_obstacles(const Encoder& encoder, const DynamicObstacles& obstacles, saved::World& out) {
    for (const auto& [blocker, shut] : obstacles.blocked) {
        saved::BlockedTile& row = *out.add_blocked_tiles();
        row.set_blocker(raw(blocker));
        row.set_column(shut.tile.x);
        row.set_row(shut.tile.y);
        row.set_is_door(shut.is_door);
        if (!shut.box) continue;
        write(shut.box->base, row.mutable_box()->mutable_base());
        write(shut.box->heading, row.mutable_box()->mutable_heading());
        write(Position::at(shut.box->size), row.mutable_box()->mutable_size());
    }
    for (const auto& [walker, door_wait] : obstacles.door_waits) {
        saved::DoorWait& row = *out.add_door_waits();
        row.set_walker(raw(walker));
        row.set_door(raw(door_wait.door));
        row.set_due(encoder.time(door_wait.due));
    }
}

ObstacleBox read_box(const Decoder& decoder, const saved::ObstacleBox& from, const Terrain& map) {
    const ObstacleBox box{
        decoder.position(from.base()), read(from.heading()), {from.size().x(), from.size().y(), from.size().z()}};
    if (map.mesh() == nullptr || !is_finite(box.base) || !is_finite(box.heading) || !is_finite(Position::at(box.size)))
        throw CorruptionError("it shuts a box that its map cannot have");
    return box;
}

void read_obstacles(const Decoder& decoder, const saved::World& from, World& world, const Terrain& map) {
    for (const saved::BlockedTile& row : from.blocked_tiles()) {
        if (row.has_box()) {
            world.obstacles.blocked[EntityId{row.blocker()}] = {{}, row.is_door(), read_box(decoder, row.box(), map)};
            continue;
        }
        if (row.column() < 0 || row.row() < 0 || row.column() >= map.width() || row.row() >= map.height())
            throw CorruptionError("it shuts a tile that its map does not have");
        world.obstacles.blocked[EntityId{row.blocker()}] = {{row.column(), row.row()}, row.is_door()};
    }
    for (const saved::DoorWait& row : from.door_waits())
        world.obstacles.door_waits[EntityId{row.walker()}] = {EntityId{row.door()}, decoder.time(row.due())};
    init_terrain(world, map, world.obstacles.terrain_copies);
}

/// A snapshot is taken right after a tick, so no intent has an answer pending.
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
        if (intent.aim) write(*intent.aim, row.mutable_aim());
        if (intent.numbers != ActionNumbers{}) write(intent.numbers, row.mutable_numbers());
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
                                   .seed = row.seed(),
                                   .aim = row.has_aim() ? std::optional(decoder.position(row.aim())) : std::nullopt,
                                   .numbers = read(row.numbers())});
}

void write_ballistics(const Ballistics& ballistics, saved::World& out) {
    for (const auto& [entity, push] : ballistics.pushes) {
        saved::Push& row = *out.add_pushes();
        row.set_entity(raw(entity));
        write(push.at, row.mutable_at());
        row.set_left_x(push.left.x);
        row.set_left_y(push.left.y);
        row.set_ticks_left(push.ticks_left);
    }
    for (const auto& [entity, flight] : ballistics.flights) {
        saved::Flight& row = *out.add_flights();
        row.set_entity(raw(entity));
        row.set_climb(flight.climb);
        for (const EntityId id : flight.touched) row.add_touched(raw(id));
    }
}

void read_ballistics(const Decoder& decoder, const saved::World& from, Ballistics& ballistics) {
    for (const saved::Push& row : from.pushes())
        ballistics.pushes[EntityId{row.entity()}] = {
            decoder.position(row.at()), {row.left_x(), row.left_y()}, row.ticks_left()};
    for (const saved::Flight& row : from.flights()) {
        Flight& flight = ballistics.flights[EntityId{row.entity()}] = {row.climb()};
        for (const uint64_t id : row.touched()) flight.touched.push_back(EntityId{id});
    }
}

void write_crossings(const Encoder& encoder, const Scene& scene, saved::World& out) {
    for (const auto& [entity, crossing] : scene.crossings) {
        saved::LinkCrossing& row = *out.add_link_crossings();
        row.set_entity(raw(entity));
        row.set_link(crossing.link);
        write(crossing.from, row.mutable_from());
        write(crossing.to, row.mutable_to());
        row.set_began_at(encoder.time(crossing.began_at));
        row.set_ends_at(encoder.time(crossing.ends_at));
    }
}

void read_crossings(const Decoder& decoder, const saved::World& from, World& world) {
    for (const saved::LinkCrossing& row : from.link_crossings()) {
        const LinkCrossing crossing{row.link(), decoder.position(row.from()), decoder.position(row.to()),
                                    decoder.time(row.began_at()), decoder.time(row.ends_at())};
        if (crossing.link >= world.rules->map.links.size() || !is_finite(crossing.from) || !is_finite(crossing.to))
            throw CorruptionError("it has an entity on a link that it cannot be on");
        world.scene.crossings[EntityId{row.entity()}] = crossing;
    }
}

}  // namespace

void write_game_state(const Encoder& encoder, const World& world, saved::World& out) {
    write_relations(world.relations.owners, out.mutable_owners());
    write_relations(world.relations.bearers, out.mutable_bearers());
    write_obstacles(encoder, world.obstacles, out);
    write_intents(encoder, world.intents, out);
    write_ballistics(world.ballistics, out);
    write_crossings(encoder, world.scene, out);
}

void read_game_state(const Decoder& decoder, const saved::World& from, SimState& state) {
    World& world = state.world;
    for (const saved::Relation& row : from.owners())
        world.relations.set_owner(EntityId{row.entity()}, EntityId{row.to()});
    for (const saved::Relation& row : from.bearers())
        world.relations.attach(EntityId{row.entity()}, EntityId{row.to()});
    read_obstacles(decoder, from, world, state.asset.level->terrain);
    read_intents(decoder, from, world.intents);
    read_ballistics(decoder, from, world.ballistics);
    read_crossings(decoder, from, world);
}

}  // namespace hearsay::store
