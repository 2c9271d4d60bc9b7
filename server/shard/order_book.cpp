#include "shard/order_book.hpp"

#include "hearsay/v1/wire.pb.h"
#include "net/command_wire.hpp"
#include "sim/state.hpp"

namespace hearsay::shard {
namespace {

/// `hearsay run` may have taken the world past its end, with nobody there to see how it went.
bool may_have_outlasted_restart(const OpenOrder& order, const Simulation& simulation) {
    if (!store::is_between_ticks(simulation)) return true;
    const World& world = simulation.state().world;
    const Slot slot = world.scene.slot_of(order.entity);
    return slot != no_slot && (world.activities[slot].ordered ||
                               world.intents.awaited.contains({order.entity, world.rules->actions.find(order.action)}));
}

}  // namespace

OrderBook::OrderBook(const LiveWorld& world, Answers& answers) : world_(world), answers_(answers) {
    for (const OpenOrder& order : answers.open_orders())
        may_have_outlasted_restart(order, world.simulation()) ? open(order)
                                                              : answers.conclude(order, v1::RESULT_INTERRUPTED);
}

void OrderBook::open(OpenOrder order) {
    std::vector<OpenOrder>& orders = open_[order.entity];
    orders.push_back(std::move(order));
}

void OrderBook::settle() {
    const Rulebook& rules = world_.rules();
    for (const Outcome& outcome : world_.scene().ordered_outcomes) {
        const auto found = open_.find(outcome.actor);
        if (found == open_.end()) continue;
        std::vector<OpenOrder>& orders = found->second;
        const auto order = std::ranges::find(orders, rules.actions[outcome.action].name, &OpenOrder::action);
        if (order == orders.end()) continue;  // It was a script's.
        answers_.conclude(*order, net::to_wire(outcome.result));
        orders.erase(order);
    }
    // What is left and cannot still be running was cut short: by a later order, a reload or the entity's end.
    for (auto& [entity, orders] : open_) {
        if (orders.empty()) continue;
        const bool may_run =
            world_.body(entity) != nullptr && rules.actions.find(orders.back().action) != none<ActionId>;
        const auto running = may_run ? orders.end() - 1 : orders.end();
        for (auto order = orders.begin(); order != running; ++order) answers_.conclude(*order, v1::RESULT_INTERRUPTED);
        orders.erase(orders.begin(), running);
    }
    std::erase_if(open_, [](const auto& entry) { return entry.second.empty(); });
}

}  // namespace hearsay::shard
