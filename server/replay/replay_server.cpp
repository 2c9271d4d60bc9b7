#include "replay/replay_server.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <thread>

#include "hearsay/v1/wire.pb.h"
#include "replay/replay_session.hpp"
#include "shard/requests/permissions.hpp"
#include "shard/sessions/session_manager.hpp"
#include "shard/tick_pacer.hpp"

namespace hearsay::replay {
namespace {

using std::chrono::steady_clock;

/// How long a seek runs between polls of the clients, and how often they get an update during it.
constexpr std::chrono::milliseconds seeking_slice(40);
constexpr std::chrono::seconds seek_update_interval(1);

/// A seek replays at least this much, so that a watched agent has thought by its end.
constexpr double run_up_s = 2;

}  // namespace

class ReplayServer::Impl {
public:
    Impl(const History& history, shard::ShardOptions options, Tick first, std::optional<Tick> last)
        : history_(history), options_(std::move(options)), bounds_{first, last.value_or(never)} {
        begin_seek(first);
        replay_session_->pause_control.pause(true);
        endpoints_.enter(shard::HttpEndpoints::Stage::serving);
    }
    ~Impl() { endpoints_.enter(shard::HttpEndpoints::Stage::draining); }

    const net::Gateway& gateway() const { return gateway_; }
    bool is_seeking() const { return goal_.has_value(); }

    void update() {
        for (const net::InboundEvent& inbound : gateway_.collect()) session_manager_.take(inbound);
        try {
            is_seeking() ? go_on_seeking() : play();
        } catch (const store::StoreError& error) {
            fault_ = error.what();
            replay_session_->pause_control.pause(true);
            end_seek(shard::refusal(v1::REFUSAL_INVALID, fault_));
        }
        if (!is_seeking() || steady_clock::now() - shown_at_ >= seek_update_interval) show();
        session_manager_.send_packets();
        replay_session_->shard_metrics.counts().sessions = sessions_.size();
        if (!is_seeking()) replay_session_->shard_metrics.note_update();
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
            replay_session_->broadcaster.welcome(session);
        } else {
            show();
        }
    }

