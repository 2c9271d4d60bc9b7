#pragma once

#include <memory>
#include <optional>

#include "net/wire/welcome.hpp"
#include "shard/live_world.hpp"
#include "shard/monitoring/metrics_snapshot.hpp"
#include "shard/sessions/session.hpp"
#include "shard/shard_options.hpp"
#include "shard/updates/map_streamer.hpp"
#include "shard/updates/traversals.hpp"

namespace hearsay::shard {

/// Drives replication: sends each client its welcome, and then a state update every tick.
class Broadcaster {
public:
    Broadcaster(const LiveWorld& world, const ShardOptions& options, ShardCounts& counts);
    ~Broadcaster();

    /// Call after a reload, before sending new welcomes.
    void adopt_rules() { adopt_rules(net::encode_map(world_.simulation().terrain(), world_.rules().map)); }
    void adopt_rules(const net::EncodedMap& map);

    /// Whether the client can be sent this map. If not, it is disconnected with the reason.
    bool admits(Session& session) const;

    /// Sends the welcome, and makes the session's next update a full update.
    void welcome(Session& session) const;

    /// Encodes and queues every client's update, in parallel on the simulation's threads.
    void update(Sessions& sessions);

private:
    struct Workspace;
    struct Workspaces;

    void describe_limits(const Session& session, v1::Welcome& welcome) const;
    uint64_t view_limit(const Session& session) const;
    std::vector<Session*> collect_recipients(Sessions& sessions);
    net::InterestArea interest_of(Session& session) const;
    void write_update(Session& session, Workspace& workspace);
    void write_own(Session& session, v1::Update& update) const;

    const LiveWorld& world_;
    const ShardOptions& options_;
    ShardCounts& counts_;
    uint64_t history_;
    net::EncodedMap map_;
    MapStreamer map_streamer_{world_, options_.view_range_m};
    net::EncodedRules rules_;
    Traversals traversals_;
    std::optional<net::Replicator> replicator_;
    std::unique_ptr<Workspaces> workspaces_;
};

}  // namespace hearsay::shard
