#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace hearsay::cluster {

/// How to reach NATS. What is empty is not used.
struct BrokerOptions {
    std::string urls;  ///< With commas between. They may hold secrets, so show them only `without_secrets`.
    std::string user, password, token;
    std::string creds_file, ca_file, cert_file, key_file;
    std::string cluster = "main";  ///< Zones meet only those of the same cluster.
    int replicas = 1;
};

struct ZoneOptions {
    std::string name;
    std::optional<uint32_t> number;  ///< In place of `default_zone_number`.
    BrokerOptions broker;
    double lease_s = 15;
    std::string address, url;     ///< Where other zones send players, by TCP and by WebSocket.
    uint64_t max_waiting = 1024;  ///< Travellers in one outbox.
    uint64_t max_outbound_events = 100'000;
};

/// The zone cannot start, or cannot go on.
class ZoneError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// From 1 up. Names that differ only in a number at their end, as a StatefulSet's do, never clash.
uint32_t default_zone_number(std::string_view name);

/// The URLs, less any user, password or token.
std::string without_secrets(std::string_view urls);

}  // namespace hearsay::cluster
