#include "bots/swarm.hpp"

#include <algorithm>
#include <chrono>
#include <thread>

#include "bots/bot.hpp"
#include "bots/gatherer.hpp"

namespace hearsay::bots {
namespace {

class Swarm {
public:
    explicit Swarm(const SwarmOptions& options) : options_(options), seeds_(options.seed) {
        for (size_t sort = 0; sort < options.misbehaving.size(); ++sort)
            modes_.insert(modes_.end(), options.misbehaving[sort], static_cast<BotMode>(sort));
        modes_.resize(options.count, BotMode::good);
        std::ranges::shuffle(modes_, seeds_);
        if (options.gatherings.empty()) return;
        gatherer_.emplace(loop_, client::Options{.address = options.address,
                                                 .websocket = options.websocket,
                                                 .role = client::Role::host,
                                                 .token = options.host_token});
    }

    SwarmReport run() {
        update();
        while (!is_over_) {
            loop_.poll();
            // Waking for each update would cost more than reading it. The wait counts toward the latency.
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
        return {elapsed_s(), good_.summarize(elapsed_s()), bad_.summarize(elapsed_s())};
    }

private:
    // Real clients are not in phase with each other or the server, so stagger each tick's inputs in batches.
    static constexpr size_t updates_per_tick = 10;

    double elapsed_s() const { return started_s_ ? clock_s() - *started_s_ : 0; }

    void update() {
        if (!started_s_) admit_more();
        for (size_t bot = update_count_++ % updates_per_tick; bot < bots_.size(); bot += updates_per_tick) {
            bots_[bot].play();
            if (gatherer_)
                gatherer_->keep(bots_[bot].connection(), options_.gatherings[bot % options_.gatherings.size()]);
            if (const uint32_t rate = bots_[bot].tick_rate(); rate != 0) tick_s_ = 1.0 / rate;
        }
        const bool is_done =
            started_s_ && (elapsed_s() >= options_.duration_s || std::ranges::all_of(bots_, &Bot::is_finished));
        is_over_ = is_done || (options_.should_go_on && !options_.should_go_on(elapsed_s()));
        // Catch up by at most one tick, like a game that drops frames.
        next_update_s_ = std::max(next_update_s_ + tick_s_ / updates_per_tick, clock_s() - tick_s_);
        if (!is_over_) loop_.after(next_update_s_ - clock_s(), [this] { update(); });
    }

    /// Ramps up logins: one bot first, so that the rest can reuse its map, then a few at a time.
    void admit_more() {
        constexpr size_t max_logging_in = 50;
        while (arrived_ < bots_.size() && bots_[arrived_].has_arrived()) ++arrived_;
        const size_t wanted = std::min<size_t>(options_.count, arrived_ == 0 ? 1 : arrived_ + max_logging_in);
        const bool nobody_got_in = arrived_ > 0 && good_.load_stats.connected + bad_.load_stats.connected == 0;
        while (bots_.size() < wanted && !nobody_got_in) add_bot();
        if (arrived_ < bots_.size()) return;
        started_s_ = clock_s();
        good_.start_measuring();
        bad_.start_measuring();
    }

    void add_bot() {
        const BotMode mode = modes_[bots_.size()];
        client::Options login{.address = options_.address, .websocket = options_.websocket};
        login.name = options_.name_prefix + "-" + std::to_string(bots_.size() + 1);
        if (options_.token_for) login.token = options_.token_for(login.name);
        bots_.emplace_back(loop_, std::move(login), mode, seeds_(), mode == BotMode::good ? good_ : bad_, gathering_,
                           options_.fight);
    }

    const SwarmOptions& options_;
    std::mt19937_64 seeds_;
    std::vector<BotMode> modes_;
    client::Loop loop_;
    BotStats good_, bad_;
    std::optional<client::Vec3> gathering_;
    std::optional<Gatherer> gatherer_;
    std::deque<Bot> bots_;
    size_t arrived_ = 0, update_count_ = 0;
    double tick_s_ = 0.05, next_update_s_ = clock_s();
    std::optional<double> started_s_;
    bool is_over_ = false;
};

}  // namespace

SwarmReport run_swarm(const SwarmOptions& options) { return Swarm(options).run(); }

}  // namespace hearsay::bots
