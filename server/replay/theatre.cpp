#include "replay/theatre.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <thread>

#include "hearsay/v1/wire.pb.h"
#include "replay/showing.hpp"
#include "shard/lobby.hpp"
#include "shard/metronome.hpp"
#include "shard/permissions.hpp"
#include "sim/sim_state.hpp"

namespace hearsay::replay {
namespace {

using std::chrono::steady_clock;

/// How long a seek runs before clients are heard again, and how often they are shown where it has got to.
constexpr std::chrono::milliseconds seeking_slice(40);
constexpr std::chrono::seconds between_percepts(1);

/// A seek runs for at least this long, so that a watched agent has thought by its end.
constexpr double run_up_s = 2;

}  // namespace

class Theatre::House {
public:
    House(const History& history, shard::ShardOptions options, Tick first, std::optional<Tick> last)
        : history_(history), options_(std::move(options)), bounds_{first, last.value_or(never)} {
        begin_seek(first);
        showing_->controls.pause(true);
        site_.enter(shard::Site::Stage::serving);
    }
    ~House() { site_.enter(shard::Site::Stage::draining); }

    const net::Gateway& gateway() const { return gateway_; }
    bool is_seeking() const { return goal_.has_value(); }

    void beat() {
        for (const net::InboundEvent& inbound : gateway_.collect()) lobby_.take(inbound);
        try {
            is_seeking() ? go_on_seeking() : play();
        } catch (const store::StoreError& error) {
            fault_ = error.what();
            showing_->controls.pause(true);
            end_seek(shard::refusal(v1::REFUSAL_INVALID, fault_));
        }
        if (!is_seeking() || steady_clock::now() - shown_at_ >= between_percepts) show();
        lobby_.send_packets();
        showing_->vitals.counts().sessions = sessions_.size();
        if (!is_seeking()) showing_->vitals.note_beat();
        site_.note_beat();
    }

private:
    Span span() const {
        const Span kept = history_.reader().span();
        const Tick first = std::max(kept.first, bounds_.first);
        return {first, std::max(first, std::min(kept.last, bounds_.last))};
    }

    void admit(shard::Session& session) {
        if (session.login.plays) {
            session.outbox.dismiss(
                {v1::DISCONNECT_REASON_CANNOT_JOIN, "this is a replay, and nobody can join the past"});
        } else if (is_shown()) {
            showing_->broadcaster.welcome(session);
        } else {
            show();
        }
    }

    void take_call(shard::Session& session, const v1::Request& request) {
        const shard::Ticket ticket{{session.id, request.id()}};
        const bool is_harmless = shard::HarmlessCalls::include(request);
        const char* const objection = is_harmless || request.has_get_status() || request.has_seek()
                                          ? shard::what_is_lacking(session, request)
                                          : "this is a replay: the past cannot be changed";
        if (objection != nullptr) return answers_.answer(ticket, shard::refusal(v1::REFUSAL_NOT_ALLOWED, objection));
        if (is_harmless) {
            const std::optional<shard::Ticket> claimed =
                shard::is_lasting_change(request) ? answers_.claim(session, request) : ticket;
            if (claimed) showing_->calls.carry_out(session, request, *claimed);
            return;
        }
        try {
            request.has_seek() ? seek(ticket, request.seek().tick()) : answers_.answer(ticket, status());
        } catch (const store::StoreError& error) {
            answers_.answer(ticket, shard::refusal(v1::REFUSAL_INVALID, error.what()));
        }
    }

    v1::Response status() const {
        v1::Response response;
        showing_->vitals.describe(*response.mutable_status());
        v1::Replay& replay = *response.mutable_status()->mutable_replay();
        const auto [first, last] = span();
        replay.set_first_tick(static_cast<uint64_t>(first));
        replay.set_last_tick(static_cast<uint64_t>(last));
        if (goal_) replay.set_seeking_tick(static_cast<uint64_t>(*goal_));
        if (const std::optional<store::WallTime> time = history_.reader().wall_time_at(showing_->reel.tick()))
            replay.set_wall_ms(time->time_since_epoch().count());
        replay.set_warning(fault_.empty() ? showing_->reel.doubt() : fault_);
        return response;
    }

    void seek(const shard::Ticket& ticket, uint64_t tick) {
        const auto [first, last] = span();
        if (tick < static_cast<uint64_t>(first) || tick > static_cast<uint64_t>(last))
            return answers_.answer(ticket, shard::refusal(v1::REFUSAL_OUT_OF_RANGE,
                                                          fmt::format("this replay has ticks {} to {}", first, last)));
        end_seek({});
        begin_seek(static_cast<Tick>(tick));
        task_query_ = ticket;
    }

