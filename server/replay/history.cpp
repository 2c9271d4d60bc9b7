#include "replay/history.hpp"

#include <ranges>

namespace hearsay::replay {

History::History(const std::string& folder, int threads)
    : reader_(folder),
      runtime_(std::make_shared<const Runtime>(threads)),
      lost_end_(reader_.check_wal().damage),
      kept_(reader_.span()) {
    asset_ = restore_for(never).simulation->asset();
}

std::unique_ptr<Simulation> History::restore(const store::SnapshotInfo& snapshot) const {
    try {
        return reader_.restore(snapshot, runtime_, asset_.rules ? &asset_ : nullptr);
    } catch (const store::CorruptionError& damage) {
        throw store::CorruptionError(snapshot.title() + " is damaged: " + damage.what());
    }
}

History::Restored History::restore_for(Tick tick) const {
    std::string fault = "tick " + std::to_string(tick) + " has just been pruned from the history";
    const std::vector<store::SnapshotInfo> all = reader_.snapshots();
    for (const store::SnapshotInfo& snapshot : std::views::reverse(all)) {
        if (snapshot.tick > tick || !snapshot.damage.empty()) continue;
        try {
            return {snapshot, restore(snapshot)};
        } catch (const store::CorruptionError& damage) {
            fault = std::string(damage.what()) + "; there is none before it to start from";
        }
    }
    throw store::StoreError(fault);
}

}  // namespace hearsay::replay
