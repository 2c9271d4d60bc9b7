#include "hearsay/client/view.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include "hearsay/v1/welcome.pb.h"
#include "segment.hpp"

namespace hearsay::client {
namespace {

Vec3 place_along(const Entity::Segment& segment, double tick, double units_per_metre) {
    const auto along = [&](size_t axis) {
        const double ticks = tick - static_cast<double>(segment.since);
        return static_cast<float>((segment.place[axis] + segment.velocity[axis] * ticks) / units_per_metre);
    };
    return {along(0), along(1), along(2)};
}

uint32_t hash_of(const Entity& entity, int64_t tick) {
    uint32_t hash = 2166136261;
    const auto add = [&](auto... words) { ((hash = (hash ^ static_cast<uint32_t>(words)) * 16777619U), ...); };
    const auto add_gauge = [&](const Entity::Gauge& gauge) {
        add(gauge.index, std::bit_cast<uint32_t>(static_cast<float>(gauge.value)),
            std::bit_cast<uint32_t>(static_cast<float>(gauge.per_second)));
    };
    const auto [place, velocity, since] = moved_on(entity.segment, tick);
    add(entity.id, entity.id >> 32U, entity.kind, place[0], place[1], place[2], velocity[0], velocity[1], velocity[2]);
    add(entity.facing[0], entity.facing[1], entity.action, entity.target, entity.holds);
    std::ranges::for_each(entity.stats, add_gauge);
    if (entity.task) add_gauge(*entity.task);
    return hash;
}

}  // namespace

std::vector<const Entity*> View::entities() const {
    std::vector<const Entity*> present;
    present.reserve(size());
    for (const Entity& entity : entities_)
        if (entity.id != 0) present.push_back(&entity);
    return present;
}

const Entity* View::find(uint64_t id) const {
    const auto found = handles_.find(id);
    return found == handles_.end() ? nullptr : &entities_[found->second];
}

const std::string& View::kind(const Entity& entity) const { return kind_info(entity).name(); }

const v1::Kind& View::kind_info(const Entity& entity) const { return welcome_->kinds(static_cast<int>(entity.kind)); }

const std::string& View::action(const Entity& entity) const {
    return welcome_->actions(static_cast<int>(entity.action)).name();
}

Vec3 View::place_at(const Entity& entity, double tick) const {
    constexpr float teleport_m = 2;
    const Vec3 on_new = place_along(entity.segment, tick, welcome_->units_per_metre());
    const auto start = static_cast<double>(entity.segment.since);
    if (tick >= start) return on_new;

    // In the tick before a segment starts, go from where the old one had got to, to where the new one begins.
    const Vec3 on_old = place_along(entity.previous_segment, tick, welcome_->units_per_metre());
    const Vec3 expected = place_along(entity.previous_segment, start, welcome_->units_per_metre());
    const Vec3 actual = place_along(entity.segment, start, welcome_->units_per_metre());
    if (std::hypot(actual.x - expected.x, actual.y - expected.y, actual.z - expected.z) > teleport_m) return on_old;
    const auto share = static_cast<float>(std::max(0.0, 1 - (start - tick)));
    return {on_old.x + (actual.x - expected.x) * share, on_old.y + (actual.y - expected.y) * share,
            on_old.z + (actual.z - expected.z) * share};
}

Vec3 View::velocity(const Entity& entity) const {
    return place_along({{}, entity.segment.velocity}, welcome_->tick_rate(), welcome_->units_per_metre());
}

float View::facing_degrees(const Entity& entity) {
    const auto degrees = static_cast<float>(std::atan2(entity.facing[1], entity.facing[0]) * 180 / std::numbers::pi);
    return degrees < 0 ? degrees + 360 : degrees;
}

double View::extrapolate(const Entity::Gauge& gauge) const {
    return gauge.value + gauge.per_second * static_cast<double>(tick_ - gauge.since) / welcome_->tick_rate();
}

std::optional<float> View::stat(const Entity& entity, std::string_view name) const {
    const std::optional<double> value = exact_stat(entity, name);
    return value ? std::optional(static_cast<float>(*value)) : std::nullopt;
}

std::optional<double> View::exact_stat(const Entity& entity, std::string_view name) const {
    for (const Entity::Gauge& gauge : entity.stats) {
        const v1::Stat& stat = welcome_->stats(static_cast<int>(gauge.index));
        if (stat.name() != name) continue;
        double value = extrapolate(gauge);
        if (stat.has_min()) value = std::max(value, stat.has_exact_min() ? stat.exact_min() : stat.min());
        if (stat.has_max()) value = std::min(value, stat.has_exact_max() ? stat.exact_max() : stat.max());
        return value;
    }
    return std::nullopt;
}

std::string_view View::task(const Entity& entity) const {
    return entity.task ? welcome_->tasks(static_cast<int>(entity.task->index)) : std::string_view();
}

float View::link_progress(const Entity& entity, double tick) const {
    if (!entity.link) return 0;
    const Entity::Gauge& gauge = entity.link->progress;
    const double seconds = (tick - static_cast<double>(gauge.since)) / welcome_->tick_rate();
    return static_cast<float>(std::clamp(gauge.value + gauge.per_second * seconds, 0.0, 1.0));
}

float View::progress(const Entity& entity) const {
    return entity.task ? std::clamp(static_cast<float>(extrapolate(*entity.task)), 0.F, 1.F) : 0;
}

uint32_t View::checksum() const {
    uint32_t sum = 0;
    for (const Entity& entity : entities_)
        if (entity.id != 0) sum += hash_of(entity, tick_);
    return sum;
}

}  // namespace hearsay::client
