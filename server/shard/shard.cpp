#include "shard/shard.hpp"

#include <spdlog/spdlog.h>
#include <thread>

#include "shard/monitoring/http_endpoints.hpp"
#include "shard/requests/request_dispatcher.hpp"
#include "shard/sessions/burst_limiter.hpp"
#include "shard/sessions/player_registry.hpp"
#include "shard/sessions/session_manager.hpp"
#include "shard/tick_pacer.hpp"
#include "shard/updates/broadcaster.hpp"
#include "shard/updates/host_events.hpp"
#include "shard/updates/statements.hpp"
#include "shard/zones/zone_entry.hpp"
#include "shard/zones/zone_login_router.hpp"
#include "store/saved_level.hpp"

namespace hearsay::shard {
namespace {

WorldAsset load_and_log(const ShardOptions& options, Files& files) {
    WorldAsset asset = store::load_asset_to_resume(options.world_path, files, options.store.folder);
    for (const Diagnostic& warning : asset.warnings) spdlog::warn("{}", describe(warning));
    return asset;
}

class Stopwatch {
public:
    /// Seconds since the last lap.
    double lap() {
        const net::Instant now = std::chrono::steady_clock::now();
        return net::seconds_between(std::exchange(start_, now), now);
    }

private:
    net::Instant start_ = std::chrono::steady_clock::now();
};

}  // namespace

struct Shard::Parts {
    Parts(ShardOptions given, Files files)
        : options(std::move(given)),
          // Braces guarantee left-to-right evaluation.
          world{load_and_lease(files), options.simulation, store_options()},
          reloads(world, responses, shard_metrics.counts(), options, files.read()) {}

    WorldAsset load_and_lease(Files& files);
    store::StoreOptions store_options() const;
    void join_cluster();
    bool has_lease();
    void update_without_lease();
    void take_inputs();
    void admit(Session& session);
    void disconnect_session(Session& session);
    void tick();
    void send_updates();
    void watch_disk();
    void release_durable();

    const ShardOptions options;
    HttpEndpoints endpoints{options};
    // Before the world, so that health checks are answered while that loads.
    net::Gateway gateway{options.gateway, std::bind_front(&HttpEndpoints::respond, &endpoints)};
    std::shared_ptr<const store::FolderLock> folder_lock;
    std::unique_ptr<cluster::BrokerClient>
        broker_client;  ///< Null without a broker. Declared first so that the lease outlives the world.
    LiveWorld world;
    store::Recorder* const recorder = world.recorder();

