#include "store/codec/zone_transfer_state.hpp"

namespace hearsay::store {

void write(const ZoneIdentity& identity, saved::ZoneIdentity* out) {
    out->set_name(identity.name);
    out->set_number(identity.number);
    out->set_history(identity.history);
}

ZoneIdentity read(const saved::ZoneIdentity& identity) {
    return {identity.name(), identity.number(), identity.history()};
}

void write(const ZoneTransferState& transfer_state, saved::ZoneTransferState* out) {
    write(transfer_state.self, out->mutable_self());
    for (const auto& [zone, outbox] : transfer_state.outboxes) {
        saved::ZoneTransferState::Outbox& box = *out->add_outboxes();
        box.set_zone(zone);
        box.set_last_number(outbox.last_number);
        for (const auto& [number, waiting] : outbox.waiting) {
            saved::ZoneTransferState::Waiting& row = *box.add_waiting();
            row.set_number(number);
            row.set_player(waiting.player);
            row.set_transfer(waiting.transfer);
        }
    }
    for (const auto& [history, peer] : transfer_state.peers) {
        saved::ZoneTransferState::Peer& row = *out->add_peers();
        write(peer.identity, row.mutable_identity());
        row.set_admitted_through(peer.admitted_through);
        for (const uint64_t number : peer.admitted_beyond) row.add_admitted_beyond(number);
    }
    for (const auto& [player, zone] : transfer_state.absences) {
        saved::ZoneTransferState::Absence& row = *out->add_absences();
        row.set_player(player);
        row.set_zone(zone);
    }
    out->set_published(transfer_state.published);
    for (const auto& [name, json] : transfer_state.outbound_events) {
        saved::OutboundEvent& row = *out->add_outbound_events();
        row.set_name(name);
        row.set_json(json);
    }
}

ZoneTransferState read(const saved::ZoneTransferState& from) {
    ZoneTransferState transfer_state{.self = read(from.self()), .published = from.published()};
    for (const saved::ZoneTransferState::Outbox& box : from.outboxes()) {
        ZoneTransferState::Outbox& outbox = transfer_state.outboxes[box.zone()];
        outbox.last_number = box.last_number();
        for (const saved::ZoneTransferState::Waiting& row : box.waiting())
            outbox.waiting[row.number()] = {row.player(), row.transfer()};
    }
    for (const saved::ZoneTransferState::Peer& row : from.peers())
        transfer_state.peers[row.identity().history()] = {
            read(row.identity()), row.admitted_through(), {row.admitted_beyond().begin(), row.admitted_beyond().end()}};
    for (const saved::ZoneTransferState::Absence& row : from.absences()) {
        if (!transfer_state.outboxes.contains(row.zone()))
            throw CorruptionError("a player left for a zone that has no outbox");
        transfer_state.absences[row.player()] = row.zone();
    }
    for (const saved::OutboundEvent& row : from.outbound_events())
        transfer_state.outbound_events.push_back({row.name(), row.json()});
    return transfer_state;
}

}  // namespace hearsay::store
