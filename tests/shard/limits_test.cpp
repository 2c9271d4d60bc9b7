#include "raw_socket.hpp"
#include "served.hpp"

namespace hearsay::shard {
namespace {

class NetworkLimits : public Served {
protected:
    v1::Disconnect last_words_to(RawSocket& socket) {
        update_until([&] { return socket.has_ended(); });
        return socket.messages().at(socket.messages().size() - 1).disconnect();
    }

    static v1::Request find_request(size_t name_bytes) {
        v1::Request request;
        request.mutable_find()->set_entity(std::string(name_bytes, 'x'));
        return request;
    }

    net::NetLimits& limits = options.gateway.limits;
};

TEST_F(NetworkLimits, WhatIsNotTheProtocolIsToldSo) {
    const std::string hello = hello_frame(v1::ROLE_PLAYER);
    const std::pair<std::string, v1::DisconnectReason> cases[] = {
        {"\x03\xff\xff\xff", v1::DISCONNECT_REASON_BAD_MESSAGE},
        {std::string("\x02\x12\x00", 3), v1::DISCONNECT_REASON_BAD_MESSAGE},
        {hello + hello, v1::DISCONNECT_REASON_BAD_MESSAGE},
        {hello_frame(v1::ROLE_PLAYER, 2), v1::DISCONNECT_REASON_BAD_VERSION},
        {hello_frame(v1::ROLE_UNSPECIFIED), v1::DISCONNECT_REASON_BAD_LOGIN},
        {std::string(20, '\xff'), v1::DISCONNECT_REASON_MESSAGE_TOO_LARGE}};
    for (const auto& [bytes, reason] : cases) {
        RawSocket socket(server().tcp_address());
        socket.write(bytes);
        EXPECT_EQ(last_words_to(socket).reason(), reason);
    }
}

TEST_F(NetworkLimits, AMessageMayComeAByteAtATime) {
    RawSocket socket(server().tcp_address());
    v1::ClientMessage message;
    *message.mutable_request() = find_request(150);
    for (const char byte : hello_frame(v1::ROLE_SPECTATOR) + framed(message)) socket.write({&byte, 1});
    update_until([&] { return std::ranges::any_of(socket.messages(), &v1::ServerMessage::has_response); });
}

TEST_F(NetworkLimits, MessageSize) {
    limits.message_bytes = 2000;
    limits.host_message_bytes = 50'000;
    for (const bool websocket : {false, true}) {
        for (const auto& [role, fits, flag] : {std::tuple(Role::spectator, 1980, "--max-message-bytes"),
                                               {Role::host, 49'980, "--max-host-message-bytes"}}) {
            Guest& guest = connect({.websocket = websocket, .role = role});
            EXPECT_EQ(call(guest, [&](v1::Request& request) { request = find_request(fits); }).refusal(),
                      v1::REFUSAL_NO_SUCH_ENTITY);
            guest.call(find_request(fits + 20));
            expect_disconnect(guest, v1::DISCONNECT_REASON_MESSAGE_TOO_LARGE, flag);
        }
    }
}

TEST_F(NetworkLimits, CommandsPerSecond) {
    limits.commands_per_second = 50;
    limits.host_commands_per_second = 500;
    for (const auto& [role, rate, flag] : {std::tuple(Role::player, 50, "--max-commands-per-second"),
                                           {Role::host, 500, "--max-host-commands-per-second"}}) {
        Guest& guest = connect({.role = role, .play = true});
        for (int second = 0; second < 5; ++second, ++clock_s) {
            uint32_t last = 0;
            for (int input = 0; input < rate; ++input) last = guest.steer(0, 0);
            update_until([&] { return guest.last_input() == last || guest.is_closed(); });
        }
        ASSERT_TRUE(guest.is_connected());
        for (int input = 0; input <= 2 * rate; ++input) guest.steer(0, 0);
        expect_disconnect(guest, v1::DISCONNECT_REASON_TOO_MANY_COMMANDS, flag);
    }
}

TEST_F(NetworkLimits, CommandsCannotPileUpWhileTheTickIsHeldUp) {
    limits.queued_bytes = 100'000;
    Guest& host = connect({.role = Role::host});
    for (int count = 0; count < 12; ++count) host.call(find_request(10'000));
    wait_for([&] { return host.is_closed(); });
    expect_disconnect(host, v1::DISCONNECT_REASON_TOO_MANY_COMMANDS, "--max-queued-bytes");
}

TEST_F(NetworkLimits, Connections) {
    limits.connections = 2;
    Guest& first = connect({});
    connect({.websocket = true});
    for (const bool websocket : {false, true})
        expect_disconnect(connect({.websocket = websocket}), v1::DISCONNECT_REASON_SERVER_FULL, "--max-connections");
    first.close();
    update_until([&] { return heroes() == 1; });
    EXPECT_TRUE(connect({}).is_connected());
}

TEST_F(NetworkLimits, ADeadlineFreesAConnectionThatNeverSaysHello) {
    limits.connections = 2;
    RawSocket mute(server().tcp_address());
    mute.write(hello_frame(v1::ROLE_PLAYER).substr(0, 3));
    Guest& ann = connect({});
    clock_s = 6;
    const v1::Disconnect words = last_words_to(mute);
    EXPECT_EQ(words.reason(), v1::DISCONNECT_REASON_NO_HELLO);
    EXPECT_THAT(words.message(), HasSubstr("--max-hello-time"));
    EXPECT_TRUE(connect({}).is_connected());
    EXPECT_TRUE(view_matches(ann));
}

TEST_F(NetworkLimits, ADeadlineFreesAnHttpRequestThatNeverEnds) {
    limits.hello_s = 0.05;
    RawSocket socket(server().http_address());
    socket.write("GET /heal");
    wait_for([&] { return socket.has_ended(); });
    EXPECT_EQ(socket.received, "");
}

TEST_F(NetworkLimits, IdleTime) {
    RawSocket idle(server().tcp_address());
    idle.write(hello_frame(v1::ROLE_SPECTATOR));
    update_until([&] { return !idle.messages().empty(); });
    Guest& busy = connect({});
    clock_s = 29;
    EXPECT_TRUE(view_matches(busy));
    clock_s = 31;
    const v1::Disconnect words = last_words_to(idle);
    EXPECT_EQ(words.reason(), v1::DISCONNECT_REASON_IDLE);
    EXPECT_THAT(words.message(), HasSubstr("--max-idle-time"));
    EXPECT_TRUE(view_matches(busy));
}

TEST_F(NetworkLimits, EntitiesInView) {
    limits.view_entities = 2;
    limits.spectator_view_entities = 1;
    Guest& ann = connect({});
    EXPECT_THAT(ann.view().entities(), testing::UnorderedElementsAre(ann.avatar(), ann.view().find(id_of("barrel"))));
    Guest& spectator = connect({.role = Role::spectator});
    spectator.watch({0, 0}, {100, 5});
    update_until([&] { return spectator.view().size() > 0; });
    EXPECT_THAT(spectator.view().entities(), ElementsAre(spectator.view().find(id_of("far_box"))));
}

class SlowReaders : public NetworkLimits {
protected:
    SlowReaders() {
        write_world(R"(format: 1
map: {size: [40, 40]}
behaviors: {roam: {roam: {do: wander}}}
kinds: {hero: {speed: 3}, fly: {speed: 9, behavior: roam}}
spawn: [{kind: fly, count: 250}]
players: {kind: hero, at: [20, 20]}
)");
    }
};

TEST_F(SlowReaders, GetOneFreshPictureInPlaceOfABacklogWhileOthersMissNothing) {
    Guest& healthy = connect({});
    for (const bool websocket : {false, true}) {
        Guest& stalled = connect({.websocket = websocket, .receive_buffer_bytes = 2048});
        stalled.suspend(true);
        const uint64_t stalled_before = stalled.bytes_received();
        const uint64_t healthy_before = healthy.bytes_received();
        update_for(healthy);
        const Tick missed_before = scene().tick - healthy.updates;
        while (healthy.bytes_received() - healthy_before < 400'000) update_for(healthy);
        EXPECT_EQ(scene().tick - healthy.updates, missed_before);

        const Tick resumed_at = scene().tick;
        int64_t last_tick = stalled.view().tick();
        int gaps = 0;
        stalled.on.update = [&] {
            gaps += stalled.view().tick() > std::exchange(last_tick, stalled.view().tick()) + 1;
        };
        stalled.suspend(false);
        update_until([&] { return stalled.view().tick() > resumed_at; });
        EXPECT_GE(gaps, 1);
        EXPECT_LT(stalled.bytes_received() - stalled_before, 150'000);
        EXPECT_TRUE(view_matches(stalled));
        stalled.close();
    }
}

TEST_F(SlowReaders, AreDisconnectedWhenWhatCannotBeSkippedPassesTheLimit) {
    limits.queued_bytes = 100'000;
    Guest& stalled = connect({.role = Role::host, .play = true, .receive_buffer_bytes = 2048});
    stalled.suspend(true);
    v1::Request request;
    for (int count = 0; count < 100; ++count) request.mutable_get_names()->add_entities(1);
    wait_for([&] { return heroes() == 0; },
             [&] {
                 stalled.call(request);
                 server().update();
             });
    stalled.suspend(false);
    expect_disconnect(stalled, v1::DISCONNECT_REASON_TOO_SLOW, "--max-queued-bytes");
}

}  // namespace
}  // namespace hearsay::shard
