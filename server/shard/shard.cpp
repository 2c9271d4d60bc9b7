#include "shard/shard.hpp"

#include <spdlog/spdlog.h>
#include <thread>

#include "shard/broadcaster.hpp"
#include "shard/calls.hpp"
#include "shard/customs.hpp"
#include "shard/host_news.hpp"
#include "shard/lobby.hpp"
#include "shard/metronome.hpp"
#include "shard/roster.hpp"
#include "shard/site.hpp"
#include "shard/zone_entry.hpp"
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
          // In braces, which are evaluated in order.
          world{load_and_lease(files), options.simulation, store_options()},
          reloads(world, answers, vitals.counts(), options, files.read()) {}

    WorldAsset load_and_lease(Files& files);
    store::StoreOptions store_options() const;
    void join_cluster();
    bool has_lease();
    void stand_still();
    void take_inputs();
    void admit(Session& session);
    void part_with(Session& session);
    void tick();
    void send_updates();
    void watch_disk();
    void release_durable();

    const ShardOptions options;
    Site site{options};
    // Before the world, so that health checks are answered while that loads.
    net::Gateway gateway{options.gateway, std::bind_front(&Site::page, &site)};
    std::shared_ptr<const store::FolderLock> folder_lock;
    std::unique_ptr<cluster::BrokerClient>
        broker_client;  ///< Null without a broker. It outlasts the world, whose lease it holds.
    LiveWorld world;
    store::Recorder* const recorder = world.recorder();

    Sessions sessions;
    Vitals vitals{world, site.metrics(), options.simulation.threads};
    NoticeLog notices{options.gateway.limits.notices, recorder};
    Roster roster{world, notices, options};
    Answers answers{sessions, options.gateway.limits.keys, recorder};
    OrderBook orders{world, answers};
    MindDesk minds{world, answers};
    Controls controls{world, answers, vitals.counts()};
    Reloads reloads;
    Calls calls{world, answers, orders, minds, controls, reloads, notices, vitals};
    Broadcaster broadcaster{world, options, vitals.counts()};
    Lobby lobby{gateway,
                sessions,
                options.gateway.limits.queued_bytes,
                {.on_login = std::bind_front(&Parts::admit, this),
                 .on_call = std::bind_front(&Calls::take, &calls),
                 .on_end = std::bind_front(&Parts::part_with, this)}};
    std::unique_ptr<Customs> customs;  ///< Null without a broker.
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
    customs = std::make_unique<Customs>(*broker_client, world, roster, sessions, as_advertised(options, gateway));
    vitals.include_zone([this] { return customs->zone().metrics(); });
}

Shard::Shard(ShardOptions options) {
    Files files = options.open_files();
    parts_ = std::make_unique<Parts>(std::move(options), std::move(files));
    parts_->join_cluster();
    parts_->site.enter(Site::Stage::serving);
}

Shard::~Shard() { parts_->site.enter(Site::Stage::draining); }

const std::string& Shard::tcp_address() const { return parts_->gateway.tcp_address(); }
const std::string& Shard::http_address() const { return parts_->gateway.http_address(); }
const Simulation& Shard::simulation() const { return parts_->world.simulation(); }
void Shard::request_reload() { parts_->reloads.request(); }

void Shard::run(const std::function<bool()>& should_go_on) {
    Metronome metronome(std::chrono::steady_clock::now());
    while (should_go_on()) {
        beat();
        const net::Instant next =
            metronome.next_start(std::chrono::steady_clock::now(), simulation().rules().tick_rate);
        parts_->vitals.counts().ticks_late = metronome.late();
        parts_->vitals.counts().ticks_skipped = metronome.skipped();
        while (parts_->recorder != nullptr && parts_->recorder->wait_for_promise(next)) {
            parts_->release_durable();
            parts_->lobby.send_packets();
        }
        std::this_thread::sleep_until(next);
    }
}

void Shard::stop() {
    Parts& parts = *parts_;
    parts.site.enter(Site::Stage::draining);
    if (parts.recorder == nullptr) return;
    parts.recorder->make_durable();
    parts.release_durable();
    parts.lobby.send_packets();
    parts.recorder->close();
}

