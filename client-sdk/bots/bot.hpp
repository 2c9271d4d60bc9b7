#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <random>
#include <vector>

#include "bots/fighter.hpp"
#include "bots/swarm.hpp"
#include "hearsay/client/client.hpp"

namespace hearsay::bots {

double clock_s();

/// What a group of bots has measured.
struct BotStats {
    static constexpr double bucket_ms = 0.1;

    LoadStats load_stats;
    uint64_t updates = 0, visible = 0, bytes = 0;
    std::vector<uint64_t> latencies = std::vector<uint64_t>(100'000);  ///< A histogram; the last bucket is overflow.

    /// Resets the rates, to exclude the login phase.
    void start_measuring();
    LoadStats summarize(double seconds) const;
};

/// A load-test bot: a simulated player that walks, acts and verifies its view's checksum.
class Bot {
public:
    /// `gathering` is where bots in crowd mode go. The first of them sets it.
    Bot(client::Loop& loop, client::Options options, BotMode mode, uint64_t seed, BotStats& bot_stats,
        std::optional<client::Vec3>& gathering, const FightOrders& orders);

    /// Whether its first login has succeeded or failed.
    bool has_arrived() const { return was_welcomed_ || has_failed_; }
    bool is_finished() const { return client_->is_closed() && (mode_ != BotMode::flood || !was_welcomed_); }

    const client::Client& connection() const { return *client_; }

    /// 0 while not connected.
    uint32_t tick_rate() const;

    /// Once a tick, by the bot's own clock.
    void play();

private:
    void log_in();
    void note_update();
    void misbehave();
    void walk();
    bool try_to_act();
    double draw(double low, double high) { return std::uniform_real_distribution(low, high)(random_); }
    int draw_ticks(double low_s, double high_s) { return static_cast<int>(draw(low_s, high_s) * last_tick_rate_); }

    client::Loop& loop_;
    client::Options options_;
    BotMode mode_;
    std::minstd_rand random_;
    BotStats& bot_stats_;
    std::optional<client::Vec3>& gathering_;
    const FightOrders& orders_;
    Fighter fighter_{orders_, bot_stats_.load_stats.actions};
    std::unique_ptr<client::Client> client_, ghost_;

    bool was_welcomed_ = false, has_failed_ = false, is_away_ = false;
    double last_tick_rate_ = 20;
    float heading_x_ = 0, heading_y_ = 0;
    int until_turn_ = 0, until_check_ = 0, until_misbehaving_ = 0, until_free_ = 0;  ///< In ticks.
    std::deque<std::pair<uint32_t, double>> unanswered_;  ///< Unacknowledged inputs and their send times.
    uint64_t bytes_counted_ = 0;
};

}  // namespace hearsay::bots
