#include "shard/sessions/burst_limiter.hpp"

#include "served.hpp"

namespace hearsay::shard {
namespace {

constexpr net::ConnectionId busy_host{1}, other_host{2};

void add_spawns(std::vector<net::InboundEvent>& events, net::ConnectionId from, size_t count) {
    const auto request = std::make_shared<v1::Request>();
    request->mutable_spawn()->set_kind("box");
    events.insert(events.end(), count, {from, net::InboundEvent::RequestReceived{request}});
}

size_t count_from(const std::vector<net::InboundEvent>& events, net::ConnectionId from) {
    return std::ranges::count(events, from, &net::InboundEvent::from);
}

TEST(SpawnBursts, HoldUpOnlyTheirOwnConnectionAndShareEachTickWithOthers) {
    BurstLimiter limiter(1'000'000);
    std::vector<net::InboundEvent> events;
    add_spawns(events, busy_host, 5000);
    events.push_back({other_host, net::InboundEvent::MoveInput{}});
    add_spawns(events, other_host, 3);
    EXPECT_EQ(count_from(limiter.admit(events), other_host), 1);
    EXPECT_EQ(count_from(limiter.admit({}), other_host), 3);
}

TEST(SpawnBursts, PastTheLimitOnQueuedBytesGoThroughAtOnce) {
    BurstLimiter limiter(1000);
    std::vector<net::InboundEvent> events;
    add_spawns(events, busy_host, 5000);
    const size_t first = limiter.admit(events).size();
    EXPECT_GT(first + limiter.admit({}).size(), 4900);
}

using HostsBursts = Served;

TEST_F(HostsBursts, AreSpreadOverTicksAndAnsweredInOrder) {
    constexpr size_t count = 5000;
    Guest& host = connect({.role = Role::host});
    std::vector<uint64_t> spawned;
    v1::Request request;
    fill_spawn(request, "box");
    for (size_t call = 0; call < count; ++call)
        host.call(request, [&](const v1::Response* response) { spawned.push_back(response->spawned()); });
    std::optional<size_t> answered_before_status;
    request.mutable_get_status();
    host.call(request, [&](const v1::Response* /*response*/) { answered_before_status = spawned.size(); });
    loop.run_until([] { return false; }, 0.3);  // Lets the burst pile up, which no outcome depends on.

    size_t entities = scene().slots.size();
    update_until([&] {
        const size_t before = std::exchange(entities, scene().slots.size());
        EXPECT_LE(entities - before, BurstLimiter::calls_per_tick);
        return answered_before_status.has_value();
    });
    EXPECT_EQ(answered_before_status, count);
    EXPECT_TRUE(std::ranges::is_sorted(spawned));
    for (const uint64_t id : spawned) EXPECT_NE(scene().slot_of(EntityId{id}), no_slot);
}

}  // namespace
}  // namespace hearsay::shard
