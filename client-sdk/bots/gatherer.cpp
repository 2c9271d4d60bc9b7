#include "bots/gatherer.hpp"

#include <cmath>
#include <stdexcept>

#include "hearsay/v1/wire.pb.h"

namespace hearsay::bots {

Gatherer::Gatherer(client::Loop& loop, client::Options options) : host_(loop, std::move(options)) {
    host_.on.disconnect = [this](const client::Disconnection& why) {
        if (!host_.welcome()) failure_ = "it takes a host's login: " + why.message;
    };
}

void Gatherer::keep(const client::Client& bot, const std::vector<float>& place) {
    constexpr float radius_m = 30;
    constexpr int max_teleports = 40;
    if (!failure_.empty()) throw std::runtime_error("cannot gather the bots: " + failure_);
    const std::optional<client::Vec3> here = bot.own_place();
    if (!here || !bot.is_connected() || bot.avatar() == nullptr) return;
    const uint64_t avatar = bot.avatar()->id;
    if (std::hypot(here->x - place[0], here->y - place[1]) <= radius_m) {
        trips_.erase(avatar);
        return;
    }
    Trip& trip = trips_[avatar];
    if (std::exchange(trip.awaits_answer, true)) return;

    std::string point;
    for (const float metres : place) point += (point.empty() ? "" : ", ") + std::to_string(metres);
    if (++trip.teleports > max_teleports) failure_ = "there is no floor near " + point;
    v1::Request request;
    request.mutable_apply_effects()->set_target(avatar);
    request.mutable_apply_effects()->add_effects("teleport(target, " + point + ")");
    host_.call(request, [this, avatar](const v1::Response* response) {
        if (const auto found = trips_.find(avatar); found != trips_.end()) found->second.awaits_answer = false;
        if (response != nullptr && response->refusal() == v1::REFUSAL_INVALID) failure_ = response->message();
    });
}

}  // namespace hearsay::bots
