#pragma once

#include "replay/history.hpp"
#include "store/playback.hpp"

namespace hearsay::replay {

/// One pass through the history, which only goes forward.
class ReplayCursor {
public:
    /// Starts at the latest snapshot that is no later than `tick`. Keeps the reference.
    ReplayCursor(const History& history, Tick tick, store::PlaybackOptions options = {});

    Simulation& simulation() const { return *start_.simulation; }

    /// How many ticks have run, and so the number of the next.
    Tick tick() const { return simulation().scene().tick; }

    /// Applies what came in before the next tick. Calling it again does nothing. False at the journal's end.
    bool take_inputs();

    /// The same, and then that tick.
    bool step();

    /// As store::Playback's. The world should then be what the snapshot holds.
    void take_inputs_before(const store::SnapshotInfo& snapshot) { playback_.take_inputs_before(snapshot); }

    /// Throws store::CorruptionError when the journal ends sooner.
    void run_to(Tick last);

    const store::PlaybackReport& report() const { return playback_.report(); }

    /// Why what it has run so far may not be what happened, or empty.
    std::string divergence_warning() const;

private:
    const History& history_;
    History::Restored start_;
    store::Playback playback_;
};

}  // namespace hearsay::replay