    void begin_seek(Tick goal) {
        const Tick start = std::max(goal - history_.rules().ticks(run_up_s), history_.reader().span().first);
        const std::optional<store::SnapshotInfo> nearest = history_.reader().snapshot_at_or_before(start);
        if (showing_) showing_->controls.pause(showing_->vitals.counts().paused);
        if (!showing_ || !fault_.empty() || goal < showing_->reel.tick() ||
            (nearest && nearest->tick > showing_->reel.tick()))
            start_over(start);
        goal_ = goal;
        shown_at_ = steady_clock::now();
    }

    void start_over(Tick tick) {
        auto next = std::make_unique<Showing>(history_, tick, options_, site_, answers_);
        if (showing_) {
            showing_->minds.serve(sessions_, true);
            next->controls.pause(showing_->vitals.counts().paused);
        }
        showing_ = std::move(next);
        fault_.clear();
        for (const auto& [id, session] : sessions_)
            if (session.watched_mind != invalid_entity) showing_->world.watch(session.watched_mind);
    }

    void go_on_seeking() {
        Reel& reel = showing_->reel;
        showing_->rules_shown = nullptr;
        for (const auto until = steady_clock::now() + seeking_slice; reel.tick() < *goal_; reel.run_to(reel.tick() + 1))
            if (steady_clock::now() >= until) return;
        goal_.reset();
        show();  // Before the answer, so that whoever asked has the picture by then.
        end_seek({});
    }

    void end_seek(const v1::Response& response) {
        goal_.reset();
        if (const std::optional<shard::Ticket> task_query = std::exchange(task_query_, std::nullopt))
            answers_.answer(*task_query, response);
    }

    void play() {
        if (!showing_->controls.should_tick()) return;
        const net::Instant start = steady_clock::now();
        if (showing_->reel.tick() >= bounds_.last || !showing_->reel.step()) return showing_->controls.pause(true);
        showing_->vitals.note_tick(net::seconds_between(start, steady_clock::now()));
        showing_->controls.note_tick();
    }

    bool is_shown() const { return showing_->rules_shown == showing_->reel.simulation().state().asset.rules; }

    void show() {
        if (!is_shown()) {
            showing_->rules_shown = showing_->reel.simulation().state().asset.rules;
            showing_->broadcaster.adopt_rules();
            for (auto& [id, session] : sessions_) showing_->broadcaster.welcome(session);
        }
        if (!is_seeking()) showing_->minds.serve(sessions_, !showing_->controls.should_tick());
        showing_->broadcaster.update(sessions_);
        shown_at_ = steady_clock::now();
    }

    void part_with(shard::Session& session) { showing_->minds.watch_mind(session, invalid_entity); }

    const History& history_;
    shard::ShardOptions options_;
    Span bounds_;
    shard::Site site_{options_};
    net::Gateway gateway_{options_.gateway, std::bind_front(&shard::Site::page, &site_)};
    shard::Sessions sessions_;
    shard::Answers answers_{sessions_, options_.gateway.limits.keys, nullptr};
    shard::Lobby lobby_{gateway_,
                        sessions_,
                        options_.gateway.limits.queued_bytes,
                        {.on_login = std::bind_front(&House::admit, this),
                         .on_call = std::bind_front(&House::take_call, this),
                         .on_end = std::bind_front(&House::part_with, this)}};
    std::unique_ptr<Showing> showing_;

    std::optional<Tick> goal_;
    std::optional<shard::Ticket> task_query_;
    net::Instant shown_at_;
    std::string fault_;  ///< Why the reel cannot go on.
};

Theatre::Theatre(const History& history, shard::ShardOptions options, Tick first, std::optional<Tick> last) {
    options.world_path = history.world_path();
    tick_rate_ = history.rules().tick_rate;
    house_ = std::make_unique<House>(history, std::move(options), first, last);
}

Theatre::~Theatre() = default;

const std::string& Theatre::tcp_address() const { return house_->gateway().tcp_address(); }
const std::string& Theatre::http_address() const { return house_->gateway().http_address(); }

void Theatre::run(const std::function<bool()>& should_go_on) {
    shard::Metronome metronome(steady_clock::now());
    while (should_go_on()) {
        house_->beat();
        if (house_->is_seeking()) {
            metronome = shard::Metronome(steady_clock::now());
        } else {
            std::this_thread::sleep_until(metronome.next_start(steady_clock::now(), tick_rate_));
        }
    }
}

}  // namespace hearsay::replay
