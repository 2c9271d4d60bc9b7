#pragma once

#include <map>

#include "bots/swarm.hpp"
#include "hearsay/client/client.hpp"

namespace hearsay::bots {

/// Throws std::runtime_error when the orders name something that the world lacks.
void check_orders(const FightOrders& orders, const v1::Welcome& welcome);

/// Has one bot go up to the nearest foe, and do to it whatever a player can.
class Fighter {
public:
    /// Adds to `actions` for each that the server accepts.
    Fighter(const FightOrders& orders, uint64_t& actions) : orders_(orders), actions_(actions) {}

    /// Once a tick. False when it has no foe and nowhere to be.
    bool play(client::Client& client);

    /// When the connection ends, since the next server may count other ticks.
    void forget_ticks() {
        busy_until_ = 0;
        ready_at_.clear();
    }

private:
    const client::Entity* nearest_foe(const client::Client& client, client::Vec3 here) const;
    void engage(client::Client& client, const client::Entity& foe, float distance_m);
    void strike(client::Client& client, const client::Entity& foe, const v1::Action& action);

    const FightOrders& orders_;
    uint64_t& actions_;

    // By the server's ticks, so that a pause holds the fighter too.
    int64_t busy_until_ = 0;
    std::map<std::string, int64_t> ready_at_;  ///< By action.
    bool must_close_in_ = false;               ///< The last blow was in range, and yet did not reach.
};

}  // namespace hearsay::bots
