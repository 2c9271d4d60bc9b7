#include "replay/past_think.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <ranges>

#include "core/text/user_text.hpp"
#include "model/format.hpp"
#include "replay/entity_event_log.hpp"
#include "sim/api/entities.hpp"
#include "sim/api/minds.hpp"
#include "sim/api/players.hpp"

namespace hearsay::replay {
namespace {

/// Searches the history backwards, one snapshot interval at a time, since most answers are in the latest.
class ThinkSearch {
public:
    ThinkSearch(const History& history, EntityQuery entity) : history_(history), entity_(std::move(entity)) {}

    PastThink run(Tick at) {
        // The last tick that is kept has yet to run.
        const Tick end = std::min(at + 1, history_.kept().last);
        for (Tick until = end;;) {
            ReplayCursor cursor(history_, std::max(until - 1, history_.kept().first));
            const Tick start = cursor.tick();
            record_thinks(cursor, until);
            if (until == end) check_is_an_agent(cursor.simulation(), start, end);
            if (found_) {
                const bool is_there = until == end && cursor.simulation().scene().slot_of(agent()) != no_slot;
                found_->divergence_warning = cursor.divergence_warning();
                return is_there ? annotated(cursor.simulation()) : annotated_as_it_was();
            }
            if (start <= history_.kept().first)
                throw HistoryError(fmt::format("'{}' has no think from tick {}, where the history begins, to tick {}",
                                               printable(entity_.text), start, at));
            until = start;
        }
    }

private:
    EntityId agent() const { return found_->explanation.agent.id; }

    void record_thinks(ReplayCursor& cursor, Tick until) {
        Simulation& simulation = cursor.simulation();
        while (cursor.tick() < until) {
            const Tick tick = cursor.tick();
            cursor.take_inputs();
            const EntityId bearer = entity_named(entity_, simulation);
            if (bearer != invalid_entity && !is_agent_watched(simulation, bearer)) simulation.watch(bearer);
            cursor.run_to(tick + 1);
            if (auto think = take_trace(simulation, bearer)) found_ = PastThink{tick, std::move(*think)};
            for (const DespawnEvent& despawned : simulation.scene().despawns)
                if (despawned.id == bearer || is_agent_watched(simulation, despawned.id))
                    despawns_.try_emplace(despawned.id, tick);
        }
    }

    void check_is_an_agent(const Simulation& simulation, Tick start, Tick end) const {
        if (found_) return;
        check_is_known(entity_, simulation);
        const EntityId id = entity_named(entity_, simulation);
        const EntityInfo info = entity_info(simulation, id);
        const bool is_player = std::ranges::any_of(list_players(simulation),
                                                   [&](const PlayerInfo& player) { return player.avatar == id; });
        if (is_player || (info.kind != none<KindId> && !info.has_mind))
            throw HistoryError("'" + printable(entity_.text) + (is_player ? "' is a player, and" : "'") +
                               " has no mind to read. " + suggest_agent(id, start, end));
    }

    /// A hint for a query about an entity with no mind: the user most likely wants the last agent that acted on it.
    std::string suggest_agent(EntityId victim, Tick start, Tick end) const {
        constexpr size_t max_events_searched = 1000;
        constexpr double shortest_search_s = 60;
        const Tick from = std::min(start, end - history_.rules().ticks(shortest_search_s));
        EntityEventLog event_log(history_, entity_, std::max(from, history_.kept().first), max_events_searched);
        event_log.run_to(end);
        for (const EntityEvent& last : std::views::reverse(event_log.entity_events()))
            if (last.type == EntityEvent::Type::action && last.target.id == victim && last.actor.id != victim)
                return fmt::format("The last thing done to it was {}, by {}: try --why {} --at {}{}", last.what,
                                   format_who(last.actor), raw(last.actor.id), last.tick,
                                   entity_.by == Lookup::any ? "" : " --by id");
        return "--events lists what happened to it";
    }

    /// A think does not record names, true positions or the sources of rumours. `explain` adds them for a living agent.
    PastThink annotated(Simulation& simulation) {
        restore_trace(simulation, found_->explanation);
        if (std::optional<why::Explanation> whole = simulation.explain(agent()))
            found_->explanation = std::move(*whole);
        if (const auto despawned = despawns_.find(agent()); despawned != despawns_.end())
            found_->ended_at = despawned->second;
        return std::move(*found_);
    }

    PastThink annotated_as_it_was() {
        ReplayCursor cursor(history_, found_->tick);
        cursor.run_to(found_->tick);
        cursor.take_inputs();
        return annotated(cursor.simulation());
    }

    const History& history_;
    EntityQuery entity_;
    std::optional<PastThink> found_;
    std::map<EntityId, Tick> despawns_;
};

}  // namespace

PastThink last_think(const History& history, const EntityQuery& entity, Tick at) {
    return ThinkSearch(history, entity).run(at);
}

}  // namespace hearsay::replay