void Shard::beat() {
    Parts& parts = *parts_;
    if (parts.broker_client != nullptr && !parts.has_lease()) return parts.stand_still();
    Stopwatch stopwatch;
    if (parts.recorder != nullptr) parts.watch_disk();
    parts.take_inputs();
    if (parts.recorder != nullptr) parts.recorder->flush();  // So that the disk works while the tick does.
    const double input_s = stopwatch.lap();
    const bool ticks = parts.controls.should_tick();
    if (ticks) parts.tick();
    const double tick_s = stopwatch.lap();
    parts.send_updates();
    if (parts.recorder != nullptr) parts.recorder->update();
    const double encode_s = stopwatch.lap();

    ShardCounts& counts = parts.vitals.counts();
    counts.sessions = parts.sessions.size();
    counts.players = parts.roster.size();
    if (ticks) {
        counts.input_seconds += input_s;
        counts.encode_seconds += encode_s;
        parts.vitals.note_tick(input_s + tick_s + encode_s);
    }
    parts.vitals.note_beat();
    parts.site.note_beat();
}

bool Shard::Parts::has_lease() {
    const bool is_held = broker_client->holds_lease();
    site.note_lease(is_held);
    if (std::exchange(had_lease, is_held) != is_held)
        spdlog::warn(is_held ? "the zone has its lease again" : "the zone cannot renew its lease, so it stands still");
    return is_held;
}

/// A beat that neither changes the world nor shows it, since another process may be running it by now.
void Shard::Parts::stand_still() {
    const net::DisconnectInfo disconnect_info = zone_unavailable("the zone has lost touch with its broker");
    std::vector<net::OutboundPacket> packets;
    for (const net::ConnectionId held : customs->drop_held()) packets.push_back({held, {}, disconnect_info});
    for (const net::InboundEvent& inbound : gateway.collect())
        if (std::holds_alternative<net::InboundEvent::LoggedIn>(inbound.what))
            packets.push_back({inbound.from, {}, disconnect_info});
    gateway.deliver(std::move(packets));
    for (auto& [id, session] : sessions) session.outbox.dismiss(disconnect_info);
    lobby.send_packets();
    recorder->update();
    vitals.note_beat();
    site.note_beat();
}

void Shard::Parts::watch_disk() {
    // A failed snapshot loses nothing, so it must not turn players away.
    site.note_saving(recorder->fault().empty());
    const bool must_wait = recorder->is_backed_up();
    if (std::exchange(vitals.counts().waiting_for_disk, must_wait) != must_wait)
        spdlog::warn(must_wait ? "too much is waiting to be saved, so the world stands still" : "the world goes on");
}

void Shard::Parts::take_inputs() {
    // A reload comes first, so that no command is applied under one set of rules and carried out under another.
    if (reloads.finish()) {
        broadcaster.adopt_rules();
        for (auto& [id, session] : sessions) broadcaster.welcome(session);
    }
    std::vector<net::InboundEvent> inbound_events = gateway.collect();
    if (customs) inbound_events = customs->screen(std::move(inbound_events), !controls.should_tick());
    for (const net::InboundEvent& inbound : inbound_events) lobby.take(inbound);
    for (auto& [id, session] : sessions)
        if (!session.outbox.is_dismissed()) calls.step_avatar(session);
    roster.expire();
    if (customs) customs->zone().dispatch();
}

void Shard::Parts::admit(Session& session) {
    if (session.login.plays) customs ? customs->seat(session) : roster.seat(session, sessions);
    broadcaster.welcome(session);
}

void Shard::Parts::part_with(Session& session) {
    roster.unseat(session);
    minds.watch_mind(session, invalid_entity);
}

void Shard::Parts::tick() {
    world.tick();
    note_emissions(world, notices);
    if (customs) customs->zone().note_tick();
    orders.settle();
    controls.note_tick();
}

void Shard::Parts::send_updates() {
    minds.serve(sessions, !controls.should_tick());
    for (auto& [id, session] : sessions) send_intents(world, session);
    release_durable();
    broadcaster.update(sessions);
    lobby.send_packets();
}

void Shard::Parts::release_durable() {
    const uint64_t durable = recorder == nullptr ? 0 : recorder->durable();
    for (auto& [id, session] : sessions) {
        session.outbox.release(durable);
        notices.send_due(session);
    }
    if (customs) customs->zone().dispatch();
}

}  // namespace hearsay::shard