    Sessions sessions;
    ShardMetrics shard_metrics{world, endpoints.metrics(), options.simulation.threads};
    NoticeLog notices{options.gateway.limits.notices, recorder};
    PlayerRegistry player_registry{world, notices, options};
    ResponseCache responses{sessions, options.gateway.limits.keys, recorder};
    PendingOrders orders{world, responses};
    MindInspector minds{world, responses};
    PauseControl pause_control{world, responses, shard_metrics.counts()};
    ReloadApplier reloads;
    RequestDispatcher calls{world, responses, orders, minds, pause_control, reloads, notices, shard_metrics};
    Broadcaster broadcaster{world, options, shard_metrics.counts()};
    BurstLimiter burst_limiter{options.gateway.limits.queued_bytes};
    SessionManager session_manager{gateway,
                                   sessions,
                                   options.gateway.limits.queued_bytes,
                                   {.on_login = std::bind_front(&Parts::admit, this),
                                    .on_call = std::bind_front(&RequestDispatcher::take, &calls),
                                    .on_end = std::bind_front(&Parts::disconnect_session, this)}};
    std::unique_ptr<ZoneLoginRouter> login_router;  ///< Null without a broker.
    bool had_lease = true;
};

WorldAsset Shard::Parts::load_and_lease(Files& files) {
    WorldAsset asset = load_and_log(options, files);
    folder_lock = await_folder(options);
    broker_client = take_lease(options);
    return asset;
}

store::StoreOptions Shard::Parts::store_options() const {
    store::StoreOptions saving = options.store;
    saving.lock = folder_lock;
    return saving;
}

void Shard::Parts::join_cluster() {
    if (broker_client == nullptr) return warn_if_cut_off(world.simulation());
    login_router = std::make_unique<ZoneLoginRouter>(*broker_client, world, player_registry, sessions,
                                                     as_advertised(options, gateway));
    shard_metrics.include_zone([this] { return login_router->zone().metrics(); });
}

Shard::Shard(ShardOptions options) {
    Files files = options.open_files();
    parts_ = std::make_unique<Parts>(std::move(options), std::move(files));
    parts_->join_cluster();
    parts_->endpoints.enter(HttpEndpoints::Stage::serving);
}

Shard::~Shard() { parts_->endpoints.enter(HttpEndpoints::Stage::draining); }

const std::string& Shard::tcp_address() const { return parts_->gateway.tcp_address(); }
const std::string& Shard::http_address() const { return parts_->gateway.http_address(); }
const Simulation& Shard::simulation() const { return parts_->world.simulation(); }
void Shard::request_reload() { parts_->reloads.request(); }

void Shard::run(const std::function<bool()>& should_go_on) {
    TickPacer pacer(std::chrono::steady_clock::now());
    while (should_go_on()) {
        update();
        const net::Instant next = pacer.next_start(std::chrono::steady_clock::now(), simulation().rules().tick_rate);
        parts_->shard_metrics.counts().ticks_late = pacer.late();
        parts_->shard_metrics.counts().ticks_skipped = pacer.skipped();
        while (parts_->recorder != nullptr && parts_->recorder->wait_for_promise(next)) {
            parts_->release_durable();
            parts_->session_manager.send_packets();
        }
        std::this_thread::sleep_until(next);
    }
}

void Shard::stop() {
    Parts& parts = *parts_;
    parts.endpoints.enter(HttpEndpoints::Stage::draining);
    if (parts.recorder == nullptr) return;
    parts.recorder->make_durable();
    parts.release_durable();
    parts.session_manager.send_packets();
    parts.recorder->close();
}

void Shard::update() {
    Parts& parts = *parts_;
    if (parts.broker_client != nullptr && !parts.has_lease()) return parts.update_without_lease();
    Stopwatch stopwatch;
    if (parts.recorder != nullptr) parts.watch_disk();
    parts.take_inputs();
    if (parts.recorder != nullptr) parts.recorder->flush();  // So that the disk works while the tick does.
    const double input_s = stopwatch.lap();
    const bool ticks = parts.pause_control.should_tick();
    if (ticks) parts.tick();
    const double tick_s = stopwatch.lap();
    parts.send_updates();
    if (parts.recorder != nullptr) parts.recorder->update();
    const double encode_s = stopwatch.lap();

    ShardCounts& counts = parts.shard_metrics.counts();
    counts.sessions = parts.sessions.size();
    counts.players = parts.player_registry.size();
    if (ticks) {
        counts.input_seconds += input_s;
        counts.encode_seconds += encode_s;
        parts.shard_metrics.note_tick(input_s + tick_s + encode_s);
    }
    parts.shard_metrics.note_update();
    parts.endpoints.note_update();
}

bool Shard::Parts::has_lease() {
    const bool is_held = broker_client->holds_lease();
    endpoints.note_lease(is_held);
    if (std::exchange(had_lease, is_held) != is_held)
        spdlog::warn(is_held ? "the zone has its lease again" : "the zone cannot renew its lease, so it stands still");
    return is_held;
}

/// The update while the lease is not held. It neither changes nor serves the world, which another process may now own.
void Shard::Parts::update_without_lease() {
    const net::DisconnectInfo disconnect_info = zone_unavailable("the zone has lost touch with its broker");
    std::vector<net::OutboundPacket> packets;
    for (const net::ConnectionId held : login_router->drop_held()) packets.push_back({held, {}, disconnect_info});
    for (const net::InboundEvent& inbound : gateway.collect())
        if (std::holds_alternative<net::InboundEvent::LoggedIn>(inbound.what))
            packets.push_back({inbound.from, {}, disconnect_info});
    gateway.deliver(std::move(packets));
    for (auto& [id, session] : sessions) session.send_queue.disconnect(disconnect_info);
    session_manager.send_packets();
    recorder->update();
    shard_metrics.note_update();
    endpoints.note_update();
}

void Shard::Parts::watch_disk() {
    // A failed snapshot loses nothing, so it must not turn players away.
    endpoints.note_saving(recorder->fault().empty());
    const bool must_wait = recorder->is_backed_up();
    if (std::exchange(shard_metrics.counts().waiting_for_disk, must_wait) != must_wait)
        spdlog::warn(must_wait ? "too much is waiting to be saved, so the world stands still" : "the world goes on");
}

void Shard::Parts::take_inputs() {
    // Reload first, so that no command is accepted under the old rules and executed under the new.
    const bool may_reload = !pause_control.should_tick() || !world.is_sweeping_minds();
    if (const std::optional<net::EncodedMap> map = may_reload ? reloads.finish() : std::nullopt) {
        broadcaster.adopt_rules(*map);
        for (auto& [id, session] : sessions) broadcaster.welcome(session);
    }
    std::vector<net::InboundEvent> inbound_events = gateway.collect();
    if (login_router)
        inbound_events = login_router->filter_inbound(std::move(inbound_events), !pause_control.should_tick());
    for (const net::InboundEvent& inbound : burst_limiter.admit(std::move(inbound_events)))
        session_manager.take(inbound);
    for (auto& [id, session] : sessions)
        if (!session.send_queue.is_disconnecting()) calls.step_avatar(session);
    player_registry.expire();
    if (login_router) login_router->zone().dispatch();
}

void Shard::Parts::admit(Session& session) {
    if (!broadcaster.admits(session)) return;
    if (session.login.plays)
        login_router ? login_router->attach_player(session) : player_registry.attach_player(session, sessions);
    broadcaster.welcome(session);
}

void Shard::Parts::disconnect_session(Session& session) {
    player_registry.detach_player(session);
    minds.watch_mind(session, invalid_entity);
}

void Shard::Parts::tick() {
    world.tick();
    note_emissions(world, notices);
    send_statements(world, sessions, notices);
    if (login_router) login_router->zone().note_tick();
    orders.settle();
    pause_control.note_tick();
}

void Shard::Parts::send_updates() {
    minds.serve(sessions, !pause_control.should_tick());
    for (auto& [id, session] : sessions) send_intents(world, session);
    release_durable();
    broadcaster.update(sessions);
    session_manager.send_packets();
}

void Shard::Parts::release_durable() {
    const uint64_t durable = recorder == nullptr ? 0 : recorder->durable();
    for (auto& [id, session] : sessions) {
        session.send_queue.release(durable);
        notices.send_due(session);
    }
    if (login_router) login_router->zone().dispatch();
}

}  // namespace hearsay::shard
