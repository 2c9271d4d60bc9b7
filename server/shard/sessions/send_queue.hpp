#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "net/messages.hpp"

namespace hearsay::shard {

/// A client's outgoing queue, with backpressure: batches a tick's messages and detects a slow consumer.
class SendQueue {
public:
    SendQueue(net::ConnectionId to, std::shared_ptr<net::Backlog> backlog, uint64_t max_bytes)
        : packet_{to}, backlog_(std::move(backlog)), max_bytes_(max_bytes) {}

    /// Disconnects the client instead if its backlog is over the limit.
    void send(const v1::ServerMessage& message);

    /// Holds the message until that batch of the journal is durable.
    void hold(uint64_t batch, const v1::ServerMessage& message);

    /// Sends the message after all held ones, to keep their order.
    void send_in_turn(const v1::ServerMessage& message);

    void release(uint64_t durable_batch);

    /// `shared` holds more Welcome fields, serialized. They may be of any size, so they do not count against the limit.
    void send_welcome(const v1::Welcome& welcome, std::span<const net::SharedBytes> shared);

    /// Sends a whole frame that other clients share. Nor does it count against the limit, so ask `is_drained` first.
    void send_shared(net::SharedBytes frame);

    /// Whether all that was queued before this tick has been written to the socket.
    bool is_drained() const { return ticks_backed_up_ == 0; }

    /// Queues a disconnect. Later messages are dropped.
    void disconnect(net::DisconnectInfo disconnect_info);
    bool is_disconnecting() const { return packet_.disconnect_info.has_value(); }

    /// Call once a tick. A client falls behind when its socket has been full for `patience` ticks or its queue is half
    /// full, and catches up when the queue is empty.
    void note_tick(Ticks patience);

    /// While true, skip any message that a later one supersedes.
    bool is_behind() const { return is_behind_; }

    /// Whether messages that can wait should be deferred.
    bool is_crowded() const { return is_behind_ || counted_bytes() > max_bytes_ / 4; }

    /// This tick's packet, or nullopt if there is nothing to send.
    std::optional<net::OutboundPacket> take();

private:
    uint64_t packet_bytes() const;
    uint64_t counted_bytes() const;
    bool has_room();

    net::OutboundPacket packet_;
    std::vector<std::pair<uint64_t, std::shared_ptr<const v1::ServerMessage>>> held_;
    std::shared_ptr<net::Backlog> backlog_;
    uint64_t max_bytes_;
    uint64_t shared_bytes_ = 0;
    Ticks ticks_backed_up_ = 0;
    bool is_behind_ = false;
};

}  // namespace hearsay::shard
