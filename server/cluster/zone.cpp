#include "cluster/zone.hpp"

#include "hearsay/save/v1/zone_message.pb.h"
#include "sim/api/entities.hpp"
#include "sim/api/players.hpp"
#include "store/codec/zone_transfer_state.hpp"
#include "store/folder.hpp"

namespace hearsay::cluster {

Zone::Zone(LocalZone& local_zone, BrokerClient& broker_client, ZoneOptions options)
    : local_zone_(local_zone), broker_client_(broker_client), options_(std::move(options)) {
    if (!local_zone_.transfer_state().is_zone()) found();
    const ZoneIdentity& self = local_zone_.transfer_state().self;
    metrics_.name = self.name;
    metrics_.number = self.number;
    identity_mark_ = local_zone_.mark();
}

void Zone::found() {
    const uint32_t number = zone_number_of(last_entity_id(local_zone_.simulation()));
    save::v1::TransferOp transfer_op;
    store::write({options_.name, number, store::new_history()}, transfer_op.mutable_found());
    local_zone_.apply_transfer_op(transfer_op);
}

std::vector<BrokerClient::Incoming::Answer> Zone::exchange(bool is_paused) {
    BrokerClient::Incoming incoming = broker_client_.collect();
    metrics_.broker_is_up = incoming.is_up;
    owes_players_ |= incoming.wants_players;
    for (const std::string& zone_message : incoming.zone_messages) read_zone_message(zone_message, is_paused);
    if (!incoming.is_up) peers_.forget_statuses();
    event_publisher_.note_published(incoming.published);
    const double now_s = uptime_s();
    if (!is_paused) portals_.hand_off(incoming.is_up, now_s);
    if (incoming.is_up && now_s >= heartbeat_at_s_) {
        heartbeat_at_s_ = now_s + heartbeat_interval_s(options_);
        outgoing_.envelopes.push_back(peers_.heartbeat(is_paused));
    }
    return std::move(incoming.answers);
}

void Zone::read_zone_message(const std::string& bytes, bool is_paused) {
    save::v1::ZoneMessage zone_message;
    if (!zone_message.ParseFromString(bytes)) return;
    if (zone_message.has_heartbeat()) {
        // Answer a peer that has just come up at once, so that portals open without delay.
        const bool was_up = find(zone_message.from().name()) != nullptr;
        peers_.hear(zone_message, uptime_s());
        if (!was_up && find(zone_message.from().name()) != nullptr) heartbeat_at_s_ = 0;
    } else if (zone_message.has_ack()) {
        handoff_.take_ack(zone_message);
    } else if (zone_message.has_fragment() && !is_paused) {
        if (const EntityId arrived = handoff_.take_fragment(zone_message); arrived != invalid_entity)
            note_arrival(arrived);
    }
}

void Zone::note_arrival(EntityId entity) {
    portals_.note_arrival(entity);
    if (const auto player = player_name_of(local_zone_.simulation(), entity)) outgoing_.residents.push_back(*player);
}

void Zone::dispatch() {
    if (identity_mark_) {
        if (local_zone_.durable() < *identity_mark_) return;
        broker_client_.register_zone(local_zone_.transfer_state().self);
        identity_mark_.reset();
    }
    if (std::exchange(owes_players_, false)) list_all_players();
    if (!outgoing_.player_lookups.empty())
        for (const auto& [history, peer] : local_zone_.transfer_state().peers)
            outgoing_.peers.insert(peer.identity.name);
    handoff_.send_due(uptime_s(), outgoing_.envelopes);
    outgoing_.events = event_publisher_.take_due();
    broker_client_.send(std::exchange(outgoing_, {}));
}

void Zone::list_all_players() {
    for (const PlayerInfo& player : list_players(local_zone_.simulation())) {
        list(player.name);
        outgoing_.residents.push_back(player.name);
    }
    for (const auto& [name, zone] : local_zone_.transfer_state().absences) list(name);
    outgoing_.players_are_all = true;
}

ZoneMetrics Zone::metrics() const {
    ZoneMetrics metrics = metrics_;
    metrics.holds_lease = broker_client_.holds_lease();
    if (!metrics.holds_lease) {
        metrics.broker_is_up = false;
        for (auto& [zone, is_open] : metrics.portals_open) is_open = 0;
    }
    const ZoneTransferState& transfer_state = local_zone_.transfer_state();
    for (const auto& [zone, outbox] : transfer_state.outboxes) {
        metrics.waiting[zone] = outbox.waiting.size();
        metrics.departures[zone] = outbox.last_number;
    }
    for (const auto& [history, known] : transfer_state.peers) {
        metrics.arrivals[known.identity.name] += known.admitted_through + known.admitted_beyond.size();
        metrics.deferrals.try_emplace(known.identity.name, 0);
    }
    metrics.events_waiting = transfer_state.outbound_events.size();
    metrics.events_published = transfer_state.published;
    // Start each series at 0, so that its first increase shows.
    for (ZoneMetrics::ByZone* series : {&metrics.waiting, &metrics.departures, &metrics.resends, &metrics.refusals})
        for (const auto& [zone, is_open] : metrics.portals_open) series->try_emplace(zone, 0);
    return metrics;
}

}  // namespace hearsay::cluster
