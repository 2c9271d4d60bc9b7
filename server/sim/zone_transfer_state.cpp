#include "sim/zone_transfer_state.hpp"

#include <algorithm>

namespace hearsay {

void ZoneTransferState::Peer::note_admitted(uint64_t number, uint64_t settled) {
    admitted_beyond.insert(number);
    admitted_through = std::max(admitted_through, settled);
    while (!admitted_beyond.empty() && *admitted_beyond.begin() <= admitted_through + 1)
        admitted_through = std::max(admitted_through, admitted_beyond.extract(admitted_beyond.begin()).value());
}

bool ZoneTransferState::is_on_the_way(const std::string& player) const {
    const auto absence = absences.find(player);
    return absence != absences.end() &&
           std::ranges::any_of(outboxes.at(absence->second).waiting,
                               [&](const auto& entry) { return entry.second.player == player; });
}

}  // namespace hearsay
