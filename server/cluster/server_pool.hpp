#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

namespace hearsay::cluster {

/// The NATS servers that are known: those that were given, and those that the broker last announced.
class ServerPool {
public:
    struct Server {
        std::string url;       ///< It may hold secrets.
        std::string tls_name;  ///< What its certificate must name, if not the URL's host.
        bool is_announced = false;

        uint16_t port() const;
    };

    /// `urls` has commas between. Their order is shuffled, so that zones spread over the servers.
    explicit ServerPool(const std::string& urls);

    size_t size() const { return servers_.size(); }

    /// The one in use, or to be tried next.
    const Server& current() const { return servers_.front(); }

    /// Puts the current one last.
    void advance();

    /// Takes the others that the current server has announced, as nats://HOST:PORT. They get its login.
    void learn(const std::vector<std::string>& announced);

private:
    std::deque<Server> servers_;
};

}  // namespace hearsay::cluster
