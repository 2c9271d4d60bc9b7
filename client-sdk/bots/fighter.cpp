#include "bots/fighter.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "hearsay/v1/wire.pb.h"

namespace hearsay::bots {
namespace {

constexpr float rethink_s = 0.25F;

float distance_between(client::Vec3 a, client::Vec3 b) { return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z); }

bool answers_to(const v1::Kind& kind, const std::string& name) {
    return kind.name() == name || std::ranges::count(kind.tags(), name) > 0;
}

bool is_weapon(const v1::Action& action, const FightOrders& orders) {
    return action.players_can() && (orders.actions.empty() || std::ranges::count(orders.actions, action.name()) > 0);
}

int64_t tick_after(const client::Client& client, float time_s) {
    return client.view().tick() + std::lround(time_s * static_cast<float>(client.welcome()->tick_rate())) + 1;
}

}  // namespace

void check_orders(const FightOrders& orders, const v1::Welcome& welcome) {
    for (const std::string& foe : orders.foes)
        if (std::ranges::none_of(welcome.kinds(), [&](const v1::Kind& kind) { return answers_to(kind, foe); }))
            throw std::runtime_error("--fight: this world has no kind or tag named '" + foe + "'");
    for (const std::string& name : orders.actions)
        if (std::ranges::none_of(welcome.actions(), [&](const v1::Action& action) {
                return action.players_can() && action.name() == name;
            }))
            throw std::runtime_error("--with: '" + name + "' is not in this world's `players.can`");
    if (!orders.foes.empty() && std::ranges::none_of(welcome.actions(), &v1::Action::players_can))
        throw std::runtime_error("--fight: this world's `players.can` is empty");
}

bool Fighter::play(client::Client& client) {
    if (orders_.foes.empty() && !orders_.rally) return false;
    const std::optional<client::Vec3> here = client.own_place();
    if (!here || client.view().tick() < busy_until_) return true;
    if (const client::Entity* const foe = nearest_foe(client, *here)) {
        busy_until_ = tick_after(client, rethink_s);
        engage(client, *foe, distance_between(*here, client.view().place(*foe)));
        return true;
    }
    if (!orders_.rally) return false;
    constexpr float near_enough_m = 3;
    busy_until_ = tick_after(client, 4 * rethink_s);
    if (distance_between(*here, *orders_.rally) > near_enough_m) client.move_to(*orders_.rally);
    return true;
}

const client::Entity* Fighter::nearest_foe(const client::Client& client, client::Vec3 here) const {
    const client::Entity* nearest = nullptr;
    float nearest_m = INFINITY;
    for (const client::Entity* const entity : client.view().entities()) {
        const float distance_m = distance_between(here, client.view().place(*entity));
        if (distance_m >= nearest_m || entity == client.avatar()) continue;
        const v1::Kind& kind = client.view().kind_info(*entity);
        if (std::ranges::none_of(orders_.foes, [&](const std::string& foe) { return answers_to(kind, foe); })) continue;
        nearest = entity;
        nearest_m = distance_m;
    }
    return nearest;
}

void Fighter::engage(client::Client& client, const client::Entity& foe, float distance_m) {
    // Of the actions that are ready and in range, pick the one that has waited longest, so that all get used.
    const v1::Action* chosen = nullptr;
    bool must_walk = std::exchange(must_close_in_, false);
    const bool may_strike = !must_walk;
    for (const v1::Action& action : client.welcome()->actions()) {
        if (!is_weapon(action, orders_) || ready_at_[action.name()] > client.view().tick()) continue;
        if (distance_m > action.range_m()) {
            must_walk = true;
        } else if (chosen == nullptr || ready_at_[action.name()] < ready_at_[chosen->name()]) {
            chosen = &action;
        }
    }
    if (may_strike && chosen != nullptr) {
        strike(client, foe, *chosen);
    } else if (must_walk) {
        client.move_to(client.view().place(foe));
    }
}

void Fighter::strike(client::Client& client, const client::Entity& foe, const v1::Action& action) {
    busy_until_ = std::max(busy_until_, tick_after(client, action.duration_s()) + 1);
    const int64_t ready_at = tick_after(client, action.duration_s() + action.cooldown_s()) + 1;
    client.act(action.name(), foe.id, [this, name = action.name(), ready_at](const v1::Response* response) {
        if (response == nullptr) return;
        if (response->refusal() == v1::REFUSAL_UNSPECIFIED) ++actions_;
        must_close_in_ = response->refusal() == v1::REFUSAL_OUT_OF_RANGE;
        if (!must_close_in_) ready_at_[name] = ready_at;
    });
}

}  // namespace hearsay::bots
