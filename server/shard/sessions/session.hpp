#pragma once

#include <map>
#include <optional>
#include <vector>

#include "net/map/piece_window.hpp"
#include "net/replication/view.hpp"
#include "shard/sessions/input_queue.hpp"
#include "shard/sessions/send_queue.hpp"
#include "space/mesh/obstacle_box.hpp"

namespace hearsay::shard {

/// The state of a client's own avatar as last sent to it.
struct LastSentAvatar {
    std::optional<uint32_t> last_input;
    std::optional<Position> position;
    std::optional<float> speed;  ///< The rest of its gait changes only with a reload.
};

/// A logged-in client's state on the tick thread.
struct Session {
    net::ConnectionId id{};
    net::Login login;
    SendQueue send_queue;

    EntityId avatar = invalid_entity;
    InputQueue inputs;
    LastSentAvatar last_sent;

    net::View view;
    std::optional<Position> last_position;  ///< The avatar's last position. The view stays there while it is dead.
    std::optional<Aabb2> area;
    std::vector<uint32_t> blocked_tiles;  ///< As last sent.
    std::vector<ObstacleBox> blocked_boxes;
    std::map<EntityId, Tick> traversals;   ///< Those last sent as on a link or pushed, and when each began.
    std::map<EntityId, Position> aims;     ///< As last sent.
    std::map<EntityId, EntityId> aliases;  ///< As last sent.
    net::PieceWindow pieces;
    bool wants_checksum = false;

    EntityId watched_mind = invalid_entity;
    uint64_t next_notice = 0;  ///< 0 when it has not subscribed.
    uint64_t next_intent = 0;  ///< 0 when it does not watch intents.
};

/// In order of connecting, which is the order in which their inputs are applied.
using Sessions = std::map<net::ConnectionId, Session>;

/// Where to send a response. The session may have ended by then.
struct Caller {
    net::ConnectionId connection{};
    uint32_t request = 0;
};

}  // namespace hearsay::shard
