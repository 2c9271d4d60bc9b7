#pragma once

#include <map>

#include "bots/swarm.hpp"
#include "hearsay/client/client.hpp"

namespace hearsay::bots {

/// Throws std::runtime_error when the orders name something that the world lacks.
void check_orders(const FightOrders& orders, const v1::Welcome& welcome);

/// A bot's combat behavior: approaches the nearest foe and uses the player's actions on it.
class Fighter {
public:
    /// Increments `actions` for each action that the server accepts.
    Fighter(const FightOrders& orders, uint64_t& actions) : orders_(orders), actions_(actions) {}

    /// Call once a tick. False if it has neither a foe nor a rally point.
    bool play(client::Client& client);

    /// Call when the connection ends, since the next server's tick count may differ.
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

    // In server ticks, so that pausing the world pauses the fighter too.
    int64_t busy_until_ = 0;
    std::map<std::string, int64_t> ready_at_;  ///< By action.
    bool must_close_in_ = false;               ///< The server refused the last attack as out of range.
};

}  // namespace hearsay::bots
