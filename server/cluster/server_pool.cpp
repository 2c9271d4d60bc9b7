#include "cluster/server_pool.hpp"

#include <arpa/inet.h>
#include <algorithm>
#include <charconv>
#include <random>
#include <sstream>

namespace hearsay::cluster {
namespace {

/// Where HOST:PORT starts, after any scheme and login.
size_t address_start(const std::string& url) {
    if (const size_t at = url.rfind('@'); at != std::string::npos) return at + 1;
    const size_t scheme_end = url.find("://");
    return scheme_end == std::string::npos ? 0 : scheme_end + 3;
}

/// Empty when the host is an IP address.
std::string host_name_of(const std::string& url) {
    const size_t start = address_start(url);
    const std::string host = url.substr(start, url.find_first_of(":/", start) - start);
    in_addr address{};
    return host.starts_with('[') || inet_pton(AF_INET, host.c_str(), &address) == 1 ? "" : host;
}

}  // namespace

uint16_t ServerPool::Server::port() const {
    uint16_t number = 4222;
    const size_t colon = url.find_last_of(":]");
    if (colon != std::string::npos && colon >= address_start(url))
        std::from_chars(url.data() + colon + 1, url.data() + url.size(), number);
    return number;
}

ServerPool::ServerPool(const std::string& urls) {
    std::istringstream list(urls);
    for (std::string url; std::getline(list >> std::ws, url, ',');) servers_.push_back({url});
    std::ranges::shuffle(servers_, std::random_device());
}

void ServerPool::advance() { std::ranges::rotate(servers_, servers_.begin() + 1); }

void ServerPool::learn(const std::vector<std::string>& announced) {
    // Keep the old list. A cluster's last server announces none, and the others may restart before it does.
    if (announced.empty()) return;
    const Server source = current();
    const std::string source_name = source.tls_name.empty() ? host_name_of(source.url) : source.tls_name;
    std::vector<Server> fresh;
    fresh.reserve(announced.size());
    for (const std::string& url : announced) {
        // Servers announce IP addresses, which certificates seldom name. Expect the source's name, as NATS clients do.
        fresh.push_back({source.url.substr(0, address_start(source.url)) + url.substr(address_start(url)),
                         host_name_of(url).empty() ? source_name : "", true});
    }
    const auto lacks = [](const auto& list, const Server& server) {
        return std::ranges::find(list, server.url, &Server::url) == list.end();
    };
    std::erase_if(servers_, [&](const Server& known) {
        return known.is_announced && known.url != source.url && lacks(fresh, known);
    });
    for (const Server& server : fresh)
        if (lacks(servers_, server)) servers_.push_back(server);
}

}  // namespace hearsay::cluster
