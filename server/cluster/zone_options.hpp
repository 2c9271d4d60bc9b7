#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace hearsay::cluster {

/// NATS connection settings. Empty fields are unused.
struct BrokerOptions {
    std::string urls;  ///< Comma-separated. May hold secrets, so print only through `without_secrets`.
    std::string user, password, token;
    std::string creds_file, ca_file, cert_file, key_file;
    std::string cluster = "main";  ///< Zones see only zones of the same cluster.
    int replicas = 1;
};

struct ZoneOptions {
    std::string name;
    std::optional<uint32_t> number;  ///< Overrides `default_zone_number`.
    BrokerOptions broker;
    double lease_s = 15;
    std::string address, url;     ///< Where other zones send players, by TCP and by WebSocket.
    uint64_t max_waiting = 1024;  ///< Unacked transfers to one zone.
    uint64_t max_outbound_events = 100'000;
};

/// A fatal error: the zone cannot start or continue.
class ZoneError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A hash of the name, from 1 up. Names that differ only in a numeric suffix, as in a StatefulSet, never clash.
uint32_t default_zone_number(std::string_view name);

/// The URLs without any user, password or token.
std::string without_secrets(std::string_view urls);

}  // namespace hearsay::cluster
