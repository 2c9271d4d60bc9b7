#include "cluster/zone.hpp"

#include "hearsay/save/v1/letter.pb.h"
#include "store/codec/zone_transfer_state.hpp"
#include "store/folder.hpp"

namespace hearsay::cluster {

Zone::Zone(Homeland& home, Link& link, ZoneOptions options) : home_(home), link_(link), options_(std::move(options)) {
    if (!home_.transfer_state().is_zone()) found();
    const ZoneIdentity& self = home_.transfer_state().self;
    readings_.name = self.name;
    readings_.number = self.number;
    founding_mark_ = home_.mark();
}

void Zone::found() {
    const uint32_t number = zone_number_of(EntityId{home_.simulation().state().world.last_id});
    save::v1::TransferOp transfer_op;
    store::write({options_.name, number, store::new_history()}, transfer_op.mutable_found());
    home_.apply_transfer_op(transfer_op);
}

std::vector<Link::Incoming::Answer> Zone::exchange(bool is_paused) {
    Link::Incoming incoming = link_.collect();
    readings_.broker_is_up = incoming.is_up;
    owes_players_ |= incoming.wants_players;
    for (const std::string& letter : incoming.letters) read_letter(letter, is_paused);
    if (!incoming.is_up) neighbours_.forget_reports();
    event_publisher_.note_published(incoming.published);
    const double now_s = uptime_s();
    if (!is_paused) portals_.send_off(incoming.is_up, now_s);
    if (incoming.is_up && now_s >= beacon_at_s_) {
        beacon_at_s_ = now_s + beacon_interval_s(options_);
        outgoing_.envelopes.push_back(neighbours_.beacon(is_paused));
    }
    return std::move(incoming.answers);
}

void Zone::read_letter(const std::string& bytes, bool is_paused) {
    save::v1::Letter letter;
    if (!letter.ParseFromString(bytes)) return;
    if (letter.has_beacon()) {
        // One that has just come up is answered at once, so that portals open without a wait.
        const bool was_up = find(letter.from().name()) != nullptr;
        neighbours_.hear(letter, uptime_s());
        if (!was_up && find(letter.from().name()) != nullptr) beacon_at_s_ = 0;
    } else if (letter.has_receipt()) {
        exchange_.take_receipt(letter);
    } else if (letter.has_piece() && !is_paused) {
        if (const EntityId arrived = exchange_.take_piece(letter); arrived != invalid_entity) note_arrival(arrived);
    }
}

void Zone::note_arrival(EntityId transfer) {
    portals_.note_arrival(transfer);
    const auto& names = home_.simulation().state().world.player_names;
    if (const auto player = names.find(transfer); player != names.end()) outgoing_.residents.push_back(player->second);
}

void Zone::dispatch() {
    if (founding_mark_) {
        if (home_.durable() < *founding_mark_) return;
        link_.enrol(home_.transfer_state().self);
        founding_mark_.reset();
    }
    if (std::exchange(owes_players_, false)) list_all_players();
    if (!outgoing_.enquiries.empty())
        for (const auto& [history, neighbour] : home_.transfer_state().neighbours)
            outgoing_.neighbours.insert(neighbour.identity.name);
    exchange_.send_due(uptime_s(), outgoing_.envelopes);
    outgoing_.events = event_publisher_.take_due();
    link_.send(std::exchange(outgoing_, {}));
}

void Zone::list_all_players() {
    for (const auto& [name, player] : home_.simulation().state().world.players) {
        list(name);
        outgoing_.residents.push_back(name);
    }
    for (const auto& [name, zone] : home_.transfer_state().absences) list(name);
    outgoing_.players_are_all = true;
}

ZoneReadings Zone::readings() const {
    ZoneReadings readings = readings_;
    readings.holds_lease = link_.holds_lease();
    if (!readings.holds_lease) {
        readings.broker_is_up = false;
        for (auto& [zone, is_open] : readings.portals_open) is_open = 0;
    }
    const ZoneTransferState& transfer_state = home_.transfer_state();
    for (const auto& [zone, outbox] : transfer_state.outboxes) {
        readings.waiting[zone] = outbox.waiting.size();
        readings.departures[zone] = outbox.last_number;
    }
    for (const auto& [history, known] : transfer_state.neighbours) {
        readings.arrivals[known.identity.name] += known.admitted_through + known.admitted_beyond.size();
        readings.deferrals.try_emplace(known.identity.name, 0);
    }
    readings.events_waiting = transfer_state.outbound_events.size();
    readings.events_published = transfer_state.published;
    // A series that starts at 0 shows its first rise.
    for (ZoneReadings::ByZone* series :
         {&readings.waiting, &readings.departures, &readings.resends, &readings.refusals})
        for (const auto& [zone, is_open] : readings.portals_open) series->try_emplace(zone, 0);
    return readings;
}

}  // namespace hearsay::cluster
