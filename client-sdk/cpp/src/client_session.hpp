#pragma once

#include <memory>

#include "backoff.hpp"
#include "loop_core.hpp"
#include "pending_calls.hpp"
#include "predictor.hpp"
#include "render_clock.hpp"
#include "transport.hpp"

namespace hearsay::client {

/// A client's state, and the life of its connections: hello, heartbeat, loss and reconnection.
class Client::ClientSession final : public Transport::Receiver, public std::enable_shared_from_this<ClientSession> {
public:
    enum class Stage : uint8_t { connecting, open, waiting, closed };

    ClientSession(Loop& loop, Options given, const Callbacks& on) : options(std::move(given)), loop_(loop), on_(on) {}
    virtual ~ClientSession() = default;

    void start();
    void send(const v1::ClientMessage& message);
    uint32_t call(v1::Request request, OnResponse on_response);
    const CallFailure& call_failure() const { return calls_.last_failure(); }
    void suspend(bool suspended);
    void lose(Disconnection why);
    void close();

    /// Closes without a word to the callbacks, which are going.
    void abandon();

    static double now_s();

    Options options;
    Stage stage = Stage::connecting;
    std::shared_ptr<const v1::Welcome> welcome;
    KnownMap map;                      ///< Shared with the loop's other clients.
    std::unique_ptr<TileMap> own_map;  ///< A copy of it, with this client's pieces.
    View view;
    Predictor predictor;
    RenderClock clock;
    uint64_t bytes_received = 0;

private:
    void on_message(std::string_view bytes, size_t wire_bytes) override;
    void on_failure(const std::string& cause) override;

    void connect();
    void heartbeat();
    void later(double delay_s, void (ClientSession::*step)());
    void send_request(const v1::Request& request);
    void take(const v1::ServerMessage& message);
    void take_welcome(const v1::Welcome& given);
    void take_piece(const v1::MapPiece& piece);
    void take_update(const v1::Update& update);
    void take_response(const v1::Response& response);
    void take_disconnect(const v1::Disconnect& word);

    Loop& loop_;
    const Callbacks& on_;
    const std::string first_address_ = options.address;
    std::shared_ptr<Transport> transport_;
    KnownMap offered_map_;
    PendingCalls calls_;
    bool suspended_ = false;
    Backoff backoff_;
    std::string why_closed_ = "the client is closed";
    double since_sent_s_ = 0, since_heard_s_ = 0, connecting_since_s_ = 0;
};

}  // namespace hearsay::client
