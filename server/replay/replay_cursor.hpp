#pragma once

#include "replay/history.hpp"
#include "store/playback.hpp"

namespace hearsay::replay {

/// A forward-only cursor: re-simulates the history from a snapshot and the journal.
class ReplayCursor {
public:
    /// Starts at the latest snapshot that is no later than `tick`. Keeps the reference.
    ReplayCursor(const History& history, Tick tick, store::PlaybackOptions options = {});

    Simulation& simulation() const { return *start_.simulation; }

    /// How many ticks have run, and so the number of the next.
    Tick tick() const { return simulation().scene().tick; }

    /// Applies the next tick's inputs. Idempotent. False at the journal's end.
    bool take_inputs();

    /// Applies the inputs and runs the tick. False at the journal's end.
    bool step();

    /// See store::Playback. The world should then equal the snapshot.
    void take_inputs_before(const store::SnapshotInfo& snapshot) { playback_.take_inputs_before(snapshot); }

    /// Throws store::CorruptionError when the journal ends sooner.
    void run_to(Tick last);

    const store::PlaybackReport& report() const { return playback_.report(); }

    /// Why the replay so far may have diverged from the recording, or empty.
    std::string divergence_warning() const;

private:
    const History& history_;
    History::Restored start_;
    store::Playback playback_;
};

}  // namespace hearsay::replay
