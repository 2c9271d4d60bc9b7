#include "net/auth/token.hpp"
#include "served.hpp"
#include "shard/sessions/send_queue.hpp"
#include "sim/sim_state.hpp"
#include "store/faulty_disk.hpp"
#include "store/scratch_folder.hpp"

namespace hearsay::shard {
namespace {

using ::testing::IsEmpty;
using ::testing::StartsWith;

/// Comes before Served, so that both outlast the shard.
struct Disk {
    store::FaultyDisk disk;
    store::ScratchFolder scratch;
};

/// Ending the shard without `stop` is a crash.
class Saving : private Disk, public Served {
protected:
    Saving() { options.store.folder = scratch / "data"; }

    Guest& connect_host() { return connect({.role = Role::host, .name = "studio"}); }

    v1::Response pause(Guest& host, bool paused) {
        return call(host, [&](v1::Request& request) { request.mutable_pause()->set_paused(paused); });
    }

    v1::Response send_gus_east(Guest& host) {
        return call(host, [&](v1::Request& request) {
            request.set_key("go east");
            request.mutable_order()->set_entity(id_of("gus"));
            request.mutable_order()->set_action("move");
            request.mutable_order()->mutable_to()->set_x(60);
            request.mutable_order()->mutable_to()->set_y(4.5);
        });
    }

    /// Logs in and leaves again. Returns the name that the welcome gave.
    std::string visit(const client::Options& login = {}) {
        const uint64_t before = heroes();
        Guest& guest = connect(login);
        guest.close();
        update_until([&] { return heroes() == before; });
        return guest.welcome()->name();
    }

    std::set<std::string> known_players() {
        std::set<std::string> names;
        for (const auto& [name, player] : server().simulation().state().world.players) names.insert(name);
        return names;
    }

    uint64_t boxes() { return server().simulation().gauges().population["box"]; }

