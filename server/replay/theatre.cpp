#include "replay/theatre.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <thread>

#include "hearsay/v1/wire.pb.h"
#include "replay/showing.hpp"
#include "shard/requests/permissions.hpp"
#include "shard/sessions/session_manager.hpp"
#include "shard/tick_pacer.hpp"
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
        showing_->pause_control.pause(true);
        endpoints_.enter(shard::HttpEndpoints::Stage::serving);
    }
    ~House() { endpoints_.enter(shard::HttpEndpoints::Stage::draining); }

    const net::Gateway& gateway() const { return gateway_; }
    bool is_seeking() const { return goal_.has_value(); }

    void update() {
        for (const net::InboundEvent& inbound : gateway_.collect()) session_manager_.take(inbound);
        try {
            is_seeking() ? go_on_seeking() : play();
        } catch (const store::StoreError& error) {
            fault_ = error.what();
            showing_->pause_control.pause(true);
            end_seek(shard::refusal(v1::REFUSAL_INVALID, fault_));
        }
        if (!is_seeking() || steady_clock::now() - shown_at_ >= between_percepts) show();
        session_manager_.send_packets();
        showing_->shard_metrics.counts().sessions = sessions_.size();
        if (!is_seeking()) showing_->shard_metrics.note_update();
        endpoints_.note_update();
    }

private:
    Span span() const {
        const Span kept = history_.reader().span();
        const Tick first = std::max(kept.first, bounds_.first);
        return {first, std::max(first, std::min(kept.last, bounds_.last))};
    }

    void admit(shard::Session& session) {
        if (session.login.plays) {
            session.send_queue.disconnect(
                {v1::DISCONNECT_REASON_CANNOT_JOIN, "this is a replay, and nobody can join the past"});
        } else if (is_shown()) {
            showing_->broadcaster.welcome(session);
        } else {
            show();
        }
    }

    void take_call(shard::Session& session, const v1::Request& request) {
        const shard::PendingRequest pending_request{{session.id, request.id()}};
        const bool is_harmless = shard::ReadOnlyRequests::include(request);
        const char* const objection = is_harmless || request.has_get_status() || request.has_seek()
                                          ? shard::missing_permission(session, request)
                                          : "this is a replay: the past cannot be changed";
        if (objection != nullptr)
            return responses_.answer(pending_request, shard::refusal(v1::REFUSAL_NOT_ALLOWED, objection));
        if (is_harmless) {
            const std::optional<shard::PendingRequest> claimed =
                shard::is_durable_change(request) ? responses_.begin_request(session, request) : pending_request;
            if (claimed) showing_->calls.execute(session, request, *claimed);
            return;
        }
        try {
            request.has_seek() ? seek(pending_request, request.seek().tick())
                               : responses_.answer(pending_request, status());
        } catch (const store::StoreError& error) {
            responses_.answer(pending_request, shard::refusal(v1::REFUSAL_INVALID, error.what()));
        }
    }

    v1::Response status() const {
        v1::Response response;
        showing_->shard_metrics.describe(*response.mutable_status());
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

    void seek(const shard::PendingRequest& pending_request, uint64_t tick) {
        const auto [first, last] = span();
        if (tick < static_cast<uint64_t>(first) || tick > static_cast<uint64_t>(last))
            return responses_.answer(
                pending_request,
                shard::refusal(v1::REFUSAL_OUT_OF_RANGE, fmt::format("this replay has ticks {} to {}", first, last)));
        end_seek({});
        begin_seek(static_cast<Tick>(tick));
        task_query_ = pending_request;
    }

    void begin_seek(Tick goal) {
        const Tick start = std::max(goal - history_.rules().ticks(run_up_s), history_.reader().span().first);
        const std::optional<store::SnapshotInfo> nearest = history_.reader().snapshot_at_or_before(start);
        if (showing_) showing_->pause_control.pause(showing_->shard_metrics.counts().paused);
        if (!showing_ || !fault_.empty() || goal < showing_->reel.tick() ||
            (nearest && nearest->tick > showing_->reel.tick()))
            start_over(start);
        goal_ = goal;
        shown_at_ = steady_clock::now();
    }

    void start_over(Tick tick) {
        auto next = std::make_unique<Showing>(history_, tick, options_, endpoints_, responses_);
        if (showing_) {
            showing_->minds.serve(sessions_, true);
            next->pause_control.pause(showing_->shard_metrics.counts().paused);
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
        if (const std::optional<shard::PendingRequest> task_query = std::exchange(task_query_, std::nullopt))
            responses_.answer(*task_query, response);
    }

    void play() {
        if (!showing_->pause_control.should_tick()) return;
        const net::Instant start = steady_clock::now();
        if (showing_->reel.tick() >= bounds_.last || !showing_->reel.step()) return showing_->pause_control.pause(true);
        showing_->shard_metrics.note_tick(net::seconds_between(start, steady_clock::now()));
        showing_->pause_control.note_tick();
    }

    bool is_shown() const { return showing_->rules_shown == showing_->reel.simulation().state().asset.rules; }

    void show() {
        if (!is_shown()) {
            showing_->rules_shown = showing_->reel.simulation().state().asset.rules;
            showing_->broadcaster.adopt_rules();
            for (auto& [id, session] : sessions_) showing_->broadcaster.welcome(session);
        }
        if (!is_seeking()) showing_->minds.serve(sessions_, !showing_->pause_control.should_tick());
        showing_->broadcaster.update(sessions_);
        shown_at_ = steady_clock::now();
    }

    void part_with(shard::Session& session) { showing_->minds.watch_mind(session, invalid_entity); }

    const History& history_;
    shard::ShardOptions options_;
    Span bounds_;
    shard::HttpEndpoints endpoints_{options_};
    net::Gateway gateway_{options_.gateway, std::bind_front(&shard::HttpEndpoints::respond, &endpoints_)};
    shard::Sessions sessions_;
    shard::ResponseCache responses_{sessions_, options_.gateway.limits.keys, nullptr};
    shard::SessionManager session_manager_{gateway_,
                                           sessions_,
                                           options_.gateway.limits.queued_bytes,
                                           {.on_login = std::bind_front(&House::admit, this),
                                            .on_call = std::bind_front(&House::take_call, this),
                                            .on_end = std::bind_front(&House::part_with, this)}};
    std::unique_ptr<Showing> showing_;

    std::optional<Tick> goal_;
    std::optional<shard::PendingRequest> task_query_;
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
    shard::TickPacer pacer(steady_clock::now());
    while (should_go_on()) {
        house_->update();
        if (house_->is_seeking()) {
            pacer = shard::TickPacer(steady_clock::now());
        } else {
            std::this_thread::sleep_until(pacer.next_start(steady_clock::now(), tick_rate_));
        }
    }
}

}  // namespace hearsay::replay
