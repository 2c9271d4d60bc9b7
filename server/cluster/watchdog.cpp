#include "cluster/watchdog.hpp"

#include <netinet/in.h>
#include <sys/socket.h>
#include <condition_variable>
#include <filesystem>
#include <mutex>
#include <set>
#include <vector>

namespace hearsay::cluster {
namespace {

/// `end_of` is getsockname or getpeername. Returns 0 if it is not an internet socket, or has no such endpoint.
uint16_t port_at(int descriptor, int (*end_of)(int, sockaddr*, socklen_t*)) {
    sockaddr_in6 address{};  // IPv4 has its port at the same offset.
    socklen_t length = sizeof address;
    if (end_of(descriptor, reinterpret_cast<sockaddr*>(&address), &length) != 0) return 0;
    return address.sin6_family == AF_INET || address.sin6_family == AF_INET6 ? ntohs(address.sin6_port) : 0;
}

void shut_down_connections_to(uint16_t port) {
    std::set<uint16_t> listening;
    std::vector<int> candidates;
    std::error_code error;
    for (std::filesystem::directory_iterator entry("/proc/self/fd", error); entry != end(entry);
         entry.increment(error)) {
        const int descriptor = std::stoi(entry->path().filename());
        const uint16_t peer_port = port_at(descriptor, getpeername);
        if (peer_port == 0) {
            listening.insert(port_at(descriptor, getsockname));
        } else if (peer_port == port) {
            candidates.push_back(descriptor);
        }
    }
    // Skip accepted connections: a player's source port may happen to be the same number.
    for (const int descriptor : candidates)
        if (!listening.contains(port_at(descriptor, getsockname)) && port_at(descriptor, getpeername) == port)
            shutdown(descriptor, SHUT_RDWR);
}

}  // namespace

Watchdog::Watchdog(uint16_t port, std::chrono::milliseconds timeout)
    : thread_([this, port, timeout](const std::stop_token& stop) {
          std::mutex mutex;
          std::unique_lock lock(mutex);
          std::condition_variable_any wake;
          // Repeat, since a slow DNS lookup may delay the connection.
          while (!wake.wait_for(lock, stop, timeout, [&] { return stop.stop_requested(); })) {
              has_fired_ = true;
              shut_down_connections_to(port);
          }
      }) {}

}  // namespace hearsay::cluster
