#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/math/vec2.hpp"
#include "net/auth/login.hpp"
#include "net/transport/chunk.hpp"

/// Messages between the network thread and the tick thread.
namespace hearsay::net {

/// Never reused.
enum class ConnectionId : uint64_t {};

/// Bytes queued for a client and not yet written to its socket. The tick thread adds; the network thread subtracts.
using Backlog = std::atomic<uint64_t>;

struct InboundEvent {
    struct LoggedIn {
        Login login;
        std::shared_ptr<Backlog> backlog;
    };
    struct MoveInput {
        uint32_t number = 0;
        Vec2 direction;
    };
    struct RequestReceived {
        std::shared_ptr<const v1::Request> request;
    };
    struct Ended {};

    ConnectionId from{};
    std::variant<Ended, LoggedIn, MoveInput, RequestReceived> what;  ///< LoggedIn comes first and Ended last.
};

struct Redirect {
    std::string zone, address, url;
};

struct DisconnectInfo {
    v1::DisconnectReason reason{};
    std::string message;
    std::optional<Redirect> redirect;
};

struct OutboundPacket {
    ConnectionId to{};
    std::string frames;                             ///< Length-prefixed messages.
    std::optional<DisconnectInfo> disconnect_info;  ///< If set, disconnect after sending the frames.
    std::vector<Chunk> leading{};  ///< Whole frames that go before `frames`. Empty unless some bytes are shared.
};

}  // namespace hearsay::net
