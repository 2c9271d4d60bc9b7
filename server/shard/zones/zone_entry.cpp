#include "shard/zones/zone_entry.hpp"

#include <spdlog/spdlog.h>
#include <unistd.h>
#include <array>
#include <filesystem>
#include <thread>

#include "core/text/user_text.hpp"
#include "store/folder.hpp"
#include "store/recovery.hpp"

namespace hearsay::shard {
namespace {

/// Replaces a wildcard bind address, which clients cannot connect to, with the host name.
std::string reachable(const std::string& bound) {
    if (!bound.starts_with("0.0.0.0:") && !bound.starts_with("[::]:")) return bound;
    std::array<char, 256> name{};
    gethostname(name.data(), name.size() - 1);
    return name.data() + bound.substr(bound.rfind(':'));
}

}  // namespace

std::shared_ptr<const store::FolderLock> await_folder(const ShardOptions& options) {
    if (options.zone.broker.urls.empty()) return nullptr;
    for (bool has_told = false; !options.store.should_stop(); has_told = true) {
        try {
            return std::make_shared<const store::FolderLock>(options.store.folder);
        } catch (const store::FolderInUse&) {
            if (!has_told)
                spdlog::info("waiting for another process to let go of '{}'", printable(options.store.folder));
            std::this_thread::sleep_for(std::chrono::milliseconds(50));
        }
    }
    throw store::RecoveryStopped();
}

std::unique_ptr<cluster::BrokerClient> take_lease(const ShardOptions& options) {
    if (options.zone.broker.urls.empty()) return nullptr;
    std::error_code unreadable;
    const bool is_new = !std::filesystem::exists(store::database_path(options.store.folder), unreadable);
    auto broker_client = std::make_unique<cluster::BrokerClient>(
        options.zone, is_new ? std::optional(options.simulation.zone_number) : std::nullopt);
    if (!broker_client->await_lease(options.store.should_stop)) throw store::RecoveryStopped();
    return broker_client;
}

void warn_if_cut_off(const Simulation& simulation) {
    if (const ZoneTransferState& transfer_state = simulation.transfer_state(); transfer_state.is_zone())
        spdlog::warn("this world is the zone '{}', but without --nats it holds no lease and its portals are shut",
                     transfer_state.self.name);
}

cluster::ZoneOptions as_advertised(const ShardOptions& options, const net::Gateway& gateway) {
    cluster::ZoneOptions zone = options.zone;
    if (zone.address.empty()) zone.address = reachable(gateway.tcp_address());
    if (zone.url.empty()) zone.url = "ws://" + reachable(gateway.http_address()) + "/ws";
    return zone;
}

}  // namespace hearsay::shard
