#pragma once

#include <deque>

#include "hearsay/client.hpp"
#include "net/replication/view.hpp"
#include "net/wire/welcome.hpp"
#include "rules/loader.hpp"

namespace hearsay::net {

/// A server's view and the SDK's copy of it, joined by the wire's bytes.
struct ReplicatedClient {
    InterestArea interest;
    View view;
    client::View copy;
    client::ViewCallbacks on;
    v1::Update last_update;
};

/// A Scene that a test moves by hand.
class FakeScene {
public:
    static constexpr float side_m = 100;

    FakeScene() {
        scene.stat_count = rules.stats.size();
        welcome->ParseFromString(*encode_rules(rules).for_players);
    }

    Body& body(EntityId id) { return scene.bodies[scene.slot_of(id)]; }
    double& stat(EntityId id, const char* name) { return scene.stats(scene.slot_of(id))[raw(rules.stats.find(name))]; }

    /// Takes the lowest free slot, so that slots are reused at once.
    EntityId spawn(const char* kind, Vec2 position, EntityId id = invalid_entity) {
        const auto slot =
            static_cast<Slot>(std::ranges::find(scene.bodies, invalid_entity, &Body::id) - scene.bodies.begin());
        if (slot == scene.bodies.size()) scene.bodies.emplace_back();
        scene.stat_values.resize(scene.bodies.size() * scene.stat_count);
        if (id == invalid_entity) id = EntityId{++last_id_};
        scene.bodies[slot] = {.id = id, .position = Position::on_tiles(position), .kind = rules.kinds.find(kind)};
        scene.slots.set(id, slot);
        return id;
    }

    void despawn(EntityId id, DespawnEvent::Cause cause) {
        scene.despawns.push_back({.id = id, .cause = cause});
        for (Body& other : scene.bodies)
            if (other.holds == scene.slot_of(id)) other.holds = no_slot;
        body(id) = {};
        scene.slots.erase(id);
    }

    ReplicatedClient& add_onlooker(InterestArea interest) { return onlookers.emplace_back(ReplicatedClient{interest}); }

    /// Moves each body by its velocity, and sends each onlooker its update.
    void tick() {
        std::vector<SpatialGrid::Entry> entries;
        for (Slot slot = 0; slot < scene.bodies.size(); ++slot) {
            Body& each = scene.bodies[slot];
            each.position = Position::on_tiles(each.position + each.velocity * rules.seconds(1));
            if (each.id != invalid_entity) entries.push_back({each.position.flat(), slot});
        }
        scene.moving.rebuild(Vec2{side_m, side_m}, entries);
        ++scene.tick;
        send_updates();
    }

    void send_updates() {
        tracked = replicator.begin();
        replicator.follow(0, tracked);
        replicator.index_events();
        for (ReplicatedClient& observer : onlookers) {
            v1::Update update;
            observer.view.advance(observer.interest, replicator, scratch_, update);
            observer.last_update.ParseFromString(update.SerializeAsString());
            observer.copy.apply(observer.last_update, welcome, observer.on);
        }
        scene.events.clear();
        scene.despawns.clear();
    }

    const Rulebook rules = load();
    Scene scene;
    Replicator replicator{scene, rules, [](EntityId id) { return raw(id) % 7 == 0 ? "lucky" : ""; }};
    std::shared_ptr<v1::Welcome> welcome = std::make_shared<v1::Welcome>();
    std::deque<ReplicatedClient> onlookers;
    size_t tracked = 0;  ///< How many entities the last round visited.

private:
    static Rulebook load() {
        Files files(FileContents{{"stage.yaml", R"(
format: 1
map: {size: [100, 100]}
stats: {secret: {}, life: {min: 0, max: 100, visible: true}, gold: {visible: true}}
tasks: {dig: {role: wolf, duration: 5s}}
kinds:
  rock: {stats: {gold: 0}}
  wolf: {speed: 5, stats: {life: 50, gold: 0, secret: 0}, drift: {life: 2}}
)"}});
        return load_rules("stage.yaml", files, [](const MapSource&) { return std::vector<MapObject>(); }).rules;
    }

    uint64_t last_id_ = uint64_t{1} << 40U;
    ViewScratch scratch_;
};

}  // namespace hearsay::net
