#include "bots/bot.hpp"

#include <chrono>
#include <cmath>
#include <numbers>
#include <numeric>

#include "hearsay/v1/wire.pb.h"

namespace hearsay::bots {
namespace {

double percentile_ms(const std::vector<uint64_t>& latencies, double share) {
    const auto total = static_cast<double>(std::accumulate(latencies.begin(), latencies.end(), uint64_t{0}));
    double below = 0;
    size_t bucket = 0;
    while (below < share * total) below += static_cast<double>(latencies[bucket++]);
    return static_cast<double>(bucket) * BotStats::bucket_ms;
}

}  // namespace

double clock_s() { return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count(); }

void BotStats::start_measuring() {
    updates = visible = bytes = 0;
    std::ranges::fill(latencies, 0);
}

LoadStats BotStats::summarize(double seconds) const {
    LoadStats summary = load_stats;
    if (updates == 0 || seconds <= 0) return summary;
    const double client_seconds = static_cast<double>(load_stats.connected) * seconds;
    summary.updates_per_second = static_cast<double>(updates) / client_seconds;
    summary.bytes_per_client_second = static_cast<double>(bytes) / client_seconds;
    summary.visible_mean = static_cast<double>(visible) / static_cast<double>(updates);
    summary.input_latency_p50_ms = percentile_ms(latencies, 0.5);
    summary.input_latency_p99_ms = percentile_ms(latencies, 0.99);
    return summary;
}

Bot::Bot(client::Loop& loop, client::Options options, BotMode mode, uint64_t seed, BotStats& bot_stats,
         std::optional<client::Vec3>& gathering, const FightOrders& orders)
    : loop_(loop),
      options_(std::move(options)),
      mode_(mode),
      random_(seed),
      bot_stats_(bot_stats),
      gathering_(gathering),
      orders_(orders) {
    options_.reconnect = mode != BotMode::good && mode != BotMode::flood;
    // With the default buffer, the kernel would absorb updates for most of a minute before the server noticed.
    if (mode == BotMode::stall) options_.receive_buffer_bytes = 2048;
    until_misbehaving_ = draw_ticks(0.5, 2);
    log_in();
}

uint32_t Bot::tick_rate() const { return client_->is_connected() ? client_->welcome()->tick_rate() : 0; }

void Bot::log_in() {
    client_ = std::make_unique<client::Client>(loop_, options_);
    bytes_counted_ = 0;
    unanswered_.clear();
    client_->on.welcome = [this](const v1::Welcome& welcome) {
        last_tick_rate_ = welcome.tick_rate();
        if (std::exchange(was_welcomed_, true)) return;
        check_orders(orders_, welcome);
        ++bot_stats_.load_stats.connected;
    };
    client_->on.update = [this] { note_update(); };
    client_->on.checksum = [this](bool matches) {
        ++bot_stats_.load_stats.checks;
        if (!matches) ++bot_stats_.load_stats.mismatches;
    };
    client_->on.disconnect = [this](const client::Disconnection& why) {
        unanswered_.clear();
        fighter_.forget_ticks();
        if (!why.zone.empty()) return;  // A zone redirect, which the client follows.
        has_failed_ = true;
        ++bot_stats_.load_stats.disconnects[why.message];
        if (mode_ == BotMode::flood) until_misbehaving_ = static_cast<int>(last_tick_rate_);
        if (was_welcomed_) {
            ++bot_stats_.load_stats.dropped;
        } else {
            client_->close();
        }
    };
}

void Bot::note_update() {
    ++bot_stats_.updates;
    bot_stats_.visible += client_->view().size();
    bot_stats_.bytes += client_->bytes_received() - std::exchange(bytes_counted_, client_->bytes_received());
    for (; !unanswered_.empty() && unanswered_.front().first <= client_->last_input(); unanswered_.pop_front()) {
        const auto bucket = static_cast<size_t>((clock_s() - unanswered_.front().second) * 1000 / BotStats::bucket_ms);
        ++bot_stats_.latencies[std::min(bucket, bot_stats_.latencies.size() - 1)];
    }
}

void Bot::play() {
    // A flooder ignores the SDK's reconnect backoff.
    if (mode_ == BotMode::flood && was_welcomed_ && client_->is_closed() && --until_misbehaving_ <= 0) log_in();
    if (!client_->is_connected()) return;
    if (--until_misbehaving_ <= 0) misbehave();
    if (!client_->is_connected() || (is_away_ && mode_ == BotMode::vanish)) return;
    if (--until_check_ <= 0) {
        client_->verify();
        until_check_ = draw_ticks(1, 3);
    }
    if (--until_free_ <= 0 && mode_ != BotMode::crowd && !fighter_.play(*client_)) walk();
}

void Bot::walk() {
    if (--until_turn_ <= 0) {
        const double angle = draw(0, 2 * std::numbers::pi);
        heading_x_ = static_cast<float>(std::cos(angle));
        heading_y_ = static_cast<float>(std::sin(angle));
        until_turn_ = draw_ticks(0.5, 3);
        if (try_to_act()) return;
    }
    unanswered_.emplace_back(client_->steer(heading_x_, heading_y_), clock_s());
}

bool Bot::try_to_act() {
    std::vector<const v1::Action*> allowed;
    for (const v1::Action& action : client_->welcome()->actions())
        if (action.players_can()) allowed.push_back(&action);
    const std::optional<client::Vec3> here = client_->own_place();
    if (allowed.empty() || !here) return false;
    const v1::Action& action = *allowed[random_() % allowed.size()];
    for (const client::Entity* const entity : client_->view().entities()) {
        const client::Vec3 there = client_->view().place(*entity);
        if (std::hypot(there.x - here->x, there.y - here->y, there.z - here->z) > action.range_m() ||
            entity == client_->avatar())
            continue;
        client_->act(action.name(), entity->id, [this](const v1::Response* response) {
            if (response != nullptr && response->refusal() == v1::REFUSAL_UNSPECIFIED) ++bot_stats_.load_stats.actions;
        });
        until_free_ = static_cast<int>(action.duration_s() * last_tick_rate_) + 2;
        return true;
    }
    return false;
}

void Bot::misbehave() {
    until_misbehaving_ = draw_ticks(2, 4);
    switch (mode_) {
        case BotMode::stall:
            is_away_ = !is_away_;
            client_->suspend(is_away_);
            if (is_away_) until_misbehaving_ = draw_ticks(10, 20);
            break;
        case BotMode::flood:
            for (int input = 0; input < 50; ++input) client_->steer(heading_x_, heading_y_);
            until_misbehaving_ = 0;
            break;
        case BotMode::vanish:
            is_away_ = !is_away_;
            client_->suspend(true);
            if (is_away_) break;
            ghost_ = std::move(client_);
            ghost_->on = {};
            log_in();
            break;
        case BotMode::reconnect:
            client_->drop();
            break;
        case BotMode::crowd:
            if (!gathering_) gathering_ = client_->own_place();
            if (gathering_) client_->move_to(*gathering_);
            break;
        case BotMode::good:
            break;
    }
}

}  // namespace hearsay::bots
