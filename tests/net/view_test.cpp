#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "stage.hpp"

namespace hearsay::net {
namespace {

using ::testing::ElementsAre;

constexpr Interest around_the_middle{.centre = {50, 50}, .range_m = 20, .max_entities = 100};

/// Writes down what the SDK's callbacks say.
void keep_diary(Onlooker& onlooker, std::vector<std::string>& diary) {
    const client::View& copy = onlooker.copy;
    onlooker.on.enter = [&](const client::Entity& entity) { diary.push_back("enter " + copy.kind(entity)); };
    onlooker.on.leave = [&](const client::Entity& entity, v1::DepartureReason reason) {
        diary.push_back((reason == v1::DEPARTURE_REASON_DIED ? "died " : "leave ") + copy.kind(entity));
    };
    onlooker.on.event = [&](const client::Event& event) {
        const auto word = [&](const client::Entity* entity) { return entity != nullptr ? copy.kind(*entity) : "?"; };
        diary.push_back(word(event.actor) + " " + std::string(event.action) + " " + word(event.target));
    };
}

TEST(Views, NothingFlickersAtTheEdge) {
    Stage stage;
    std::vector<std::string> diary;
    keep_diary(stage.add_onlooker(around_the_middle), diary);
    const EntityId wolf = stage.spawn("wolf", {});
    for (const float x : {71.F, 69.9F, 70.1F, 69.9F, 71.9F, 72.1F, 71.9F, 70.1F}) {
        stage.body(wolf).position = {x, 50};
        stage.tick();
    }
    EXPECT_THAT(diary, ElementsAre("enter wolf", "leave wolf"));
}

TEST(Views, AFullViewKeepsTheNearestAndAlwaysTheAvatar) {
    Stage stage;
    std::vector<EntityId> rocks;
    for (int far = 9; far >= 0; --far)
        rocks.insert(rocks.begin(), stage.spawn("rock", {50 + static_cast<float>(far), 50}));
    const EntityId avatar = stage.spawn("wolf", {1, 1});
    const Onlooker& onlooker = stage.add_onlooker({{50, 50}, 20, std::nullopt, 4, stage.scene.slot_of(avatar)});
    stage.tick();
    EXPECT_EQ(onlooker.copy.size(), 4);
    for (const EntityId id : {avatar, rocks[0], rocks[1], rocks[2]}) EXPECT_NE(onlooker.copy.find(raw(id)), nullptr);
}

TEST(Views, AStraightWalkAndASteadyDriftCostNothingAfterTheEntry) {
    Stage stage;
    const Onlooker& onlooker = stage.add_onlooker(around_the_middle);
    const EntityId wolf = stage.spawn("wolf", {40, 50});
    stage.body(wolf).velocity = {3, 0};
    stage.stat(wolf, "life") = 95;
    stage.tick();
    for (int tick = 0; tick < 100; ++tick) {
        stage.stat(wolf, "life") = std::min(100.0, stage.stat(wolf, "life") + 0.1);
        stage.stat(wolf, "secret") += 1;
        stage.tick();
        ASSERT_EQ(onlooker.last_update.ByteSizeLong(), 2) << "more than the tick's number at " << tick;
    }
    const client::Entity& seen = *onlooker.copy.find(raw(wolf));
    EXPECT_NEAR(onlooker.copy.place(seen).x, 55.15, 0.001);
    EXPECT_FLOAT_EQ(onlooker.copy.velocity(seen).x, 3);
    EXPECT_EQ(onlooker.copy.stat(seen, "life"), 100);
    EXPECT_EQ(onlooker.copy.stat(seen, "secret"), std::nullopt);
}

TEST(Views, AChangeOfCourseTakesFiveBytesAndIsDrawnWithoutAJump) {
    Stage stage;
    const Onlooker& onlooker = stage.add_onlooker(around_the_middle);
    const EntityId wolf = stage.spawn("wolf", {50, 50});
    stage.body(wolf).velocity = {5, 0};
    stage.tick();
    stage.body(wolf).velocity = {0, 5};
    stage.body(wolf).heading = {0, 1};
    stage.tick();
    EXPECT_EQ(onlooker.last_update.ByteSizeLong(), 2 + 2 + 5);
    const client::Entity& seen = *onlooker.copy.find(raw(wolf));
    for (const float share : {0.F, 0.5F, 1.F, 1.5F}) {
        EXPECT_NEAR(onlooker.copy.place_at(seen, 1 + share).x, 50.25, 0.001);
        EXPECT_NEAR(onlooker.copy.place_at(seen, 1 + share).y, 50 + 0.25 * share, 0.001);
    }
    EXPECT_FLOAT_EQ(client::View::facing_degrees(seen), 90);
}

TEST(Views, AnEventNamesOnlyWhoIsInViewAndComesBeforeTheDeathItCaused) {
    Stage stage;
    std::vector<std::string> diary;
    keep_diary(stage.add_onlooker(around_the_middle), diary);
    const EntityId rock = stage.spawn("rock", {50, 50});
    const EntityId distant = stage.spawn("wolf", {5, 5});
    stage.tick();
    stage.scene.events = {{.action = builtin::tell, .actor = distant, .target = distant},
                          {.action = builtin::take, .actor = distant, .target = rock}};
    stage.despawn(rock, DespawnEvent::Cause::died);
    stage.spawn("wolf", {50, 50});
    stage.tick();
    EXPECT_THAT(diary, ElementsAre("enter rock", "enter wolf", "? take rock", "died rock"));
}

TEST(Views, EventsAreNotRepeatedWhileTheWorldIsPaused) {
    Stage stage;
    const Onlooker& onlooker = stage.add_onlooker(around_the_middle);
    const std::vector<Event> events = {{.action = builtin::drop, .actor = stage.spawn("wolf", {50, 50})}};
    stage.scene.events = events;
    stage.tick();
    EXPECT_EQ(onlooker.last_update.events_size(), 1);
    stage.scene.events = events;
    stage.send_updates();
    EXPECT_EQ(onlooker.last_update.events_size(), 0);
}

TEST(Views, AFreshPictureReportsOnlyWhatDiffers) {
    Stage stage;
    std::vector<std::string> diary;
    Onlooker& onlooker = stage.add_onlooker(around_the_middle);
    const EntityId rock = stage.spawn("rock", {50, 50});
    stage.spawn("wolf", {50, 50});
    stage.tick();
    keep_diary(onlooker, diary);
    stage.despawn(rock, DespawnEvent::Cause::removed);
    onlooker.view.restart();
    stage.tick();
    EXPECT_THAT(diary, ElementsAre("leave rock"));
}

TEST(Views, TheChecksumAndTheSdkCatchACopyThatHasGoneWrong) {
    Stage stage;
    Onlooker& onlooker = stage.add_onlooker(around_the_middle);
    stage.spawn("wolf", {50, 50});
    stage.tick();
    ASSERT_EQ(onlooker.copy.checksum(), onlooker.view.checksum(stage.tracker));
    v1::Update stray;
    stray.set_tick(1);
    for (const int number : {1, 1, 0, 0, 0}) stray.add_moves(number);
    onlooker.copy.apply(stray, stage.welcome, {});
    EXPECT_NE(onlooker.copy.checksum(), onlooker.view.checksum(stage.tracker));
    stray.set_moves(0, 2);
    EXPECT_THROW(onlooker.copy.apply(stray, stage.welcome, {}), client::ProtocolError);
}

}  // namespace
}  // namespace hearsay::net