    bool is_ready() { return get("/readyz").starts_with("HTTP/1.1 200"); }
};

TEST_F(Saving, AKeyAndItsAnswerSurviveACrash) {
    const uint64_t box = spawn(connect_host(), "box", "one").spawned();
    stop_server();
    Guest& host = connect_host();
    EXPECT_EQ(spawn(host, "box", "one").spawned(), box);
    EXPECT_EQ(boxes(), 4U);
    EXPECT_GT(spawn(host, "box", "two").spawned(), box);
}

TEST_F(Saving, AnOrderThatIsSentAgainAfterARestartGetsItsOutcomeWhetherItHasEndedOrNot) {
    Guest& first = connect_host();
    pause(first, true);
    send_gus_east(first);
    call(first, [](v1::Request& request) { request.mutable_step()->set_ticks(3); });
    ASSERT_THAT(first.outcomes, IsEmpty());
    for (const bool has_ended : {false, true}) {
        stop_server();
        Guest& host = connect_host();
        const uint32_t request = send_gus_east(host).id();
        EXPECT_EQ(position_of(id_of("gus")).x > 59, has_ended);
        pause(host, false);
        update_until([&] { return !host.outcomes.empty(); });
        pause(host, true);
        ASSERT_EQ(host.outcomes.size(), 1U);
        EXPECT_EQ(host.outcomes[0].request(), request);
        EXPECT_EQ(host.outcomes[0].entity(), id_of("gus"));
        EXPECT_EQ(host.outcomes[0].result(), v1::RESULT_DONE);
    }
}

TEST_F(Saving, OnlyTheLatestKeysAreKept) {
    options.gateway.limits.keys = 2;
    std::vector<uint64_t> made;
    for (const char* key : {"a", "b", "c"}) {
        made.push_back(spawn(connect_host(), "box", key).spawned());
        stop_server();
    }
    options.gateway.limits.keys = 100;
    Guest& host = connect_host();
    EXPECT_EQ(spawn(host, "box", "b").spawned(), made[1]);
    EXPECT_NE(spawn(host, "box", "a").spawned(), made[0]);
}

TEST_F(Saving, APlayerComesBackToTheSameAvatarAndHostsHearOnlyOfWhoDoesNot) {
    options.linger_s = 3600;
    Guest& first_host = connect_host();
    subscribe(first_host, 1);
    connect({.name = "ann"});
    connect({.name = "bob"});
    const uint64_t avatar = id_of("ann");
    apply_effect(first_host, "target.life = 42", avatar);
    update_until([&] { return first_host.notices.size() == 2; });
    stop_server();

    options.linger_s = 60;
    connect({.name = "ann"});
    EXPECT_EQ(id_of("ann"), avatar);
    EXPECT_EQ(scene().stats(scene().slot_of(EntityId{avatar}))[0], 42);
    EXPECT_EQ(heroes(), 2U);
    while (heroes() > 1) server().update();
    Guest& host = connect_host();
    subscribe(host, 1);
    update_until([&] { return host.notices.size() >= 3; });
    EXPECT_THAT(heard_by(host), ElementsAre("1+ann", "2+bob", "3-bob"));
}

TEST_F(Saving, OnlyTheGuestsWhoLeftLongestAgoAreForgottenAndNobodyWithANameOrInTheWorld) {
    options.linger_s = 0;
    options.gateway.limits.guests = 2;
    visit({.name = "ann"});
    const std::string regular = visit();
    visit();
    visit({.name = regular});
    server().stop();
    stop_server();

    const std::string third = visit();
    EXPECT_EQ(known_players(), (std::set<std::string>{"ann", regular, third}));
    connect({.name = regular});
    const std::string fourth = visit();
    const std::string fifth = visit();
    EXPECT_EQ(known_players(), (std::set<std::string>{"ann", regular, fourth, fifth}));
    EXPECT_EQ(server().simulation().state().world.player_names.size(), 4U);
}

TEST_F(Saving, APlayerWithATokenIsNeverTakenForAGuest) {
    options.linger_s = 0;
    options.gateway.limits.guests = 1;
    options.gateway.secret = "the server's secret";
    const std::set<std::string> names = {"guest-0000000a", "guest-0000000b"};
    const auto expiry = std::chrono::system_clock::now() + std::chrono::hours(1);
    for (const std::string& name : names)
        visit({.token = net::mint_token({name, "player"}, expiry, *options.gateway.secret)});
    EXPECT_EQ(known_players(), names);
}

TEST_F(Saving, APauseSurvivesARestart) {
    pause(connect_host(), true);
    const Tick paused_at = scene().tick;
    server().stop();
    stop_server();
    Guest& host = connect_host();
    EXPECT_EQ(scene().tick, paused_at);
    pause(host, false);
    EXPECT_GT(scene().tick, paused_at);
}

TEST(SendQueue, AnOutcomeWaitsBehindTheAnswerThatIsHeld) {
    SendQueue send_queue({}, std::make_shared<net::Backlog>(0), 1000);
    v1::ServerMessage answer;
    v1::ServerMessage outcome;
    answer.mutable_response()->set_message("first");
    outcome.mutable_disconnect()->set_message("second");
    send_queue.hold(7, answer);
    send_queue.send_in_turn(outcome);
    send_queue.release(6);
    EXPECT_FALSE(send_queue.take());
    send_queue.release(7);
    const std::string frames = send_queue.take().value().frames;
    EXPECT_THAT(frames.substr(frames.find("first")), HasSubstr("second"));
}

class SavingFails : public Saving, public testing::WithParamInterface<int> {};

TEST_P(SavingFails, TheShardIsUnreadyRefusesChangesAndShowsNothingUnsafeUntilTheDiskIsMended) {
    Guest& host = connect_host();
    subscribe(host, 1);
    const uint64_t safe = spawn(host, "box", "safe").spawned();
    pause(host, true);  // From here on nothing is written until the next call, so that one is taken.

    store::FaultyDisk::fail_with(GetParam());
    v1::Request request;
    fill_spawn(request, "box", "in doubt");
    std::optional<v1::Response> in_doubt;
    host.call(request, [&](const v1::Response* response) { in_doubt = *response; });
    update_until([&] { return !is_ready(); });
    EXPECT_THAT(get("/healthz"), StartsWith("HTTP/1.1 200"));
    EXPECT_EQ(spawn(host, "box", "refused").refusal(), v1::REFUSAL_UNAVAILABLE);
    EXPECT_EQ(spawn(host, "box", "safe").spawned(), safe);
    EXPECT_EQ(pause(host, false).refusal(), accepted);
    connect({.name = "ann"});
    update_until([&] { return get("/metrics").find("hearsay_store_failing 1") != std::string::npos; });
    EXPECT_EQ(subscribe(host, 0).next_sequence(), 1U);
    EXPECT_FALSE(in_doubt);
    EXPECT_THAT(host.notices, IsEmpty());

    store::FaultyDisk::mend();
    update_until([&] { return in_doubt && !host.notices.empty() && is_ready(); });
    EXPECT_EQ(spawn(host, "box", "refused").refusal(), accepted);
    stop_server();
    EXPECT_EQ(boxes(), 6U);
    EXPECT_NE(scene().slot_of(EntityId{in_doubt->spawned()}), no_slot);
}

INSTANTIATE_TEST_SUITE_P(FullOrBroken, SavingFails, testing::Values(ENOSPC, EIO));

TEST_F(Saving, TheWorldStandsStillWhenTooMuchWaitsForTheDisk) {
    options.store.max_unsaved_bytes = 10'000;
    Guest& host = connect_host();
    store::FaultyDisk::fail_with(ENOSPC);
    for (int player = 0; player < 30; ++player) connect({.name = std::string(60, 'a') + std::to_string(player)});
    update_until([&] { return get("/metrics").find("hearsay_store_holding_world 1") != std::string::npos; });
    const Tick held_at = scene().tick;
    update_for(host);
    EXPECT_EQ(scene().tick, held_at);
    store::FaultyDisk::mend();
    update_until([&] { return scene().tick > held_at; });
}

}  // namespace
}  // namespace hearsay::shard
