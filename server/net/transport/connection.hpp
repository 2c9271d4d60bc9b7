#pragma once

#include <deque>
#include <memory>
#include <string>
#include <string_view>

#include "net/transport/connection_registry.hpp"

namespace hearsay::net {

/// A client connection over TCP or WebSocket: handshake, rate limiting, timeouts and the write queue.
class Connection : public std::enable_shared_from_this<Connection> {
public:
    /// `peer` is the remote address, for the log.
    Connection(ConnectionRegistry& registry, std::string peer);
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    virtual ~Connection() = default;

    ConnectionId id() const { return id_; }
    bool is_closed() const { return stage_ == Stage::closed; }

    /// Handles one complete ClientMessage.
    void receive(std::string_view bytes);

    /// Handles the complete frames at the front of a stream. Returns the number of bytes consumed.
    size_t receive_frames(std::string_view stream);

    void send(OutboundPacket packet);

    /// Sends the reason and ignores further input. The socket closes when the client has read it, or after a timeout.
    void disconnect(const DisconnectInfo& disconnect_info);

    void check_deadlines(Instant now);

protected:
    /// Writes queued bytes without blocking. Shuts the stream down once the queue is empty and `is_leaving`.
    virtual void flush() = 0;
    virtual void close_socket() = 0;

    /// Call when the stream starts with a PROXY protocol header. Disconnects unless the server has a secret.
    void note_proxy();

    /// Enforces the message size limit: disconnects and returns false if it is exceeded.
    bool admits(uint64_t message_bytes);

    /// Counts bytes read. False when reading should stop: closed, or too much has arrived since `disconnect`.
    bool note_read(size_t bytes);

    bool is_leaving() const { return stage_ == Stage::leaving; }

    /// The unwritten bytes of the queue's chunk at that index. The view stays valid until `note_written`.
    std::string_view unsent(size_t chunk = 0) const;
    void note_written(size_t bytes);

    void close();

private:
    enum class Stage : uint8_t { handshake, open, leaving, closed };

    void handle_hello(const v1::Hello& hello);
    void forward(InboundEvent inbound, size_t bytes);
    bool spend_command();
    void leave_session(Stage next);
    uint64_t commands_per_second() const;

    ConnectionRegistry& registry_;
    ConnectionId id_;
    std::string peer_;
    Stage stage_ = Stage::handshake;
    bool is_host_ = false;

    Instant since_;  ///< Time of the connect, the last message or the disconnect, depending on `stage_`.
    double command_credit_ = 0;
    uint64_t last_collection_ = 0, uncollected_bytes_ = 0;
    uint64_t ignored_bytes_ = 0;

    std::deque<Chunk> queue_;
    size_t written_of_front_ = 0;
    std::shared_ptr<Backlog> backlog_ = std::make_shared<Backlog>(0);
};

}  // namespace hearsay::net
