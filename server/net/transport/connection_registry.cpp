#include "net/transport/connection_registry.hpp"

#include <spdlog/spdlog.h>
#include <cctype>

#include "hearsay/v1/wire.pb.h"
#include "net/transport/connection.hpp"

namespace hearsay::net {
namespace {

DisconnectInfo shutting_down() { return {v1::DISCONNECT_REASON_SHUTTING_DOWN, "the server is stopping"}; }

std::string reason_label(v1::DisconnectReason reason) {
    std::string label = v1::DisconnectReason_Name(reason).substr(std::string_view("DISCONNECT_REASON_").size());
    for (char& letter : label) letter = static_cast<char>(std::tolower(letter));
    return label;
}

}  // namespace

void ConnectionRegistry::add(const std::shared_ptr<Connection>& connection) {
    connections_.emplace(connection->id(), connection);
    ++traffic_.connections;
    if (stopping_) {
        connection->disconnect(shutting_down());
    } else if (traffic_.connections > options_.limits.connections) {
        connection->disconnect({v1::DISCONNECT_REASON_SERVER_FULL,
                                fmt::format("the server is full, with {} connections; --max-connections raises that",
                                            options_.limits.connections)});
    }
}

uint64_t ConnectionRegistry::post(InboundEvent inbound) {
    const std::scoped_lock lock(queue_mutex_);
    queue_.push_back(std::move(inbound));
    return collections_;
}

std::vector<InboundEvent> ConnectionRegistry::collect() {
    const std::scoped_lock lock(queue_mutex_);
    ++collections_;
    std::vector<InboundEvent> inbound_events;
    inbound_events.reserve(queue_.size());
    inbound_events.swap(queue_);
    return inbound_events;
}

void ConnectionRegistry::deliver(OutboundPacket packet) {
    const auto found = connections_.find(packet.to);
    if (found != connections_.end()) found->second->send(std::move(packet));
}

void ConnectionRegistry::sweep() {
    const Instant now = options_.now();
    for (const auto& [id, connection] : connections_) connection->check_deadlines(now);
    std::erase_if(connections_, [](const auto& entry) { return entry.second->is_closed(); });
}

void ConnectionRegistry::stop() {
    stopping_ = true;
    for (const auto& [id, connection] : connections_) connection->disconnect(shutting_down());
}

void ConnectionRegistry::note_refusal(const std::string& peer, const std::string& why) {
    note_disconnect(peer, {v1::DISCONNECT_REASON_BAD_LOGIN, why});
}

void ConnectionRegistry::note_disconnect(const std::string& peer, const DisconnectInfo& disconnect_info) {
    constexpr int lines_per_second = 5;
    ++traffic_.disconnects[reason_label(disconnect_info.reason)];
    if (stopping_) return;
    if (const Instant now = options_.now(); seconds_between(log_window_start_, now) >= 1) {
        log_window_start_ = now;
        lines_in_window_ = 0;
    }
    if (++lines_in_window_ <= lines_per_second) spdlog::info("disconnected {}: {}", peer, disconnect_info.message);
}

}  // namespace hearsay::net
