#include "net/switchboard.hpp"

#include <spdlog/spdlog.h>
#include <cctype>

#include "hearsay/v1/wire.pb.h"
#include "net/connection.hpp"

namespace hearsay::net {
namespace {

Farewell shutting_down() { return {v1::DISCONNECT_REASON_SHUTTING_DOWN, "the server is stopping"}; }

std::string reason_label(v1::DisconnectReason reason) {
    std::string label = v1::DisconnectReason_Name(reason).substr(std::string_view("DISCONNECT_REASON_").size());
    for (char& letter : label) letter = static_cast<char>(std::tolower(letter));
    return label;
}

}  // namespace

void Switchboard::add(const std::shared_ptr<Connection>& connection) {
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

uint64_t Switchboard::post(Arrival arrival) {
    const std::scoped_lock lock(queue_mutex_);
    queue_.push_back(std::move(arrival));
    return collections_;
}

std::vector<Arrival> Switchboard::collect() {
    const std::scoped_lock lock(queue_mutex_);
    ++collections_;
    std::vector<Arrival> arrivals;
    arrivals.reserve(queue_.size());
    arrivals.swap(queue_);
    return arrivals;
}

void Switchboard::deliver(Parcel parcel) {
    const auto found = connections_.find(parcel.to);
    if (found != connections_.end()) found->second->send(std::move(parcel));
}

void Switchboard::sweep() {
    const Instant now = options_.now();
    for (const auto& [id, connection] : connections_) connection->check_deadlines(now);
    std::erase_if(connections_, [](const auto& entry) { return entry.second->is_closed(); });
}

void Switchboard::stop() {
    stopping_ = true;
    for (const auto& [id, connection] : connections_) connection->disconnect(shutting_down());
}

void Switchboard::note_refusal(const std::string& peer, const std::string& why) {
    note_farewell(peer, {v1::DISCONNECT_REASON_BAD_LOGIN, why});
}

void Switchboard::note_farewell(const std::string& peer, const Farewell& farewell) {
    constexpr int lines_per_second = 5;
    ++traffic_.disconnects[reason_label(farewell.reason)];
    if (stopping_) return;
    if (const Instant now = options_.now(); seconds_between(log_window_start_, now) >= 1) {
        log_window_start_ = now;
        lines_in_window_ = 0;
    }
    if (++lines_in_window_ <= lines_per_second) spdlog::info("disconnected {}: {}", peer, farewell.message);
}

}  // namespace hearsay::net
