#pragma once

#include <cmath>
#include <deque>
#include <optional>

#include "hearsay/client/tile_map.hpp"
#include "hearsay/v1/update.pb.h"

namespace hearsay::client {

/// The avatar's place as the server last gave it, and the inputs that the server has yet to apply.
class Predictor {
public:
    /// Returns its number.
    uint32_t add_input(float x, float y) {
        constexpr size_t max_remembered = 256;
        if (pending_.size() == max_remembered) pending_.pop_front();
        pending_.push_back({++last_sent_, x, y});
        return last_sent_;
    }

    void take(const v1::Update& update, bool has_avatar) {
        if (update.has_last_input()) last_applied_ = update.last_input();
        while (!pending_.empty() && pending_.front().number <= last_applied_) pending_.pop_front();
        if (update.has_own_place()) place_ = {update.own_place().x(), update.own_place().y(), update.own_place().z()};
        if (!has_avatar) place_.reset();
        if (update.has_own_gait()) gait_ = update.own_gait();
    }

    uint32_t last_applied() const { return last_applied_; }
    std::optional<Vec3> place() const { return place_; }

    Vec3 predict(const TileMap& map, const Obstacles& obstacles, uint32_t tick_rate) const {
        Vec3 place = *place_;
        const float step_m = gait_.speed() / static_cast<float>(tick_rate);
        for (const auto [number, x, y] : pending_) {
            const float size = std::sqrt(x * x + y * y);
            const float cut = size > 1 ? 1 / size : 1;
            place = map.step(place, x * cut * step_m, y * cut * step_m, gait_, obstacles);
        }
        return place;
    }

private:
    struct Input {
        uint32_t number;
        float x, y;
    };

    std::deque<Input> pending_;
    uint32_t last_sent_ = 0, last_applied_ = 0;
    std::optional<Vec3> place_;
    v1::Gait gait_;
};

}  // namespace hearsay::client
