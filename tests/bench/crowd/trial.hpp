// The maps, bodies and goals of the crowd benchmark, and the measures taken of each program that walks them.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "core/math/random.hpp"
#include "space/spatial_grid.hpp"

namespace hearsay::crowd_bench {

constexpr float radius_m = 0.3F, speed = 3, tick_s = 0.05F;

struct Trip {
    Vec2 start, goal;
};

struct Trial {
    std::string name;
    std::vector<std::string> rows;  ///< Tiles of a metre: `.` is floor and `#` is wall.
    std::vector<Trip> trips;
    int ticks = 0;

    int width() const { return static_cast<int>(rows.front().size()); }
    int height() const { return static_cast<int>(rows.size()); }
};

/// `count` points in the box, in a random order and no two within a metre.
inline std::vector<Vec2> scattered(const Aabb2& box, size_t count, RandomKey key) {
    constexpr float pitch_m = 1.5F;
    const auto columns = static_cast<int>((box.high.x - box.low.x) / pitch_m);
    const auto rows = static_cast<int>((box.high.y - box.low.y) / pitch_m);
    std::vector<Vec2> points;
    for (int row = 0; row < rows; ++row)
        for (int column = 0; column < columns; ++column)
            points.push_back(box.low + Vec2{static_cast<float>(column), static_cast<float>(row)} * pitch_m +
                             Vec2{key.with(row, column, 0).unit(), key.with(row, column, 1).unit()} * (pitch_m - 1));
    for (size_t at = 0; at < count; ++at)
        std::swap(points.at(at), points[at + key.with(at).bits() % (points.size() - at)]);
    points.resize(count);
    return points;
}

/// A square with 9 square metres for each walker. The goals are as scattered as the starts, and about 30 m from them.
inline Trial open_ground(size_t walkers, RandomKey key) {
    constexpr float trip_m = 30;
    const float side_m = std::max(std::ceil(3 * std::sqrt(static_cast<float>(walkers))), 2 * trip_m);
    const auto side = static_cast<size_t>(side_m);
    Trial trial{"open ground", std::vector(side, std::string(side, '.')), {}, 400};
    const Aabb2 box{{1, 1}, {side_m - 1, side_m - 1}};
    std::vector<Vec2> goals = scattered(box, 2 * walkers, key.with(1));
    for (const Vec2 start : scattered(box, walkers, key.with(0))) {
        const auto goal =
            std::ranges::find_if(goals, [&](Vec2 at) { return std::abs(distance(at, start) - trip_m) < 5; });
        trial.trips.push_back({start, *goal});
        goals.erase(goal);
    }
    return trial;
}

/// A wall with a gate 2 m wide for each 200 walkers, who cross it from both sides.
inline Trial gates(size_t walkers, RandomKey key) {
    constexpr size_t each_side = 100;
    Trial trial{"gates", {}, {}, 1200};
    for (size_t gate = 0; gate < std::max<size_t>(walkers / (2 * each_side), 1); ++gate) {
        const auto top = static_cast<float>(trial.rows.size());
        for (int row = 0; row < 30; ++row)
            trial.rows.push_back(std::string(30, '.') + (row == 14 || row == 15 ? '.' : '#') + std::string(30, '.'));
        const auto places = [&](int side, int purpose) {
            const float left = side == 0 ? 3 : 39;
            return scattered({{left, top + 3}, {left + 19, top + 27}}, each_side, key.with(gate, side, purpose));
        };
        for (const int side : {0, 1}) {
            const std::vector<Vec2> starts = places(side, 0);
            const std::vector<Vec2> goals = places(1 - side, 1);
            for (size_t at = 0; at < each_side; ++at) trial.trips.push_back({starts[at], goals[at]});
        }
    }
    return trial;
}

/// Counts what a player would notice, from the positions after each tick.
class Measures {
public:
    explicit Measures(const Trial& trial) : trial_(trial), steps_(trial.trips.size()) {
        for (const Trip& trip : trial.trips) positions_.push_back(trip.start);
    }

    void add_tick(const std::vector<Vec2>& positions) {
        constexpr float visible_step_m = 0.02F;
        constexpr float arrived_m = 1;
        std::vector<SpatialGrid::Entry> entries;
        arrivals = 0;
        for (Slot at = 0; at < positions.size(); ++at) {
            Vec2 step = positions[at] - positions_[at];
            if (length(step) <= visible_step_m) step = {};
            reversals += dot(step, steps_[at]) < 0 ? 1 : 0;
            arrivals += distance(positions[at], trial_.trips[at].goal) < arrived_m ? 1 : 0;
            steps_[at] = step;
            entries.push_back({positions[at], at});
        }
        positions_ = positions;
        grid_.rebuild(Vec2{static_cast<float>(trial_.width()), static_cast<float>(trial_.height())}, entries);
        for (const SpatialGrid::Entry& entry : entries)
            grid_.for_each_near(entry.position, radius_m,
                                [&](Slot other, Vec2 /*position*/) { overlaps += other < entry.slot ? 1 : 0; });
    }

    double seconds = 0;
    int overlaps = 0;   ///< Pairs that are over half inside each other, summed over ticks.
    int reversals = 0;  ///< Steps that go against the one before.
    int arrivals = 0;   ///< Those at their goals now.

private:
    const Trial& trial_;
    std::vector<Vec2> positions_, steps_;
    SpatialGrid grid_;
};

}  // namespace hearsay::crowd_bench
