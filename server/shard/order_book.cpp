#include "shard/order_book.hpp"

#include "hearsay/v1/wire.pb.h"
#include "net/command_wire.hpp"

namespace hearsay::shard {
namespace {

void send_outcome(Caller caller, EntityId entity, Result result, Sessions& sessions) {
    const auto session = sessions.find(caller.connection);
    if (session == sessions.end()) return;
    v1::ServerMessage message;
    message.mutable_outcome()->set_request(caller.request);
    message.mutable_outcome()->set_entity(raw(entity));
    message.mutable_outcome()->set_result(net::to_wire(result));
    session->second.outbox.send_in_turn(message);
}

}  // namespace

void OrderBook::open(const command::Order& order, Caller caller) {
    open_[order.entity].push_back({caller, order.action});
}

void OrderBook::settle(const LiveWorld& world, Sessions& sessions) {
    for (const Outcome& outcome : world.scene().ordered_outcomes) {
        const auto found = open_.find(outcome.actor);
        if (found == open_.end()) continue;
        std::vector<Open>& orders = found->second;
        const auto order = std::ranges::find(orders, world.rules().actions[outcome.action].name, &Open::action);
        if (order == orders.end()) continue;  // It was a script's.
        send_outcome(order->caller, outcome.actor, outcome.result, sessions);
        orders.erase(order);
    }
    // What is left and cannot still be running was cut short: by a later order, a reload or the entity's end.
    for (auto& [entity, orders] : open_) {
        if (orders.empty()) continue;
        const bool may_run =
            world.body(entity) != nullptr && world.rules().actions.find(orders.back().action) != none<ActionId>;
        const auto running = may_run ? orders.end() - 1 : orders.end();
        for (auto order = orders.begin(); order != running; ++order)
            send_outcome(order->caller, entity, Result::interrupted, sessions);
        orders.erase(orders.begin(), running);
    }
    std::erase_if(open_, [](const auto& entry) { return entry.second.empty(); });
}

}  // namespace hearsay::shard
