#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <thread>

namespace hearsay::cluster {

/// A connect timeout: unless destroyed in time, shuts down this process's outgoing connections to a port.
/// The NATS client waits forever for a TLS handshake or a login reply. Only shutting down its socket stops that, and it
/// does not expose the socket.
class Watchdog {
public:
    Watchdog(uint16_t port, std::chrono::milliseconds timeout);

    bool has_fired() const { return has_fired_; }

private:
    std::atomic<bool> has_fired_ = false;
    std::jthread thread_;
};

}  // namespace hearsay::cluster
