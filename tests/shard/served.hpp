#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <spdlog/spdlog.h>
#include <atomic>
#include <deque>
#include <mutex>

#include "hearsay/client.hpp"
#include "raw_socket.hpp"
#include "shard/shard.hpp"

namespace hearsay::shard {

using client::Role;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

/// Avatars start at [4.5, 1.5], with a wall between them and the chest.
constexpr const char* yard = R"(format: 1
map:
  rows: |
    .....#..........................................................
    .....#..........................................................
    .....#..........................................................
    ................................................................
    ................................................................
stats: {life: {min: 0, visible: true}, gold: {}}
concepts: {bully: {half_life: forever}}
actions:
  hit: {range: 3, cooldown: 1h, effects: [target.life -= 10]}
  smite: {range: 3, effects: [target.life = 0]}
behaviors:
  keep_watch:
    glare: {do: sleep, if: remembers(bully), weight: 2}
    stand: {do: idle}
kinds:
  hero: {speed: 3.3, stats: {life: 100, gold: 12345}, dies_when: me.life <= 0}
  box: {stats: {life: 50, gold: 12345}}
  guard:
    speed: 4
    stats: {life: 80}
    sight: {range: 10, angle: 360}
    synthesis: {hit: [{remember: bully}]}
    behavior: keep_watch
spawn:
  - {kind: box, name: barrel, at: [3.5, 0.5]}
  - {kind: box, name: chest, at: [6.5, 1.5]}
  - {kind: box, name: far_box, at: [60.5, 1.5]}
  - {kind: guard, name: gus, at: [1.5, 4.5]}
players: {kind: hero, at: [4.5, 1.5], can: [hit], respawn: 1s}
)";

inline std::string replaced(std::string text, const std::string& old_text, const std::string& new_text) {
    return text.replace(text.find(old_text), old_text.size(), new_text);
}

/// The SDK's client, with a record of what it has heard.
struct Guest : client::Client {
    Guest(client::Loop& loop, client::Options options) : Client(loop, std::move(options)) {
        on.welcome = [this](const v1::Welcome&) { ++welcomes; };
        on.update = [this] { ++updates; };
        on.checksum = [this](bool matches) { checksums.push_back(matches); };
        on.outcome = [this](const v1::Outcome& outcome) { outcomes.push_back(outcome); };
        on.notice = [this](const v1::Notice& notice) { notices.push_back(notice); };
        on.mind = [this](const v1::MindPicture& picture) { pictures.push_back(picture); };
        on.disconnect = [this](const client::Disconnection& why) { disconnection = why; };
    }

    int welcomes = 0, updates = 0;
    std::vector<bool> checksums;
    std::vector<v1::Outcome> outcomes;
    std::vector<v1::Notice> notices;
    std::vector<v1::MindPicture> pictures;
    std::optional<client::Disconnection> disconnection;
};

/// A shard on real loopback sockets, which beats only when the test says so and whose deadlines go by a fake clock.
class Served : public testing::Test {
public:
    ~Served() override {
        guests_.clear();
        server_.reset();
    }

protected:
    Served() {
        spdlog::set_level(spdlog::level::off);
        options.world_path = "yard.yaml";
        options.open_files = [this] {
            const std::scoped_lock lock(world_mutex_);
            return Files(FileContents{{"yard.yaml", world_}});
        };
        options.gateway.listen = options.gateway.http = "127.0.0.1:0";
        options.gateway.now = [this] { return net::Instant() + std::chrono::seconds(clock_s); };
        options.gateway.limits.commands_per_second = 1'000'000;
    }

    /// Starts it on first use, with `options` as they are then.
    Shard& server() { return server_ ? *server_ : server_.emplace(options); }
    void stop_server() { server_.reset(); }
    const Scene& scene() { return server().simulation().scene(); }
    uint64_t id_of(const std::string& name) { return raw(server().simulation().find(name)); }
    Position position_of(uint64_t id) { return scene().bodies.at(scene().slot_of(EntityId{id})).position; }
    uint64_t heroes() { return server().simulation().gauges().population["hero"]; }

    void write_world(std::string text) {
        const std::scoped_lock lock(world_mutex_);
        world_ = std::move(text);
    }

