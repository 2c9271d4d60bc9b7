#include "shard/requests/pending_orders.hpp"

#include "hearsay/v1/wire.pb.h"
#include "net/wire/command_wire.hpp"
#include "sim/api/orders.hpp"

namespace hearsay::shard {
namespace {

/// False if the order has ended with no outcome recorded, as when `hearsay run` advanced the world past its end.
bool may_have_outlasted_restart(const OpenOrder& order, const Simulation& simulation) {
    if (!store::is_between_ticks(simulation)) return true;
    return has_order_in_progress(simulation, order.entity, order.action);
}

/// Whether one of the entity's orders has ended since the last tick. If so, its open orders are not all repeats.
bool has_outcome_pending(EntityId entity, const Simulation& simulation) {
    return !store::is_between_ticks(simulation) && has_action_result(simulation, entity);
}

}  // namespace

PendingOrders::PendingOrders(const LiveWorld& world, ResponseCache& responses) : world_(world), responses_(responses) {
    for (const OpenOrder& order : responses.open_orders())
        may_have_outlasted_restart(order, world.simulation())
            ? open(order, !has_outcome_pending(order.entity, world.simulation()))
            : responses.conclude(order, v1::RESULT_INTERRUPTED);
}

void PendingOrders::open(OpenOrder order, bool is_repeat) {
    // An order that never ends may be repeated for ever.
    constexpr size_t max_repeats = 256;
    std::vector<Repeats>& orders = open_[order.entity];
    if (!is_repeat || orders.empty() || orders.back().front().action != order.action) orders.emplace_back();
    Repeats& calls = orders.back();
    calls.push_back(std::move(order));
    if (calls.size() <= max_repeats) return;
    responses_.conclude(calls.front(), v1::RESULT_INTERRUPTED);
    calls.pop_front();
}

void PendingOrders::conclude(const Repeats& calls, v1::Result result) {
    for (const OpenOrder& call : calls) responses_.conclude(call, result);
}

void PendingOrders::settle() {
    const Rulebook& rules = world_.rules();
    const auto action_of = [](const Repeats& calls) -> const std::string& { return calls.front().action; };
    for (const Outcome& outcome : world_.scene().ordered_outcomes) {
        const auto found = open_.find(outcome.actor);
        if (found == open_.end()) continue;
        std::vector<Repeats>& orders = found->second;
        const auto order = std::ranges::find(orders, rules.actions[outcome.action].name, action_of);
        if (order == orders.end()) continue;  // A script gave this order.
        conclude(*order, net::to_wire(outcome.result));
        orders.erase(order);
    }
    // Any remaining order that cannot still be running was interrupted by a later order, a reload or a despawn.
    for (auto& [entity, orders] : open_) {
        if (orders.empty()) continue;
        const bool may_run =
            world_.body(entity) != nullptr && rules.actions.find(action_of(orders.back())) != none<ActionId>;
        const auto running = may_run ? orders.end() - 1 : orders.end();
        for (auto order = orders.begin(); order != running; ++order) conclude(*order, v1::RESULT_INTERRUPTED);
        orders.erase(orders.begin(), running);
    }
    std::erase_if(open_, [](const auto& entry) { return entry.second.empty(); });
}

}  // namespace hearsay::shard
