#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "hearsay/client/loop.hpp"
#include "hearsay/client/tile_map.hpp"
#include "hearsay/client/view.hpp"

namespace hearsay::client {

enum class Role : uint8_t { player = 1, spectator, host };

struct Options {
    std::string address = "127.0.0.1:7777";  ///< HOST:PORT. For WebSocket, the server's HTTP port.
    bool websocket = false;
    Role role = Role::player;
    std::string token;
    std::string name;   ///< For a server with no secret, or with a host's token.
    bool play = false;  ///< For a host: take an avatar too.
    bool reconnect = true;
    double timeout_s = 10;         ///< A server that is silent for this long counts as lost.
    int receive_buffer_bytes = 0;  ///< The socket's; 0 leaves it to the system.
    /// Ask for the whole map however large, and for no pieces. An avatar on a 3D level is then not predicted.
    bool whole_map = false;
};

struct Disconnection {
    v1::DisconnectReason reason{};  ///< Unspecified when the connection failed without a word from the server.
    std::string message;
    bool will_reconnect = false;
    std::string zone = {};  ///< The one that the client is following its avatar to, if it is.
};

/// Any may be left empty. They may call the client, and close it, but must not destroy it.
struct Callbacks : ViewCallbacks {
    std::function<void(const v1::Welcome&)> welcome;  ///< After each login and each reload.
    std::function<void()> update;                     ///< Once a tick, after the view's callbacks.
    std::function<void(bool matches)> checksum;       ///< After `verify`.
    std::function<void(const v1::Outcome&)> outcome;
    std::function<void(const v1::MindPicture&)> mind;
    std::function<void(const v1::Notice&)> notice;
    std::function<void(const Disconnection&)> disconnect;
    std::function<void(const v1::Intent&)> intent;
    /// A piece of the map has come or, if it has no `content`, gone. Client::map already shows that.
    std::function<void(const v1::MapPiece&)> piece;
    /// What the avatar was told. A puppet's comes as a notice.
    std::function<void(const v1::Statement&)> statement;
};

/// Why a call got no response.
struct CallFailure {
    /// The call was made under another `Welcome.history`, so it was not sent into this one, where its ids may mean
    /// other entities. Look them up again before repeating it.
    bool history_changed = false;
    std::string message;
};

/// Gets null when the connection ended before the answer came, so that the call may or may not have been carried out.
/// `Client::call_failure` then says why.
using OnResponse = std::function<void(const v1::Response*)>;

/// One login to a server. It connects at once, keeps the connection from going idle, and after a break reconnects and
/// restores its watched area, watched mind, watched intents and subscription.
class Client {
public:
    Client(Loop& loop, Options options);
    Client(const Client&) = delete;
    Client& operator=(const Client&) = delete;
    ~Client();

    Callbacks on;

    bool is_connected() const;  ///< Welcomed, on the present connection.
    bool is_closed() const;     ///< For good.

    /// The latest, without its map. Both are null before the first.
    const v1::Welcome* welcome() const;
    const TileMap* map() const;

    const View& view() const;
    const Entity* avatar() const;  ///< Null while it is dead.

    /// The moment to draw now: about a tick behind the last update, and running evenly when updates do not.
    double render_tick() const;

    /// One tick of walking. Returns the input's number, or 0 when not connected.
    uint32_t steer(float x, float y);
    uint32_t last_input() const;  ///< The last that the server has applied or skipped.

    /// Where the avatar is by the last update, and where it will be once the server has applied every input sent.
    std::optional<Vec3> own_place() const;
    std::optional<Vec3> predicted_place() const;

    /// Makes any call, and returns its id. One made while not connected waits. One with a `key` is sent again after
    /// a reconnect, until it is answered. Both fail if the new connection has another history.
    uint32_t call(v1::Request request, OnResponse on_response = {});

    /// For an OnResponse that has just got null.
    const CallFailure& call_failure() const;

    uint32_t move_to(Vec3 place, OnResponse on_response = {});
    uint32_t act(const std::string& action, uint64_t target = 0, OnResponse on_response = {});
    uint32_t act_at(const std::string& action, Vec3 aim, OnResponse on_response = {});  ///< For one that `aims`.
    uint32_t watch(Vec3 low, Vec3 high, OnResponse on_response = {});

    /// Has the server's checksum of the view compared with the copy's.
    void verify();

    /// For the next login.
    void set_token(std::string token);

    /// While suspended it reads nothing, and does nothing to keep the connection.
    void suspend(bool suspended);

    /// Ends the connection as a fault in the network would.
    void drop();

    void close();

    uint64_t bytes_received() const;

private:
    class ClientSession;
    std::shared_ptr<ClientSession> session_;
};

}  // namespace hearsay::client
