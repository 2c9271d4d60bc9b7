#include "shard/updates/broadcaster.hpp"

#include <fmt/core.h>
#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/parallel_for.h>
#include <filesystem>

#include "core/text/user_text.hpp"
#include "hearsay/v1/wire.pb.h"
#include "net/wire/command_wire.hpp"
#include "shard/updates/aims.hpp"
#include "shard/updates/blocked_tiles.hpp"
#include "shard/updates/disguises.hpp"
#include "sim/api/entities.hpp"
#include "space/mesh/mesh_terrain.hpp"

namespace hearsay::shard {
namespace {

uint32_t capped_to_32_bits(uint64_t limit) { return static_cast<uint32_t>(std::min<uint64_t>(limit, UINT32_MAX)); }

/// Relations never change, so they are sent only when an entity enters the view.
void write_relations(const Simulation& simulation, const Session& session, v1::Update& update) {
    const bool conceals = simulation.rules().uses.stealth && session.login.role == v1::ROLE_PLAYER;
    for (v1::Entity& entity : *update.mutable_entered()) {
        const EntityId id{entity.id()};
        const EntityRelations relations =
            conceals ? apparent_relations(simulation, id, simulation.scene().slot_of(session.avatar))
                     : entity_relations(simulation, id);
        entity.set_owner(raw(relations.owner));
        entity.set_attached_to(raw(relations.bearer));
    }
}

void write_gait(const LiveWorld& world, const Kind& kind, float speed, v1::Gait& out) {
    out.set_speed(speed);
    out.set_radius_m(kind.radius_m);
    if (const MeshTerrain* const mesh = world.simulation().terrain().view(kind.mobility).mesh())
        out.set_height_m(mesh->settings().height_m);
    const TerrainTypes& terrains = world.rules().map.terrains;
    if (kind.travels.closed == terrains.low()) return;
    for (TerrainId id = 0; id < terrains.rows.size() && !terrains.rows[id].is_link; ++id)
        out.add_closed_terrains(has_terrain(kind.travels.closed, id));
}

template <class Work>
void parallel_chunks(size_t count, size_t piece, Work&& work) {
    tbb::parallel_for(tbb::blocked_range<size_t>(0, count, piece),
                      [&](const tbb::blocked_range<size_t>& range) { work(range.begin(), range.end()); });
}

}  // namespace

/// Reused from one client to the next, so that an update allocates next to nothing.
struct Broadcaster::Workspace {
    net::ViewScratch scratch;
    v1::ServerMessage message;
};

struct Broadcaster::Workspaces : tbb::enumerable_thread_specific<Workspace> {};

Broadcaster::Broadcaster(const LiveWorld& world, const ShardOptions& options, ShardCounts& counts)
    : world_(world),
      options_(options),
      counts_(counts),
      history_(world.recorder() == nullptr ? store::new_history() : world.recorder()->history()),
      workspaces_(std::make_unique<Workspaces>()) {
    adopt_rules();
}

Broadcaster::~Broadcaster() = default;

void Broadcaster::adopt_rules(const net::EncodedMap& map) {
    // Keep the old copy of an unchanged map. Send queues may still hold it, so a new one would double the memory.
    if (map.with_pieces.digest != map_.with_pieces.digest) map_ = map;
    rules_ = net::encode_rules(world_.rules());
    replicator_.emplace(
        world_.scene(), world_.rules(), [this](EntityId id) { return world_.simulation().name_of(id); },
        world_.simulation().terrain().mesh());
}

bool Broadcaster::admits(Session& session) const {
    if (session.login.reads_pieces || map_.whole) return true;
    session.send_queue.disconnect(
        {v1::DISCONNECT_REASON_BAD_VERSION,
         fmt::format(
             "this level reaches over {} m from its origin, so it is sent only in pieces; use an SDK that reads "
             "them and do not ask it for the whole map, or set map_pieces in the hello",
             net::whole_level_reach_m)});
    return false;
}

void Broadcaster::welcome(Session& session) const {
    if (!admits(session)) return;
    const net::WelcomeMap& map = session.login.reads_pieces ? map_.with_pieces : *map_.whole;
    v1::Welcome welcome;
    welcome.set_server_version(HEARSAY_VERSION);
    welcome.set_world(printable(std::filesystem::path(options_.world_path).filename().string()));
    welcome.set_history(history_);
    welcome.set_role(session.login.role);
    welcome.set_name(session.login.name);
    welcome.set_avatar(raw(session.avatar));
    welcome.set_map_digest(map.digest);
    describe_limits(session, welcome);

    std::vector shared{session.login.role == v1::ROLE_PLAYER ? rules_.for_players : rules_.for_others};
    if (std::exchange(session.login.known_map, map.digest) != map.digest) {
        shared.push_back(map.welcome);
        session.pieces = {};
    }
    if (session.login.reads_pieces && map_.is_partial && session.login.role != v1::ROLE_PLAYER)
        shared.push_back(map_.overview);
    session.send_queue.send_welcome(welcome, shared);
    session.view.restart();
}

void Broadcaster::describe_limits(const Session& session, v1::Welcome& welcome) const {
    const net::NetLimits& limits = options_.gateway.limits;
    const bool is_host = session.login.role == v1::ROLE_HOST;
    v1::Limits& out = *welcome.mutable_limits();
    out.set_message_bytes(capped_to_32_bits(is_host ? limits.host_message_bytes : limits.message_bytes));
    out.set_commands_per_second(
        capped_to_32_bits(is_host ? limits.host_commands_per_second : limits.commands_per_second));
    out.set_idle_s(static_cast<float>(limits.idle_s));
    out.set_view_entities(capped_to_32_bits(view_limit(session)));
    out.set_view_range_m(options_.view_range_m);
}

uint64_t Broadcaster::view_limit(const Session& session) const {
    const net::NetLimits& limits = options_.gateway.limits;
    return session.login.role == v1::ROLE_PLAYER ? limits.view_entities : limits.spectator_view_entities;
}

void Broadcaster::update(Sessions& sessions) {
    constexpr size_t entities_per_chunk = 512;
    constexpr size_t clients_per_chunk = 16;
    const std::vector<Session*> recipients = collect_recipients(sessions);
    map_streamer_.stream(map_, recipients);
    traversals_.refresh(world_);
    world_.simulation().run_on_threads([&] {
        parallel_chunks(replicator_->begin(), entities_per_chunk,
                        [&](size_t first, size_t last) { replicator_->follow(first, last); });
        if (!recipients.empty()) replicator_->index_events();
        parallel_chunks(recipients.size(), clients_per_chunk, [&](size_t first, size_t last) {
            Workspace& workspace = workspaces_->local();
            for (size_t client = first; client < last; ++client) write_update(*recipients[client], workspace);
        });
    });
}

std::vector<Session*> Broadcaster::collect_recipients(Sessions& sessions) {
    std::vector<std::pair<std::pair<int, float>, Session*>> by_position;
    for (auto& [id, session] : sessions) {
        session.send_queue.note_tick(world_.rules().tick_rate);
        if (session.send_queue.is_behind()) {
            session.view.restart();
            continue;
        }
        if (session.view.is_fresh()) ++counts_.full_updates;
        // Sort by bands of the map for cache locality: nearby clients read the same entities.
        constexpr float band_m = 64;
        const Position position = session.last_position.value_or(Position{});
        by_position.push_back({{static_cast<int>(position.y / band_m), position.x}, &session});
    }
    counts_.clients_behind = sessions.size() - by_position.size();
    std::ranges::sort(by_position);
    std::vector<Session*> recipients;
    recipients.reserve(by_position.size());
    for (const auto& [position, session] : by_position) recipients.push_back(session);
    return recipients;
}

net::InterestArea Broadcaster::interest_of(Session& session) const {
    net::InterestArea interest{.range_m = options_.view_range_m, .box = session.area};
    interest.exact_stats = session.login.role == v1::ROLE_HOST;
    interest.own = world_.scene().slot_of(session.avatar);
    if (interest.own != no_slot) session.last_position = world_.scene().bodies[interest.own].position;
    if (!session.area && !session.last_position) return {};
    interest.centre =
        session.area ? session.area->low * 0.5F + session.area->high * 0.5F : session.last_position->flat();
    interest.max_entities = view_limit(session);
    if (session.login.role != v1::ROLE_PLAYER) return interest;
    interest.sees_aliases = world_.rules().uses.disguises;
    if (world_.rules().uses.hiding)
        interest.is_hidden = [this, own = interest.own](Slot slot) {
            return is_hidden_from(world_.simulation(), own, slot);
        };
    return interest;
}

void Broadcaster::write_update(Session& session, Workspace& workspace) {
    v1::Update& update = *workspace.message.mutable_update();
    update.Clear();
    session.view.advance(interest_of(session), *replicator_, workspace.scratch, update);
    write_relations(world_.simulation(), session, update);
    write_disguises(world_, session, update);
    write_blocked_tiles(world_, session, update);
    traversals_.write(world_, session, update);
    write_aims(world_, session, update);
    if (session.avatar != invalid_entity) write_own(session, update);
    if (std::exchange(session.wants_checksum, false)) update.set_checksum(session.view.checksum(*replicator_));
    update.set_paused(counts_.paused);
    session.send_queue.send(workspace.message);
}

void Broadcaster::write_own(Session& session, v1::Update& update) const {
    LastSentAvatar& last_sent = session.last_sent;
    if (update.fresh()) last_sent = {};
    if (std::exchange(last_sent.last_input, session.inputs.last()) != session.inputs.last())
        update.set_last_input(session.inputs.last());
    const Body* const body = world_.body(session.avatar);
    if (body == nullptr) {
        last_sent = {last_sent.last_input};
        return;
    }
    if (std::exchange(last_sent.position, body->position) != body->position)
        net::to_wire(body->position, *update.mutable_own_place());
    const float speed = next_step_speed(world_.simulation(), session.avatar);
    if (std::exchange(last_sent.speed, speed) != speed)
        write_gait(world_, world_.rules().kinds[body->kind], speed, *update.mutable_own_gait());
}

}  // namespace hearsay::shard