    /// Runs the clients, but not the shard.
    void wait_for(const std::function<bool()>& condition, const std::function<void()>& prefetch_hook = {}) {
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
        while (!loop.run_until(condition, 0.002)) {
            if (std::chrono::steady_clock::now() > deadline) throw std::runtime_error("waited in vain");
            if (prefetch_hook) prefetch_hook();
        }
    }

    void update_until(const std::function<bool()>& condition) {
        wait_for(condition, [&] { server().update(); });
    }

    /// One beat, and that beat's update. More, if the test has beaten so fast that the guest counts as behind.
    void update_for(Guest& guest) {
        const int before = guest.updates;
        const auto is_current = [&] { return guest.updates > before && guest.view().tick() == scene().tick; };
        const auto update_and_listen = [&] {
            server().update();
            loop.run_until(is_current, 5);
        };
        update_and_listen();
        wait_for(is_current, update_and_listen);
    }

    /// Returns once it has its first picture, or has been turned away.
    Guest& connect(client::Options given, bool reconnect = false) {
        given.address = given.websocket ? server().http_address() : server().tcp_address();
        given.reconnect = reconnect;
        given.timeout_s = 120;
        Guest& guest = guests_.emplace_back(loop, given);
        update_until([&] { return guest.updates > 0 || guest.is_closed(); });
        return guest;
    }

    /// `fill` fills in the request.
    v1::Response call(Guest& guest, const std::function<void(v1::Request&)>& fill) {
        v1::Request request;
        fill(request);
        std::optional<v1::Response> answer;
        guest.call(request, [&](const v1::Response* response) {
            if (response != nullptr) answer = *response;
        });
        update_until([&] { return answer || guest.is_closed(); });
        return answer.value();
    }

    v1::Response act(Guest& guest, const std::string& action, uint64_t target) {
        return call(guest, [&](v1::Request& request) {
            request.mutable_act()->set_action(action);
            request.mutable_act()->set_target(target);
        });
    }

    v1::Response apply_effect(Guest& host, const std::string& effect, uint64_t target = 0) {
        return call(host, [&](v1::Request& request) {
            request.mutable_apply_effects()->add_effects(effect);
            request.mutable_apply_effects()->set_target(target);
        });
    }

    static void fill_spawn(v1::Request& request, const std::string& kind, const std::string& key = "") {
        request.set_key(key);
        request.mutable_spawn()->set_kind(kind);
        request.mutable_spawn()->mutable_at()->set_x(2.5);
        request.mutable_spawn()->mutable_at()->set_y(3.5);
    }

    v1::Response spawn(Guest& host, const std::string& kind, const std::string& key = "") {
        return call(host, [&](v1::Request& request) { fill_spawn(request, kind, key); });
    }

    v1::Response subscribe(Guest& host, uint64_t from) {
        return call(host, [&](v1::Request& request) { request.mutable_subscribe()->set_from_sequence(from); });
    }

    static std::vector<std::string> heard_by(const Guest& host) {
        std::vector<std::string> heard;
        heard.reserve(host.notices.size());
        for (const v1::Notice& notice : host.notices)
            heard.push_back(std::to_string(notice.sequence()) +
                            (notice.has_joined() ? "+" + notice.joined().player() : "-" + notice.left().player()));
        return heard;
    }

    std::string get(const std::string& path, const std::string& host = "localhost") {
        RawSocket socket(server().http_address());
        socket.write("GET " + path + " HTTP/1.1\r\nHost: " + host + "\r\n\r\n");
        wait_for([&] { return socket.has_ended(); });
        return socket.received;
    }

    bool view_matches(Guest& guest) {
        guest.checksums.clear();
        guest.verify();
        update_until([&] { return !guest.checksums.empty(); });
        return guest.checksums.front();
    }

    void expect_disconnect(Guest& guest, v1::DisconnectReason reason, const std::string& words) {
        update_until([&] { return guest.disconnection.has_value(); });
        EXPECT_EQ(guest.disconnection->reason, reason);
        EXPECT_THAT(guest.disconnection->message, HasSubstr(words));
    }

    ShardOptions options;
    std::atomic<int> clock_s = 0;
    client::Loop loop;

private:
    std::mutex world_mutex_;
    std::string world_ = yard;
    std::optional<Shard> server_;
    std::deque<Guest> guests_;
};

constexpr v1::Refusal accepted = v1::REFUSAL_UNSPECIFIED;

}  // namespace hearsay::shard
