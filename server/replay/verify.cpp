#include "replay/verify.hpp"

#include <fmt/core.h>

#include "replay/replay_cursor.hpp"

namespace hearsay::replay {
namespace {

class Verifier {
public:
    Verifier(const History& history, Span span) : history_(history), cursor_(history, span.first), last_(span.last) {
        result_.ran.first = result_.last_agreed = cursor_.tick();
    }

    VerifyResult run() {
        try {
            for (const store::SnapshotInfo& snapshot : history_.reader().snapshots())
                if (snapshot.tick > cursor_.tick() && snapshot.tick <= last_ && snapshot.damage.empty() &&
                    agrees_up_to(snapshot.tick))
                    compare_with(snapshot);
            agrees_up_to(last_);
        } catch (const store::CorruptionError& damage) {
            result_.fault = damage.what();
        }
        if (result_.fault.empty()) result_.fault = history_.lost_end();
        result_.ran.last = cursor_.tick();
        result_.commands = cursor_.report().commands;
        result_.reloads = cursor_.report().reloads;
        result_.hashes_checked = cursor_.report().hashes_checked;
        result_.state_hash = cursor_.simulation().state_hash();
        return result_;
    }

private:
    bool agrees_up_to(Tick tick) {
        const store::PlaybackReport& report = cursor_.report();
        while (result_.fault.empty() && cursor_.tick() < tick) {
            const uint64_t checked = report.hashes_checked;
            cursor_.run_to(cursor_.tick() + 1);
            if (report.other_version) {
                result_.fault =
                    cursor_.divergence_warning() + "; use the release that wrote it, or start later with --from";
            } else if (report.first_mismatch) {
                note_mismatch(*report.first_mismatch, "the journal's hash");
            } else if (report.hashes_checked > checked) {
                result_.last_agreed = cursor_.tick();
            }
        }
        return result_.fault.empty();
    }

    void compare_with(const store::SnapshotInfo& snapshot) {
        std::unique_ptr<Simulation> saved;
        try {
            saved = history_.restore(snapshot);
        } catch (const store::CorruptionError&) {
            throw;
        } catch (const store::StoreError&) {
            return;  // A live server has pruned it since.
        }
        cursor_.take_inputs_before(snapshot);
        ++result_.snapshots_checked;
        if (saved->state_hash() == cursor_.simulation().state_hash()) {
            result_.last_agreed = snapshot.tick;
        } else {
            note_mismatch(snapshot.tick, "snapshot " + std::to_string(snapshot.id));
        }
    }

    void note_mismatch(Tick tick, const std::string& record) {
        result_.first_mismatch = tick;
        result_.fault = fmt::format("at tick {} the replay differs from {}", tick, record);
        if (result_.last_agreed < tick)
            result_.fault += fmt::format("; it last agreed at tick {}", result_.last_agreed);
    }

    const History& history_;
    ReplayCursor cursor_;
    Tick last_;
    VerifyResult result_;
};

}  // namespace

VerifyResult verify(const History& history, Span span) { return Verifier(history, span).run(); }

}  // namespace hearsay::replay
