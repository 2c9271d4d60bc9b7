#include "cli/flags/zone_flags.hpp"

#include <cstdlib>

#include "cli/flags/shared_flags.hpp"
#include "core/zone_name.hpp"
#include "hearsay/address.hpp"
#include "sim/zone_transfer_state.hpp"

namespace hearsay::cli {
namespace {

constexpr const char* zones_heading = "Zones";

void add_zone_name_flag(Flags& flags, std::string name, std::string& into, std::string help) {
    Flag& flag = flags.custom(std::move(name), "NAME", std::move(help), [&into](const std::string& value) {
        if (!is_zone_name(value)) throw UsageError("expected " + std::string(zone_name_rule));
        into = value;
    });
    flag.default_text = into;
    flag.heading = zones_heading;
}

/// The NATS client always loads OpenSSL's default CAs, and only these variables can override them.
/// Call before any other thread starts, since setenv is not thread-safe.
void distrust_system_authorities() {
    for (const char* variable : {"SSL_CERT_FILE", "SSL_CERT_DIR"}) setenv(variable, "/dev/null", 1);
}

}  // namespace

void add_zone_flags(Flags& flags, cluster::ZoneOptions& zone) {
    const auto text = [&](const char* name, const char* placeholder, std::string& into, const char* help) {
        flags.text(name, placeholder, into, help).heading = zones_heading;
    };
    cluster::BrokerOptions& broker = zone.broker;
    add_zone_name_flag(flags, "--zone", zone.name, "Be this zone of a larger world.");
    flags
        .custom("--zone-number", "N", "The prefix of a new world's ids. It comes from the name if left out.",
                [&zone](const std::string& value) {
                    zone.number = static_cast<uint32_t>(parse_count(value, 1, last_zone_number));
                })
        .heading = zones_heading;
    text("--nats", "URL", broker.urls, "The broker that joins the zones. Several, with commas between.");
    text("--nats-user", "NAME", broker.user, "Log in to it as this user,");
    text("--nats-password", "TEXT", broker.password, "with this password, which is best given in the environment.");
    text("--nats-token", "TEXT", broker.token, "Or with this token, likewise.");
    text("--nats-creds", "FILE", broker.creds_file, "Or with this .creds file.");
    text("--nats-ca", "FILE", broker.ca_file, "Use TLS, and trust only these certificates.");
    text("--nats-cert", "FILE", broker.cert_file, "Use TLS, and show this client certificate,");
    text("--nats-key", "FILE", broker.key_file, "which has this key.");
    flags.count("--nats-replicas", broker.replicas, "Copies of each stream that it makes.", 1, 5).heading =
        zones_heading;
    add_zone_name_flag(flags, "--cluster", broker.cluster, "Keeps several worlds apart on one broker.");
    flags.time("--lease", zone.lease_s, "How long after its last word a zone may be taken over.").heading =
        zones_heading;
    text("--advertise", "HOST:PORT", zone.address, "Where other zones send TCP players, if not to --listen.");
    text("--advertise-url", "URL", zone.url, "The same for WebSocket, as ws:// or wss://, if not to --http.");
    add_limit_flag(flags, "--max-travellers", zone.max_waiting, "Those on their way to one other zone.");
    add_limit_flag(flags, "--max-unpublished-events", zone.max_outbound_events, "Events waiting for the broker.");
}

void finish_zone_flags(shard::ShardOptions& options) {
    const cluster::ZoneOptions& zone = options.zone;
    const cluster::BrokerOptions& broker = zone.broker;
    const auto require = [](bool holds, const char* complaint) {
        if (!holds) throw UsageError(complaint);
    };
    require(!zone.name.empty() || (broker.urls.empty() && !zone.number), "--nats and --zone-number need --zone NAME");
    require(broker.urls.empty() || !options.store.folder.empty(),
            "--nats needs --data DIR, since a zone must save those who pass through it");
    require(broker.password.empty() || !broker.user.empty(), "--nats-password needs --nats-user");
    require(broker.cert_file.empty() == broker.key_file.empty(), "--nats-cert and --nats-key go together");
    require(zone.lease_s >= 1 && zone.lease_s <= 3600, "--lease must be from 1s to 1h");
    require(zone.address.empty() || (parse_address(zone.address) && zone.address.find('/') == std::string::npos),
            "--advertise must be HOST:PORT");
    require(zone.url.empty() || zone.url.starts_with("ws://") || zone.url.starts_with("wss://"),
            "--advertise-url must start with ws:// or wss://");
    if (!broker.ca_file.empty()) distrust_system_authorities();
    options.store.zone_name = zone.name;
    options.store.zone_number = zone.number;
    if (!zone.name.empty())
        options.simulation.zone_number = zone.number.value_or(cluster::default_zone_number(zone.name));
}

}  // namespace hearsay::cli
