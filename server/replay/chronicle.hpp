#pragma once

#include <deque>
#include <set>

#include "replay/naming.hpp"
#include "replay/reel.hpp"

namespace hearsay::replay {

/// Something that an entity did, or that befell it.
struct Happening {
    enum class Type : uint8_t { action, despawned, command };

    Tick tick = 0;
    Type type{};
    std::string what;  ///< An action's name, how it ended, or a command's name.
    why::Who actor;    ///< For an ending, whoever brought it about; nobody for a command.
    why::Who target;
};

/// `bram (guard 3) attack alice (hero 9)`, `alice (hero 9) died, by bram (guard 3)`.
std::string format(const Happening& happening);

/// Runs the history, and notes what involved whoever bore an id or a name.
class Chronicle {
public:
    /// Notes nothing before `from`, and keeps the latest `maximum`. Keeps the reference.
    Chronicle(const History& history, EntityQuery entity, Tick from, size_t maximum);
    Chronicle(const Chronicle&) = delete;
    Chronicle& operator=(const Chronicle&) = delete;

    Reel& reel() { return reel_; }
    void run_to(Tick last);

    const std::deque<Happening>& happenings() const { return happenings_; }
    uint64_t left_out() const { return left_out_; }

private:
    store::PlaybackOptions listen();
    void note_bearer();
    void note_command(Command command, const CommandResult& result);
    void note_tick();
    void note(Happening happening);

    EntityQuery entity_;
    Tick from_;
    size_t maximum_;
    Reel reel_;
    Namebook names_;
    std::set<EntityId> bearers_;
    std::deque<Happening> happenings_;
    uint64_t left_out_ = 0;
};

}  // namespace hearsay::replay
