#include "cluster/peer_table.hpp"

#include <algorithm>

#include "core/zone_name.hpp"
#include "hearsay/save/v1/zone_message.pb.h"
#include "store/codec/zone_transfer_state.hpp"

namespace hearsay::cluster {

namespace saved = save::v1;

saved::ZoneMessage PeerTable::message_header() const {
    saved::ZoneMessage zone_message;
    store::write(local_zone_.transfer_state().self, zone_message.mutable_from());
    zone_message.set_store_history(local_zone_.store_history());
    return zone_message;
}

bool PeerTable::is_current(const saved::ZoneMessage& zone_message) const {
    const auto report = statuses_.find(zone_message.from().name());
    return report != statuses_.end() && report->second.store_history == zone_message.store_history();
}

Envelope PeerTable::heartbeat(bool is_paused) const {
    constexpr double heartbeats_missed_when_down = 3.5;
    const Rulebook& rules = local_zone_.simulation().rules();
    saved::ZoneMessage zone_message = message_header();
    saved::ZoneMessage::Heartbeat& heartbeat = *zone_message.mutable_heartbeat();
    heartbeat.set_good_for_s(heartbeats_missed_when_down *
                             std::max(heartbeat_interval_s(options_), 1.0 / rules.tick_rate));
    heartbeat.set_address(options_.address);
    heartbeat.set_url(options_.url);
    heartbeat.set_is_paused(is_paused);
    heartbeat.set_has_players(rules.players.has_value());
    for (const Kind& kind : rules.kinds) {
        heartbeat.add_kinds(kind.name);
        if (kind.portable) heartbeat.add_portable_kinds(kind.name);
    }
    for (const auto& [history, peer] : local_zone_.transfer_state().peers) {
        saved::ZoneMessage::Heartbeat::KnownPeer& row = *heartbeat.add_known_peers();
        row.set_history(history);
        row.set_highest_admitted(peer.highest_admitted());
    }
    return {"", zone_message.SerializeAsString()};
}

void PeerTable::hear(const saved::ZoneMessage& heartbeat, double now_s) {
    const ZoneTransferState& transfer_state = local_zone_.transfer_state();
    const ZoneIdentity from = store::read(heartbeat.from());
    if (from.name == transfer_state.self.name || !is_zone_name(from.name)) return;
    const saved::ZoneMessage::Heartbeat& said = heartbeat.heartbeat();
    PeerStatus& report = statuses_[from.name];
    report = {.identity = from,
              .store_history = heartbeat.store_history(),
              .good_until_s = now_s + said.good_for_s(),
              .address = said.address(),
              .url = said.url(),
              .is_paused = said.is_paused(),
              .has_players = said.has_players(),
              .kinds = {said.kinds().begin(), said.kinds().end()},
              .portable_kinds = {said.portable_kinds().begin(), said.portable_kinds().end()},
              .clashes = clashes(from)};
    for (const saved::ZoneMessage::Heartbeat::KnownPeer& row : said.known_peers()) {
        if (row.history() != transfer_state.self.history) continue;
        report.knows_me = true;
        report.highest_admitted = row.highest_admitted();
    }
    if (report.clashes || transfer_state.peers.contains(from.history)) return;
    saved::TransferOp meeting;
    *meeting.mutable_meet() = heartbeat.from();
    local_zone_.apply_transfer_op(meeting);
}

bool PeerTable::clashes(const ZoneIdentity& other) const {
    const ZoneTransferState& transfer_state = local_zone_.transfer_state();
    return other.number == transfer_state.self.number ||
           std::ranges::any_of(transfer_state.peers, [&](const auto& known) {
               return known.second.identity.number == other.number && known.first != other.history;
           });
}

const PeerStatus* PeerTable::find(const std::string& zone, double now_s) const {
    const auto found = statuses_.find(zone);
    return found == statuses_.end() || found->second.good_until_s <= now_s || found->second.clashes ? nullptr
                                                                                                    : &found->second;
}

std::string_view PeerTable::unavailable_reason(const std::string& zone, double now_s) const {
    const auto found = statuses_.find(zone);
    if (found == statuses_.end() || found->second.good_until_s <= now_s) return "that zone is down";
    const PeerStatus& report = found->second;
    if (report.clashes) return "its zone number is another world's, so their ids would clash";
    if (!report.knows_me) return "that zone has not accepted this one";
    if (report.is_paused) return "that zone is paused";
    const auto outbox = local_zone_.transfer_state().outboxes.find(zone);
    const bool has_outbox = outbox != local_zone_.transfer_state().outboxes.end();
    if (report.highest_admitted > (has_outbox ? outbox->second.last_number : 0))
        return "it has admitted travellers that this world never sent, so this is an older copy; restore all zones "
               "from the same moment";
    if (has_outbox && outbox->second.waiting.size() >= options_.max_waiting)
        return "too many are on their way there; --max-travellers raises the limit";
    return {};
}

}  // namespace hearsay::cluster
