#include <bit>

#include "raw_socket.hpp"
#include "served.hpp"

namespace hearsay::shard {
namespace {

using Players = Served;

TEST_F(Players, GetTheMapTheirAvatarAndWhatIsNearByEitherTransport) {
    for (const bool websocket : {false, true}) {
        Guest& ann = connect({.websocket = websocket, .name = "ann"});
        EXPECT_EQ(ann.welcome()->tick_rate(), 20);
        EXPECT_EQ(ann.map()->at(5, 1), client::Tile::wall);
        EXPECT_EQ(ann.map()->at(5, 3), client::Tile::floor);
        EXPECT_EQ(ann.avatar()->name, "ann");
        EXPECT_EQ(ann.own_place(), (client::Vec3{4.5, 1.5}));
        EXPECT_EQ(ann.view().stat(*ann.view().find(id_of("gus")), "life"), 80);
        EXPECT_EQ(ann.view().find(id_of("far_box")), nullptr);
        EXPECT_TRUE(view_matches(ann));
    }
}

TEST_F(Players, PredictTheirWalkAlongWallsToTheBit) {
    Guest& ann = connect({});
    for (int step = 0; step < 60; ++step) {
        const uint32_t number = ann.steer(1.7F, step < 30 ? 0.9F : -0.1F);
        const client::Vec3 predicted = ann.predicted_place().value();
        update_until([&] { return ann.last_input() == number; });
        ASSERT_EQ(ann.own_place(), predicted) << "step " << step;
    }
    EXPECT_GT(ann.own_place()->x, 7) << "it should have got round the wall";
}

TEST_F(Players, CannotGoFasterBySendingMoreOrLongerInputs) {
    Guest& ann = connect({});
    const uint64_t avatar = ann.welcome()->avatar();
    apply_effect(connect({.role = Role::host}), "teleport(target, 10.5, 3.5)", avatar);
    update_until([&] {
        const Position before = position_of(avatar);
        for (const float x : {1000.F, not_a_number, infinity, 1e30F, 50.F, 50.F, 50.F, 50.F}) ann.steer(x, 0);
        if (scene().tick % 3 == 0) ann.act("no such action");
        server().update();
        EXPECT_LE(length(position_of(avatar) - before), 3.3F / 20 + 1e-5F);
        return position_of(avatar).x > 20;
    });
}

TEST_F(Players, WalkToAPointAndHearHowEachOrderEnded) {
    Guest& ann = connect({});
    const uint32_t replaced_order = ann.move_to({60.5, 4.5});
    const uint32_t order = ann.move_to({8.5, 0.5});
    update_until([&] { return ann.outcomes.size() == 2; });
    EXPECT_EQ(ann.outcomes[0].request(), replaced_order);
    EXPECT_EQ(ann.outcomes[0].result(), v1::RESULT_INTERRUPTED);
    EXPECT_EQ(ann.outcomes[1].request(), order);
    EXPECT_EQ(ann.outcomes[1].result(), v1::RESULT_DONE);
    EXPECT_LE(distance(position_of(ann.welcome()->avatar()).flat(), {8.5, 0.5}), 0.26F);
}

TEST_F(Players, AnOrderIsNotEndedByInputsSentBeforeIt) {
    Guest& ann = connect({});
    for (int input = 0; input < 4; ++input) ann.steer(0, 1);
    ann.move_to({8.5, 0.5});
    update_until([&] { return !ann.outcomes.empty(); });
    EXPECT_EQ(ann.outcomes[0].result(), v1::RESULT_DONE);
}

TEST_F(Players, CannotActThroughAWallOutOfRangeTooOftenOrBeyondTheirActions) {
    Guest& ann = connect({});
    std::vector<std::string> events;
    ann.on.event = [&](const client::Event& event) {
        events.push_back(std::string(event.action) + " " + event.target->name);
    };
    EXPECT_EQ(act(ann, "hit", id_of("chest")).refusal(), v1::REFUSAL_OUT_OF_RANGE);
    EXPECT_EQ(act(ann, "hit", id_of("gus")).refusal(), v1::REFUSAL_OUT_OF_RANGE);
    EXPECT_EQ(act(ann, "smite", id_of("barrel")).refusal(), v1::REFUSAL_NOT_ALLOWED);
    EXPECT_EQ(act(ann, "hit", id_of("barrel")).refusal(), accepted);
    EXPECT_EQ(act(ann, "hit", id_of("barrel")).refusal(), v1::REFUSAL_COOLING_DOWN);
    update_for(ann);
    EXPECT_THAT(events, ElementsAre("hit barrel"));
    EXPECT_EQ(ann.view().stat(*ann.view().find(id_of("barrel")), "life"), 40);
    EXPECT_EQ(ann.view().stat(*ann.view().find(id_of("chest")), "life"), 50);
}

TEST_F(Players, AreToldWhenAnActionFailsItsIf) {
    write_world(replaced(yard, "hit: {", "hit: {duration: 5s, if: target.life == 50, "));
    Guest& ann = connect({.name = "ann"});
    Guest& bob = connect({.name = "bob"});
    for (Guest* guest : {&ann, &bob}) ASSERT_EQ(act(*guest, "hit", id_of("barrel")).refusal(), accepted);
    update_until([&] { return !ann.outcomes.empty() && !bob.outcomes.empty(); });
    EXPECT_THAT((std::array{ann.outcomes[0].result(), bob.outcomes[0].result()}),
                testing::UnorderedElementsAre(v1::RESULT_DONE, v1::RESULT_CONDITION_FAILED));
}

TEST_F(Players, CannotTellWhatIsOutOfViewFromWhatDoesNotExist) {
    Guest& ann = connect({});
    const v1::Response unseen = act(ann, "hit", id_of("far_box"));
    const v1::Response absent = act(ann, "hit", 999);
    EXPECT_EQ(unseen.refusal(), absent.refusal());
    EXPECT_EQ(unseen.message(), absent.message());
}

TEST_F(Players, AreSentNoByteOfAHiddenStatAConceptOrWhatIsOutOfView) {
    RawSocket socket(server().tcp_address());
    socket.write(hello_frame(v1::ROLE_PLAYER));
    update_until([&] { return socket.messages().size() > 10; });
    const auto bytes_of = [](float value) { return std::string(std::bit_cast<std::array<char, 4>>(value).data(), 4); };
    for (const std::string& shown : {std::string("life"), std::string("barrel"), bytes_of(50)})
        EXPECT_THAT(socket.received, HasSubstr(shown));
    for (const std::string& hidden :
         {std::string("gold"), std::string("bully"), std::string("far_box"), bytes_of(12345)})
        EXPECT_THAT(socket.received, Not(HasSubstr(hidden)));
}

TEST_F(Players, CanMakeNoSpectatorsOrHostsCallAndSpectatorsNoHosts) {
    Guest& player = connect({});
    Guest& spectator = connect({.role = Role::spectator});
    int calls = 0;
    // Every call that the protocol has or will have: each field number in turn, with an empty message.
    for (unsigned field = 20; field < 128; ++field) {
        const unsigned tag = field << 3U | 2U;
        v1::Request request;
        request.ParseFromString(std::string{static_cast<char>(tag | 0x80U), static_cast<char>(tag >> 7U), '\0'});
        if (request.call_case() == v1::Request::CALL_NOT_SET) continue;
        ++calls;
        const auto fill = [&](v1::Request& sent) { sent = request; };
        EXPECT_EQ(call(player, fill).refusal(), v1::REFUSAL_NOT_ALLOWED) << field;
        EXPECT_EQ(call(spectator, fill).refusal() == v1::REFUSAL_NOT_ALLOWED, field >= 40) << field;
    }
    EXPECT_GE(calls, 20);
    EXPECT_EQ(act(spectator, "hit", id_of("barrel")).refusal(), v1::REFUSAL_NOT_ALLOWED);
}

TEST_F(Players, ADeadAvatarLeavesTheViewAndComesBackWithItsId) {
    Guest& ann = connect({});
    const uint64_t avatar = ann.welcome()->avatar();
    std::vector<std::pair<uint64_t, v1::DepartureReason>> departures;
    ann.on.leave = [&](const client::Entity& entity, v1::DepartureReason reason) {
        departures.emplace_back(entity.id, reason);
    };
    apply_effect(connect({.role = Role::host}), "target.life = 0", avatar);
    update_until([&] { return !departures.empty(); });
    update_until([&] { return ann.avatar() != nullptr && ann.own_place(); });
    EXPECT_THAT(departures, ElementsAre(std::pair(avatar, v1::DEPARTURE_REASON_DIED)));
}

TEST_F(Players, SeeNoGhostWhenTheyAndAnotherBothJumpAbout) {
    Guest& ann = connect({});
    Guest& host = connect({.role = Role::host});
    for (const auto& [own_x, guards_x, is_seen] : {std::tuple(50, 52, true),
                                                   {10, 52, false},
                                                   {52, 10, false},
                                                   {12, 41, true},
                                                   {10, 42, true},
                                                   {10, 44, false}}) {
        call(host, [&](v1::Request& request) {
            request.mutable_apply_effects()->add_effects("teleport(me, " + std::to_string(own_x) + ", 3.5)");
            request.mutable_apply_effects()->add_effects("teleport(gus, " + std::to_string(guards_x) + ", 3.5)");
            request.mutable_apply_effects()->set_me(ann.welcome()->avatar());
        });
        EXPECT_TRUE(view_matches(ann));
        EXPECT_EQ(ann.view().find(id_of("gus")) != nullptr, is_seen) << own_x << ", " << guards_x;
    }
}

TEST_F(Players, ANewLoginTakesOverAtOnceAndTheOldSocketsCloseRemovesNothing) {
    options.linger_s = 0;
    Guest& half_open = connect({.name = "ann"});
    half_open.suspend(true);
    Guest& ann = connect({.websocket = true, .name = "ann"});
    EXPECT_EQ(ann.welcome()->avatar(), half_open.welcome()->avatar());
    half_open.suspend(false);
    expect_disconnect(half_open, v1::DISCONNECT_REASON_TAKEN_OVER, "elsewhere");
    for (int update = 0; update < 20; ++update) update_for(ann);
    EXPECT_EQ(heroes(), 1);
    EXPECT_NE(ann.avatar(), nullptr);
}

TEST_F(Players, AReconnectResumesTheSameAvatarWhereItWasEvenAfterItHasLeft) {
    options.linger_s = 0;
    Guest& guest = connect({}, true);
    const uint64_t avatar = guest.welcome()->avatar();
    guest.move_to({2.5, 2.5});
    update_until([&] { return !guest.outcomes.empty(); });
    const Position position = position_of(avatar);
    guest.drop();
    while (heroes() > 0) server().update();
    update_until([&] { return guest.own_place().has_value(); });
    EXPECT_EQ(guest.welcome()->avatar(), avatar);
    EXPECT_EQ(guest.own_place(), (client::Vec3{position.x, position.y}));
    EXPECT_EQ(heroes(), 1);
}

TEST_F(Players, AreToldWhenTheWorldHasNoneAndWhenTheServerStops) {
    write_world(replaced(yard, "players:", "#"));
    expect_disconnect(connect({}), v1::DISCONNECT_REASON_CANNOT_JOIN, "players");
    Guest& spectator = connect({.role = Role::spectator});
    stop_server();
    wait_for([&] { return spectator.is_closed(); });
    EXPECT_EQ(spectator.disconnection->reason, v1::DISCONNECT_REASON_SHUTTING_DOWN);
}

}  // namespace
}  // namespace hearsay::shard
