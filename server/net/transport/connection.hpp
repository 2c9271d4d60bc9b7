#pragma once

#include <deque>
#include <memory>
#include <string>
#include <string_view>

#include "net/transport/connection_registry.hpp"

namespace hearsay::net {

/// One client's side of the protocol, whatever carries it: its login, its limits and its queue of unsent bytes.
class Connection : public std::enable_shared_from_this<Connection> {
public:
    /// `peer` says where it comes from, for the log.
    Connection(ConnectionRegistry& registry, std::string peer);
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    virtual ~Connection() = default;

    ConnectionId id() const { return id_; }
    bool is_closed() const { return stage_ == Stage::closed; }

    /// Takes one whole ClientMessage.
    void receive(std::string_view bytes);

    /// Takes the whole messages at the front of a stream of frames. Returns how many bytes are done with.
    size_t receive_frames(std::string_view stream);

    void send(OutboundPacket packet);

    /// Sends the reason and takes nothing more. The socket closes when the client has read it, or a moment later.
    void disconnect(const DisconnectInfo& disconnect_info);

    void check_deadlines(Instant now);

protected:
    /// Writes what is unsent, without waiting. When that runs out while `is_leaving`, ends the stream.
    virtual void flush() = 0;
    virtual void close_socket() = 0;

    /// The stream began with a proxy's header. Disconnects unless the server has a secret.
    void note_proxy();

    /// Whether a message may be this long. Disconnects if not.
    bool admits(uint64_t message_bytes);

    /// Counts bytes read. False once a client that was told to go has sent too much more to be worth reading.
    bool note_read(size_t bytes);

    bool is_leaving() const { return stage_ == Stage::leaving; }

    /// What is left of the first chunk in the queue, or a later one. Stays where it is until `note_written`.
    std::string_view unsent(size_t chunk = 0) const;
    void note_written(size_t bytes);

    void close();

private:
    enum class Stage : uint8_t { greeting, open, leaving, closed };

    void handle_hello(const v1::Hello& hello);
    void forward(InboundEvent inbound, size_t bytes);
    bool spend_command();
    void leave_session(Stage next);
    uint64_t commands_per_second() const;

    ConnectionRegistry& registry_;
    ConnectionId id_;
    std::string peer_;
    Stage stage_ = Stage::greeting;
    bool is_host_ = false;

    Instant since_;  ///< When it connected, last spoke or was told to go, by its stage.
    double command_credit_ = 0;
    uint64_t last_collection_ = 0, uncollected_bytes_ = 0;
    uint64_t ignored_bytes_ = 0;

    std::deque<Chunk> queue_;
    size_t written_of_front_ = 0;
    std::shared_ptr<Backlog> backlog_ = std::make_shared<Backlog>(0);
};

}  // namespace hearsay::net
