#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

namespace hearsay::cluster {

/// The NATS servers for failover: those configured, and those that the broker last announced.
class ServerPool {
public:
    struct Server {
        std::string url;       ///< It may hold secrets.
        std::string tls_name;  ///< What its certificate must name, if not the URL's host.
        bool is_announced = false;

        uint16_t port() const;
    };

    /// `urls` is comma-separated. The order is shuffled, to spread zones over the servers.
    explicit ServerPool(const std::string& urls);

    size_t size() const { return servers_.size(); }

    /// The one in use, or to be tried next.
    const Server& current() const { return servers_.front(); }

    /// Moves the current server to the back.
    void advance();

    /// Adds the servers that the current one announced, as nats://HOST:PORT. They inherit its credentials.
    void learn(const std::vector<std::string>& announced);

private:
    std::deque<Server> servers_;
};

}  // namespace hearsay::cluster