    void take_call(shard::Session& session, const v1::Request& request) {
        const shard::PendingRequest pending_request{{session.id, request.id()}};
        const bool is_read_only = shard::ReadOnlyRequests::include(request);
        const char* const objection = is_read_only || request.has_get_status() || request.has_seek()
                                          ? shard::missing_permission(session, request)
                                          : "this is a replay: the past cannot be changed";
        if (objection != nullptr)
            return responses_.answer(pending_request, shard::refusal(v1::REFUSAL_NOT_ALLOWED, objection));
        if (is_read_only) {
            const std::optional<shard::PendingRequest> claimed =
                shard::is_durable_change(request) ? responses_.begin_request(session, request) : pending_request;
            if (claimed) replay_session_->calls.execute(session, request, *claimed);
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
        replay_session_->shard_metrics.describe(*response.mutable_status());
        v1::Replay& replay = *response.mutable_status()->mutable_replay();
        const auto [first, last] = span();
        replay.set_first_tick(static_cast<uint64_t>(first));
        replay.set_last_tick(static_cast<uint64_t>(last));
        if (goal_) replay.set_seeking_tick(static_cast<uint64_t>(*goal_));
        if (const std::optional<store::WallTime> time = history_.reader().wall_time_at(replay_session_->cursor.tick()))
            replay.set_wall_ms(time->time_since_epoch().count());
        replay.set_warning(fault_.empty() ? replay_session_->cursor.divergence_warning() : fault_);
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
        pending_seek_ = pending_request;
    }

    void begin_seek(Tick goal) {
        const Tick start = std::max(goal - history_.rules().ticks(run_up_s), history_.reader().span().first);
        const std::optional<store::SnapshotInfo> nearest = history_.reader().snapshot_at_or_before(start);
        if (replay_session_) replay_session_->pause_control.pause(replay_session_->shard_metrics.counts().paused);
        if (!replay_session_ || !fault_.empty() || goal < replay_session_->cursor.tick() ||
            (nearest && nearest->tick > replay_session_->cursor.tick()))
            start_over(start);
        goal_ = goal;
        shown_at_ = steady_clock::now();
    }

    void start_over(Tick tick) {
        auto next = std::make_unique<ReplaySession>(history_, tick, options_, endpoints_, responses_);
        if (replay_session_) {
            replay_session_->minds.serve(sessions_, true);
            next->pause_control.pause(replay_session_->shard_metrics.counts().paused);
        }
        replay_session_ = std::move(next);
        fault_.clear();
        for (const auto& [id, session] : sessions_)
            if (session.watched_mind != invalid_entity) replay_session_->world.watch(session.watched_mind);
    }

    void go_on_seeking() {
        ReplayCursor& cursor = replay_session_->cursor;
        replay_session_->rules_shown = nullptr;
        for (const auto until = steady_clock::now() + seeking_slice; cursor.tick() < *goal_;
             cursor.run_to(cursor.tick() + 1))
            if (steady_clock::now() >= until) return;
        goal_.reset();
        show();  // Before the response, so that the caller already has the new state.
        end_seek({});
    }

    void end_seek(const v1::Response& response) {
        goal_.reset();
        if (const std::optional<shard::PendingRequest> pending_seek = std::exchange(pending_seek_, std::nullopt))
            responses_.answer(*pending_seek, response);
    }

    void play() {
        if (!replay_session_->pause_control.should_tick()) return;
        const net::Instant start = steady_clock::now();
        if (replay_session_->cursor.tick() >= bounds_.last || !replay_session_->cursor.step())
            return replay_session_->pause_control.pause(true);
        replay_session_->shard_metrics.note_tick(net::seconds_between(start, steady_clock::now()));
        replay_session_->pause_control.note_tick();
    }

    bool is_shown() const { return replay_session_->rules_shown == replay_session_->cursor.simulation().asset().rules; }

    void show() {
        if (!is_shown()) {
            replay_session_->rules_shown = replay_session_->cursor.simulation().asset().rules;
            replay_session_->broadcaster.adopt_rules();
            for (auto& [id, session] : sessions_) replay_session_->broadcaster.welcome(session);
        }
        if (!is_seeking()) replay_session_->minds.serve(sessions_, !replay_session_->pause_control.should_tick());
        replay_session_->broadcaster.update(sessions_);
        shown_at_ = steady_clock::now();
    }

    void disconnect_session(shard::Session& session) { replay_session_->minds.watch_mind(session, invalid_entity); }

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
                                           {.on_login = std::bind_front(&Impl::admit, this),
                                            .on_call = std::bind_front(&Impl::take_call, this),
                                            .on_end = std::bind_front(&Impl::disconnect_session, this)}};
    std::unique_ptr<ReplaySession> replay_session_;

    std::optional<Tick> goal_;
    std::optional<shard::PendingRequest> pending_seek_;
    net::Instant shown_at_;
    std::string fault_;  ///< Why playback cannot continue.
};

ReplayServer::ReplayServer(const History& history, shard::ShardOptions options, Tick first, std::optional<Tick> last) {
    options.world_path = history.world_path();
    tick_rate_ = history.rules().tick_rate;
    impl_ = std::make_unique<Impl>(history, std::move(options), first, last);
}

ReplayServer::~ReplayServer() = default;

const std::string& ReplayServer::tcp_address() const { return impl_->gateway().tcp_address(); }
const std::string& ReplayServer::http_address() const { return impl_->gateway().http_address(); }

void ReplayServer::run(const std::function<bool()>& should_go_on) {
    shard::TickPacer pacer(steady_clock::now());
    while (should_go_on()) {
        impl_->update();
        if (impl_->is_seeking()) {
            pacer = shard::TickPacer(steady_clock::now());
        } else {
            std::this_thread::sleep_until(pacer.next_start(steady_clock::now(), tick_rate_));
        }
    }
}

}  // namespace hearsay::replay
