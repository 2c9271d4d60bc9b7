#include <gtest/gtest.h>
#include <random>

#include "fake_scene.hpp"

namespace hearsay::net {
namespace {

/// Does to a FakeScene, at random, everything that a world can.
class RandomMutator {
public:
    RandomMutator(FakeScene& fake_scene, unsigned seed) : fake_scene_(fake_scene), random_(seed) {}

    void stir() {
        while (fake_scene_.scene.slots.size() < 150) fake_scene_.spawn(one_in(3) ? "rock" : "wolf", anywhere());
        for (Body& body : fake_scene_.scene.bodies)
            if (body.id != invalid_entity) disturb(body);
        for (int event = 0; event < 5; ++event)
            fake_scene_.scene.events.push_back({.actor = anyone(), .target = anyone()});
        const EntityId doomed = anyone();
        fake_scene_.despawn(doomed, DespawnEvent::Cause::died);
        fake_scene_.spawn("rock", anywhere());
        if (one_in(10)) fake_scene_.spawn("wolf", anywhere(), doomed);
        for (ReplicatedClient& observer : fake_scene_.onlookers) {
            observer.interest.centre = one_in(40) ? anywhere() : observer.interest.centre + offset(1);
            if (observer.interest.box) observer.interest.box = Aabb2::around(observer.interest.centre, 25);
            if (one_in(60)) observer.view.restart();
        }
    }

private:
    bool one_in(unsigned count) { return random_() % count == 0; }
    float draw(float low, float high) { return std::uniform_real_distribution(low, high)(random_); }
    Vec2 anywhere() { return {draw(0, FakeScene::side_m), draw(0, FakeScene::side_m)}; }
    Vec2 offset(float maximum) { return {draw(-maximum, maximum), draw(-maximum, maximum)}; }

    EntityId anyone() {
        const EntityId id = fake_scene_.scene.bodies[random_() % fake_scene_.scene.bodies.size()].id;
        return id != invalid_entity ? id : anyone();
    }

    void disturb(Body& body) {
        if (one_in(8)) body.velocity = one_in(4) ? Vec2{} : offset(6);
        if (one_in(8)) body.heading = direction_or(one_in(2) ? body.velocity : offset(1), body.heading);
        if (one_in(200)) body.position = Position::on_tiles(anywhere());
        if (one_in(15)) body.action = static_cast<ActionId>(random_() % reserved_action_count);
        if (one_in(15)) body.target = one_in(4) ? invalid_entity : anyone();
        if (one_in(30)) body.holds = one_in(2) ? no_slot : fake_scene_.scene.slot_of(anyone());
        if (one_in(40)) body.task = one_in(2) ? none<TaskId> : TaskId{0};
        body.progress = one_in(50) ? 0 : std::min(1.F, body.progress + 0.01F);
        double& life = fake_scene_.stat(body.id, "life");
        life = one_in(30) ? draw(0, 100) : std::min(100.0, life + 0.1);
        if (one_in(30)) fake_scene_.stat(body.id, "gold") += 1;
    }

    FakeScene& fake_scene_;
    std::mt19937 random_;
};

void expect_likeness(FakeScene& fake_scene, const client::View& copy, const client::Entity& seen) {
    const Body& body = fake_scene.body(EntityId{seen.id});
    EXPECT_LE(distance({copy.place(seen).x, copy.place(seen).y}, body.position.flat()), 0.1001F);
    EXPECT_GE(dot(exact::direction(client::View::facing_degrees(seen)), body.heading), exact::cos_degrees(15.1F));
    EXPECT_EQ(copy.kind(seen), fake_scene.rules.kinds[body.kind].name);
    EXPECT_EQ(copy.action(seen), fake_scene.rules.actions[body.action].name);
    EXPECT_EQ(seen.name, seen.id % 7 == 0 ? "lucky" : "");
    EXPECT_EQ(copy.target(seen), copy.find(raw(body.target)));
    EXPECT_EQ(copy.held(seen),
              body.holds == no_slot ? nullptr : copy.find(raw(fake_scene.scene.bodies[body.holds].id)));
    EXPECT_EQ(copy.task(seen), body.task == none<TaskId> ? "" : "dig");
    EXPECT_NEAR(copy.progress(seen), body.task == none<TaskId> ? 0 : body.progress, 0.0201);
    EXPECT_EQ(copy.stat(seen, "gold"), fake_scene.stat(body.id, "gold"));
    EXPECT_NEAR(copy.stat(seen, "life").value_or(-1), copy.kind(seen) == "wolf" ? fake_scene.stat(body.id, "life") : -1,
                0.201);
}

/// 1 at the edge of the interest.
float remoteness(const InterestArea& interest, Vec2 position) {
    const Vec2 away = position - interest.centre;
    return interest.box ? std::max(std::abs(away.x), std::abs(away.y)) / 25 : length(away) / interest.range_m;
}

void expect_right_members(const FakeScene& fake_scene, const ReplicatedClient& observer) {
    const bool is_full = observer.copy.size() == observer.interest.max_entities;
    size_t found = 0;
    float farthest_in = 0;
    float nearest_out = infinity;
    for (const Body& body : fake_scene.scene.bodies) {
        if (body.id == invalid_entity) continue;
        const float how_far = remoteness(observer.interest, body.position.flat());
        if (observer.copy.find(raw(body.id)) != nullptr) {
            ++found;
            farthest_in = std::max(farthest_in, how_far);
        } else {
            nearest_out = std::min(nearest_out, how_far);
        }
    }
    ASSERT_EQ(found, observer.copy.size()) << "a ghost";
    EXPECT_LE(found, observer.interest.max_entities);
    EXPECT_LE(farthest_in, 1.1001F);
    EXPECT_GE(nearest_out, (is_full ? farthest_in / 1.1F : 1) - 0.0001F);
}

TEST(Views, EveryCopyEqualsTheServersViewAndIsTrueToTheWorldWhateverHappens) {
    for (unsigned seed = 1; seed <= 3; ++seed) {
        FakeScene fake_scene;
        RandomMutator mutator(fake_scene, seed);
        fake_scene.add_onlooker({.centre = {50, 50}, .range_m = 30, .max_entities = 1000});
        fake_scene.add_onlooker({.centre = {55, 50}, .range_m = 30, .max_entities = 12});
        fake_scene.add_onlooker({.centre = {30, 30}, .box = Aabb2{}, .max_entities = 1000});
        for (int tick = 0; tick < 300 && !HasFailure(); ++tick) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", tick " << tick);
            mutator.stir();
            fake_scene.tick();
            if (tick % 50 == 0) fake_scene.send_updates();
            for (const ReplicatedClient& observer : fake_scene.onlookers) {
                ASSERT_EQ(observer.copy.checksum(), observer.view.checksum(fake_scene.replicator));
                ASSERT_NO_FATAL_FAILURE(expect_right_members(fake_scene, observer));
                for (const client::Entity* seen : observer.copy.entities())
                    expect_likeness(fake_scene, observer.copy, *seen);
            }
        }
    }
}

}  // namespace
}  // namespace hearsay::net
