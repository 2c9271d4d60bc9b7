#include "cluster/neighbours.hpp"

#include <algorithm>

#include "core/zone_name.hpp"
#include "hearsay/save/v1/letter.pb.h"
#include "store/codec/zone_transfer_state.hpp"

namespace hearsay::cluster {

namespace saved = save::v1;

saved::Letter Neighbours::letterhead() const {
    saved::Letter letter;
    store::write(home_.transfer_state().self, letter.mutable_from());
    letter.set_store_history(home_.store_history());
    return letter;
}

bool Neighbours::is_current(const saved::Letter& letter) const {
    const auto report = reports_.find(letter.from().name());
    return report != reports_.end() && report->second.store_history == letter.store_history();
}

Envelope Neighbours::beacon(bool is_paused) const {
    constexpr double beacons_missed_when_down = 3.5;
    const Rulebook& rules = home_.simulation().rules();
    saved::Letter letter = letterhead();
    saved::Letter::Beacon& beacon = *letter.mutable_beacon();
    beacon.set_good_for_s(beacons_missed_when_down * std::max(beacon_interval_s(options_), 1.0 / rules.tick_rate));
    beacon.set_address(options_.address);
    beacon.set_url(options_.url);
    beacon.set_is_paused(is_paused);
    beacon.set_has_players(rules.players.has_value());
    for (const Kind& kind : rules.kinds) {
        beacon.add_kinds(kind.name);
        if (kind.portable) beacon.add_portable_kinds(kind.name);
    }
    for (const auto& [history, neighbour] : home_.transfer_state().neighbours) {
        saved::Letter::Beacon::Acquaintance& row = *beacon.add_acquaintances();
        row.set_history(history);
        row.set_highest_admitted(neighbour.highest_admitted());
    }
    return {"", letter.SerializeAsString()};
}

void Neighbours::hear(const saved::Letter& beacon, double now_s) {
    const ZoneTransferState& transfer_state = home_.transfer_state();
    const ZoneIdentity from = store::read(beacon.from());
    if (from.name == transfer_state.self.name || !is_zone_name(from.name)) return;
    const saved::Letter::Beacon& said = beacon.beacon();
    ZoneReport& report = reports_[from.name];
    report = {.identity = from,
              .store_history = beacon.store_history(),
              .good_until_s = now_s + said.good_for_s(),
              .address = said.address(),
              .url = said.url(),
              .is_paused = said.is_paused(),
              .has_players = said.has_players(),
              .kinds = {said.kinds().begin(), said.kinds().end()},
              .portable_kinds = {said.portable_kinds().begin(), said.portable_kinds().end()},
              .clashes = clashes(from)};
    for (const saved::Letter::Beacon::Acquaintance& row : said.acquaintances()) {
        if (row.history() != transfer_state.self.history) continue;
        report.knows_me = true;
        report.highest_admitted = row.highest_admitted();
    }
    if (report.clashes || transfer_state.neighbours.contains(from.history)) return;
    saved::TransferOp meeting;
    *meeting.mutable_meet() = beacon.from();
    home_.apply_transfer_op(meeting);
}

bool Neighbours::clashes(const ZoneIdentity& other) const {
    const ZoneTransferState& transfer_state = home_.transfer_state();
    return other.number == transfer_state.self.number ||
           std::ranges::any_of(transfer_state.neighbours, [&](const auto& known) {
               return known.second.identity.number == other.number && known.first != other.history;
           });
}

const ZoneReport* Neighbours::find(const std::string& zone, double now_s) const {
    const auto found = reports_.find(zone);
    return found == reports_.end() || found->second.good_until_s <= now_s || found->second.clashes ? nullptr
                                                                                                   : &found->second;
}

std::string_view Neighbours::obstacle(const std::string& zone, double now_s) const {
    const auto found = reports_.find(zone);
    if (found == reports_.end() || found->second.good_until_s <= now_s) return "that zone is down";
    const ZoneReport& report = found->second;
    if (report.clashes) return "its zone number is another world's, so their ids would clash";
    if (!report.knows_me) return "that zone has not accepted this one";
    if (report.is_paused) return "that zone is paused";
    const auto outbox = home_.transfer_state().outboxes.find(zone);
    const bool has_outbox = outbox != home_.transfer_state().outboxes.end();
    if (report.highest_admitted > (has_outbox ? outbox->second.last_number : 0))
        return "it has admitted travellers that this world never sent, so this is an older copy; restore all zones "
               "from the same moment";
    if (has_outbox && outbox->second.waiting.size() >= options_.max_waiting)
        return "too many are on their way there; --max-travellers raises the limit";
    return {};
}

}  // namespace hearsay::cluster
