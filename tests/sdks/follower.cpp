// The C++ SDK's part in conformance_test.py, which describes the orders.
#include <poll.h>

#include <hearsay/client.hpp>
#include <iostream>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

namespace {

using namespace hearsay::client;
using Json = nlohmann::json;

uint64_t id_of(const Entity* entity) { return entity != nullptr ? entity->id : 0; }
Json numbers(Vec3 position) { return {position.x, position.y, position.z}; }

class Follower {
public:
    explicit Follower(Options options) : client_(loop_, std::move(options)) {
        client_.on.enter = [this](const Entity& entity) { announced_.insert(entity.id); };
        client_.on.leave = [this](const Entity& entity, auto) { announced_.erase(entity.id); };
        client_.on.event = [this](const Event& event) {
            events_.push_back({client_.view().tick(), event.action, id_of(event.actor), id_of(event.target),
                               event.aim.value_or(Vec3{}).x});
        };
        client_.on.notice = [this](const hearsay::v1::Notice& notice) {
            Json emitted = Json::array();
            for (const auto& value : notice.emitted().values())
                if (value.has_number()) emitted.push_back(value.exact_number());
            notices_.push_back({notice.sequence(), notice.emitted().name(), emitted});
        };
        client_.on.intent = [this](const hearsay::v1::Intent& intent) { judge(intent.id()); };
        client_.on.checksum = [this](bool matches) { matches_ = matches; };
    }

    void run() {
        await_view();
        for (std::string line; await_order(), std::getline(std::cin, line);) {
            std::istringstream words(line);
            std::string order;
            std::array<float, 4> given{};
            words >> order >> given[0] >> given[1] >> given[2] >> given[3];
            std::cout << obey(order, given) << '\n' << std::flush;
        }
    }

private:
    void await_order() {
        pollfd input{.fd = 0, .events = POLLIN, .revents = 0};
        while (poll(&input, 1, 5) == 0) loop_.poll();
    }

    /// The first update of a connection comes before the answer to a second call.
    void await_view() {
        hearsay::v1::Request ping;
        ping.mutable_ping();
        for (int answers = 0; answers < 2; ++answers) {
            bool is_answered = false;
            client_.call(ping, [&](const auto*) { is_answered = true; });
            loop_.run_until([&] { return is_answered; });
        }
    }

    void judge(uint64_t intent) {
        hearsay::v1::Request request;
        request.mutable_answer_intent()->set_intent(intent);
        request.mutable_answer_intent()->set_success(true);
        client_.call(request, [this, intent](const hearsay::v1::Response* response) {
            if (response != nullptr && response->refusal() == hearsay::v1::REFUSAL_UNSPECIFIED)
                judged_.push_back(intent);
        });
    }

    Json obey(const std::string& order, const std::array<float, 4>& given) {
        if (order == "walk") return walk(given[0], given[1], static_cast<int>(given[2]));
        if (order == "report") return report(static_cast<int64_t>(given[0]));
        if (order == "grow") return grow(static_cast<uint64_t>(given[0]));
        if (order == "watch") client_.watch({given[0], given[1], 0}, {given[2], given[3], 0});
        if (order == "drop") client_.drop();
        hearsay::v1::Request request;
        if (order == "subscribe") request.mutable_subscribe()->set_from_sequence(1);
        if (order == "judge") request.mutable_watch_intents()->set_stop(given[0] == 0);
        if (request.call_case() != hearsay::v1::Request::CALL_NOT_SET) client_.call(request);
        await_view();
        return nullptr;
    }

    Json grow(uint64_t id) {
        constexpr double size = 9'007'199'254'740'991;
        hearsay::v1::Request change, find;
        change.mutable_set_stats()->set_entity(id);
        hearsay::v1::NamedValue& stat = *change.mutable_set_stats()->add_stats();
        stat.set_name("size");
        stat.set_value(static_cast<float>(size));
        stat.set_exact_value(size);
        client_.call(change);
        find.mutable_find()->set_entity(std::to_string(id));
        std::optional<double> found;
        client_.call(find, [&](const hearsay::v1::Response* response) {
            found = response == nullptr ? 0 : response->found().stats(0).exact_value();
        });
        loop_.run_until([&] { return found.has_value(); });
        return *found;
    }

    Json walk(float x, float y, int steps) {
        uint32_t last = 0;
        for (int step = 0; step < steps; ++step) last = client_.steer(x, y);
        const Vec3 predicted = client_.predicted_place().value_or(Vec3{});
        loop_.run_until([&] { return client_.last_input() == last; });
        return numbers(predicted);
    }

    Json report(int64_t tick) {
        loop_.run_until([&] { return client_.view().tick() == tick; });
        matches_.reset();
        client_.verify();
        loop_.run_until([&] { return matches_.has_value(); });
        const auto blocked = client_.view().blocked_tiles();
        Json entities = Json::array();
        for (const Entity* entity : client_.view().entities()) entities.push_back(described(*entity));
        return {{"matches", matches_ == true}, {"announced", announced_},
                {"notices", notices_},         {"events", events_},
                {"judged", judged_},           {"blocked", std::vector(blocked.begin(), blocked.end())},
                {"entities", entities}};
    }

    Json described(const Entity& entity) const {
        const View& view = client_.view();
        Json stats = Json::object();
        for (const auto& stat : client_.welcome()->stats())
            if (const auto value = view.exact_stat(entity, stat.name())) stats[stat.name()] = *value;
        return {{"id", entity.id},
                {"kind", view.kind(entity)},
                {"client", view.kind_info(entity).client()},
                {"name", entity.name},
                {"aim", entity.aim ? Json(numbers(*entity.aim)) : Json()},
                {"traversal", entity.link ? entity.link->type : ""},
                {"owner", entity.owner},
                {"attached_to", entity.attached_to},
                {"place", numbers(view.place(entity))},
                {"velocity", numbers(view.velocity(entity))},
                {"facing", View::facing_degrees(entity)},
                {"action", view.action(entity)},
                {"target", id_of(view.target(entity))},
                {"held", id_of(view.held(entity))},
                {"stats", stats},
                {"task", view.task(entity)},
                {"progress", view.progress(entity)}};
    }

    Loop loop_;
    Client client_;
    std::set<uint64_t> announced_;
    std::vector<uint64_t> judged_;
    Json notices_ = Json::array(), events_ = Json::array();
    std::optional<bool> matches_;
};

}  // namespace

int main(int count, char** arguments) try {
    if (count != 4) return 2;
    Options options;
    options.address = arguments[1];
    options.websocket = options.address.starts_with("ws://");
    if (options.websocket) options.address = options.address.substr(5, options.address.rfind('/') - 5);
    options.role = std::string_view(arguments[2]) == "host" ? Role::host : Role::player;
    options.name = arguments[3];
    options.timeout_s = 60;
    Follower(options).run();
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
