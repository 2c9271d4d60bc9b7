#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <thread>

namespace hearsay::cluster {

/// Unless it is destroyed in time, shuts down the connections that this process has made to a port.
/// The NATS client waits without end for a TLS handshake and for the answer to its login. Only the end of its socket
/// stops that, and it gives no way to reach the socket.
class Watchdog {
public:
    Watchdog(uint16_t port, std::chrono::milliseconds timeout);

    bool has_fired() const { return has_fired_; }

private:
    std::atomic<bool> has_fired_ = false;
    std::jthread thread_;
};

}  // namespace hearsay::cluster
