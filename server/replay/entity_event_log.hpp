#pragma once

#include <deque>
#include <set>

#include "replay/name_resolver.hpp"
#include "replay/replay_cursor.hpp"

namespace hearsay::replay {

/// Something that an entity did or that happened to it.
struct EntityEvent {
    enum class Type : uint8_t { action, despawned, command };

    Tick tick = 0;
    Type type{};
    std::string what;  ///< The action's name, the despawn cause or the command's name.
    why::Who actor;    ///< For a despawn, the entity that caused it. Empty for a command.
    why::Who target;
};

/// `bram (guard 3) attack alice (hero 9)`, `alice (hero 9) died, by bram (guard 3)`.
std::string format(const EntityEvent& entity_event);

/// Replays the history and collects the events that involve the entity with a given id or name.
class EntityEventLog {
public:
    /// Ignores events before `from`, and keeps the latest `maximum`. Keeps the reference.
    EntityEventLog(const History& history, EntityQuery entity, Tick from, size_t maximum);
    EntityEventLog(const EntityEventLog&) = delete;
    EntityEventLog& operator=(const EntityEventLog&) = delete;

    ReplayCursor& cursor() { return cursor_; }
    void run_to(Tick last);

    const std::deque<EntityEvent>& entity_events() const { return entity_events_; }
    uint64_t left_out() const { return left_out_; }

private:
    store::PlaybackOptions listen();
    void note_matching_entity();
    void note_command(Command command, const CommandResult& result);
    void note_tick();
    void note(EntityEvent entity_event);

    EntityQuery entity_;
    Tick from_;
    size_t maximum_;
    ReplayCursor cursor_;
    NameResolver names_;
    std::set<EntityId> matching_entities_;
    std::deque<EntityEvent> entity_events_;
    uint64_t left_out_ = 0;
};

}  // namespace hearsay::replay
