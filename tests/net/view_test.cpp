#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "fake_scene.hpp"

namespace hearsay::net {
namespace {

using ::testing::ElementsAre;

const InterestArea around_the_middle{.centre = {50, 50}, .range_m = 20, .max_entities = 100};

/// Writes down what the SDK's callbacks say.
void keep_diary(ReplicatedClient& observer, std::vector<std::string>& diary) {
    const client::View& copy = observer.copy;
    observer.on.enter = [&](const client::Entity& entity) { diary.push_back("enter " + copy.kind(entity)); };
    observer.on.leave = [&](const client::Entity& entity, v1::DepartureReason reason) {
        diary.push_back((reason == v1::DEPARTURE_REASON_DIED ? "died " : "leave ") + copy.kind(entity));
    };
    observer.on.event = [&](const client::Event& event) {
        const auto word = [&](const client::Entity* entity) { return entity != nullptr ? copy.kind(*entity) : "?"; };
        diary.push_back(word(event.actor) + " " + std::string(event.action) + " " + word(event.target));
    };
}

TEST(Views, NothingFlickersAtTheEdge) {
    FakeScene fake_scene;
    std::vector<std::string> diary;
    keep_diary(fake_scene.add_onlooker(around_the_middle), diary);
    const EntityId wolf = fake_scene.spawn("wolf", {});
    for (const float x : {71.F, 69.9F, 70.1F, 69.9F, 71.9F, 72.1F, 71.9F, 70.1F}) {
        fake_scene.body(wolf).position = {x, 50};
        fake_scene.tick();
    }
    EXPECT_THAT(diary, ElementsAre("enter wolf", "leave wolf"));
}

TEST(Views, ARoundVisitsOnlyWhatIsInSomeView) {
    FakeScene fake_scene;
    fake_scene.add_onlooker(around_the_middle);
    for (int rock = 0; rock < 500; ++rock) fake_scene.spawn("rock", {1, 1});
    const EntityId wolf = fake_scene.spawn("wolf", {50, 50});
    for (int tick = 0; tick < 3; ++tick) fake_scene.tick();
    EXPECT_EQ(fake_scene.tracked, 1);
    fake_scene.body(wolf).position = {99, 99};
    for (int tick = 0; tick < 3; ++tick) fake_scene.tick();
    EXPECT_EQ(fake_scene.tracked, 0);
}

TEST(Views, AFullViewKeepsTheNearestAndAlwaysTheAvatar) {
    FakeScene fake_scene;
    std::vector<EntityId> rocks;
    for (int far = 9; far >= 0; --far)
        rocks.insert(rocks.begin(), fake_scene.spawn("rock", {50 + static_cast<float>(far), 50}));
    const EntityId avatar = fake_scene.spawn("wolf", {1, 1});
    const ReplicatedClient& observer =
        fake_scene.add_onlooker({{50, 50}, 20, std::nullopt, 4, fake_scene.scene.slot_of(avatar)});
    fake_scene.tick();
    EXPECT_EQ(observer.copy.size(), 4);
    for (const EntityId id : {avatar, rocks[0], rocks[1], rocks[2]}) EXPECT_NE(observer.copy.find(raw(id)), nullptr);
}

TEST(Views, AStraightWalkAndASteadyDriftCostNothingAfterTheEntry) {
    FakeScene fake_scene;
    const ReplicatedClient& observer = fake_scene.add_onlooker(around_the_middle);
    const EntityId wolf = fake_scene.spawn("wolf", {40, 50});
    fake_scene.body(wolf).velocity = {3, 0};
    fake_scene.stat(wolf, "life") = 95;
    fake_scene.tick();
    for (int tick = 0; tick < 100; ++tick) {
        fake_scene.stat(wolf, "life") = std::min(100.0, fake_scene.stat(wolf, "life") + 0.1);
        fake_scene.stat(wolf, "secret") += 1;
        fake_scene.tick();
        ASSERT_EQ(observer.last_update.ByteSizeLong(), 2) << "more than the tick's number at " << tick;
    }
    const client::Entity& seen = *observer.copy.find(raw(wolf));
    EXPECT_NEAR(observer.copy.place(seen).x, 55.15, 0.001);
    EXPECT_FLOAT_EQ(observer.copy.velocity(seen).x, 3);
    EXPECT_EQ(observer.copy.stat(seen, "life"), 100);
    EXPECT_EQ(observer.copy.stat(seen, "secret"), std::nullopt);
}

TEST(Views, AChangeOfCourseTakesFiveBytesAndIsDrawnWithoutAJump) {
    FakeScene fake_scene;
    const ReplicatedClient& observer = fake_scene.add_onlooker(around_the_middle);
    const EntityId wolf = fake_scene.spawn("wolf", {50, 50});
    fake_scene.body(wolf).velocity = {5, 0};
    fake_scene.tick();
    fake_scene.body(wolf).velocity = {0, 5};
    fake_scene.body(wolf).heading = {0, 1};
    fake_scene.tick();
    EXPECT_EQ(observer.last_update.ByteSizeLong(), 2 + 2 + 5);
    const client::Entity& seen = *observer.copy.find(raw(wolf));
    for (const float share : {0.F, 0.5F, 1.F, 1.5F}) {
        EXPECT_NEAR(observer.copy.place_at(seen, 1 + share).x, 50.25, 0.001);
        EXPECT_NEAR(observer.copy.place_at(seen, 1 + share).y, 50 + 0.25 * share, 0.001);
    }
    EXPECT_FLOAT_EQ(client::View::facing_degrees(seen), 90);
}

TEST(Views, AnEventNamesOnlyWhoIsInViewAndComesBeforeTheDeathItCaused) {
    FakeScene fake_scene;
    std::vector<std::string> diary;
    keep_diary(fake_scene.add_onlooker(around_the_middle), diary);
    const EntityId rock = fake_scene.spawn("rock", {50, 50});
    const EntityId distant = fake_scene.spawn("wolf", {5, 5});
    fake_scene.tick();
    fake_scene.scene.events = {{.action = builtin::tell, .actor = distant, .target = distant},
                               {.action = builtin::take, .actor = distant, .target = rock}};
    fake_scene.despawn(rock, DespawnEvent::Cause::died);
    fake_scene.spawn("wolf", {50, 50});
    fake_scene.tick();
    EXPECT_THAT(diary, ElementsAre("enter rock", "enter wolf", "? take rock", "died rock"));
}

TEST(Views, EventsAreNotRepeatedWhileTheWorldIsPaused) {
    FakeScene fake_scene;
    const ReplicatedClient& observer = fake_scene.add_onlooker(around_the_middle);
    const std::vector<Event> events = {{.action = builtin::drop, .actor = fake_scene.spawn("wolf", {50, 50})}};
    fake_scene.scene.events = events;
    fake_scene.tick();
    EXPECT_EQ(observer.last_update.events_size(), 1);
    fake_scene.scene.events = events;
    fake_scene.send_updates();
    EXPECT_EQ(observer.last_update.events_size(), 0);
}

TEST(Views, AFreshPictureReportsOnlyWhatDiffers) {
    FakeScene fake_scene;
    std::vector<std::string> diary;
    ReplicatedClient& observer = fake_scene.add_onlooker(around_the_middle);
    const EntityId rock = fake_scene.spawn("rock", {50, 50});
    fake_scene.spawn("wolf", {50, 50});
    fake_scene.tick();
    keep_diary(observer, diary);
    fake_scene.despawn(rock, DespawnEvent::Cause::removed);
    observer.view.restart();
    fake_scene.tick();
    EXPECT_THAT(diary, ElementsAre("leave rock"));
}

TEST(Views, TheChecksumAndTheSdkCatchACopyThatHasGoneWrong) {
    FakeScene fake_scene;
    ReplicatedClient& observer = fake_scene.add_onlooker(around_the_middle);
    fake_scene.spawn("wolf", {50, 50});
    fake_scene.tick();
    ASSERT_EQ(observer.copy.checksum(), observer.view.checksum(fake_scene.replicator));
    v1::Update stray;
    stray.set_tick(1);
    for (const int number : {1, 1, 0, 0, 0}) stray.add_moves(number);
    observer.copy.apply(stray, fake_scene.welcome, {});
    EXPECT_NE(observer.copy.checksum(), observer.view.checksum(fake_scene.replicator));
    stray.set_moves(0, 2);
    EXPECT_THROW(observer.copy.apply(stray, fake_scene.welcome, {}), client::ProtocolError);
}

}  // namespace
}  // namespace hearsay::net
