#include "replay/replay_cursor.hpp"

#include <fmt/core.h>

#include "sim/version.hpp"

namespace hearsay::replay {

ReplayCursor::ReplayCursor(const History& history, Tick tick, store::PlaybackOptions options)
    : history_(history),
      start_(history.restore_for(tick)),
      playback_(history.reader(), start_.snapshot, *start_.simulation, std::move(options)) {}

bool ReplayCursor::take_inputs() {
    try {
        return playback_.take_inputs();
    } catch (const store::CorruptionError& damage) {
        if (history_.reader().span().first > tick())
            throw store::StoreError(
                fmt::format("the server pruned tick {} while it was being replayed; start later with --from", tick()));
        throw store::CorruptionError(fmt::format("after tick {}, {}", tick(), damage.what()));
    }
}

bool ReplayCursor::step() {
    if (!take_inputs()) return false;
    playback_.step();
    history_.on_tick(tick());
    return true;
}

void ReplayCursor::run_to(Tick last) {
    while (tick() < last)
        if (!step())
            throw store::CorruptionError(fmt::format("the journal ends at tick {}, short of tick {}", tick(), last));
}

std::string ReplayCursor::divergence_warning() const {
    if (const std::optional<uint32_t> version = report().other_version)
        return fmt::format(
            "this history is from version {} of the simulation, and this program has version {}, so agents may act "
            "otherwise than they did",
            *version, simulation_version);
    if (const std::optional<Tick> mismatch = report().first_mismatch)
        return fmt::format(
            "by tick {} the replay differed from the journal's hash, so from there on it is not what happened",
            *mismatch);
    return {};
}

}  // namespace hearsay::replay
