#include "sim/loading/reload_losses.hpp"

#include <bit>
#include <functional>
#include <map>

#include "sim/loading/prepared_reload_parts.hpp"
#include "world/avatar_preview.hpp"
#include "world/migration.hpp"
#include "world/spawning.hpp"

namespace hearsay {
namespace {

class LossCounter {
public:
    LossCounter(const SimState& state, const PreparedReload::Parts& prepared)
        : state_(state),
          world_(state.world),
          remap_(*prepared.remap),
          under_new_rules_(world_, remap_),
          under_old_rules_(world_, prepared.unchanged),
          memories_(state.rules().concepts.size()) {}

    std::string describe() {
        for (const Cohort& cohort : cohorts_of(world_, remap_)) count_cohort(cohort);
        count_minds();
        for (const auto& [name, player] : world_.players)
            if (player.parked) count_parked(player, *player.parked);
        for (const TickEvents::MemoryEdit& memory_edit : world_.tick_events.memory_edits)
            ++memories_[raw(memory_edit.concept_id)];
        for (const Concept& gone : remap_.before.concepts)
            if (const ConceptId id = remap_.before.concepts.id_of(gone); remap_(id) == none<ConceptId>)
                add({"discard ", " memory of '" + gone.name + "'", " memories of '" + gone.name + "'"},
                    memories_[raw(id)]);

        std::string text;
        for (const auto& [words, count] : losses_)
            text += (text.empty() ? "" : "; ") + words.start + std::to_string(count) +
                    (count == 1 || words.after_several.empty() ? words.after_one : words.after_several);
        return text;
    }

private:
    /// The words on either side of a count.
    struct Words {
        std::string start, after_one, after_several;

        auto operator<=>(const Words&) const = default;
    };

    void add(Words words, size_t count = 1) {
        if (count > 0) losses_[std::move(words)] += count;
    }

    void count_cohort(const Cohort& cohort) {
        const Kind& was = remap_.before.kinds[cohort.was];
        if (cohort.next == none<KindId>) return add({"end ", " of " + was.name}, cohort.count);
        const Slot slot = cohort.driven;
        const bool is_avatar = slot != no_slot && world_.entity_flags[slot].controller == Controller::player;
        if (is_avatar && remap_.before.players && remap_.after.players) {
            const Body& body = world_.scene.bodies[slot];
            const Player& player = world_.players.at(world_.player_names.at(body.id));
            return count_avatar(player, body.position, world_.scene.stats(slot),
                                [&](StatId id) { return was.stats[id].has_value(); });
        }
        for (const Stat& stat : remap_.before.stats) {
            const StatId id = remap_.before.stats.id_of(stat);
            if (was.stats[id] && !has_stat(&remap_.after.kinds[cohort.next], id))
                add({"discard the stat '" + stat.name + "' of ", " of " + was.name}, cohort.count);
        }
        if (is_avatar && !remap_.after.players) count_lost_avatar();
    }

    void count_lost_avatar() {
        if (remap_.before.players)
            add({"leave ", " player with no 'players' to return to", " players with no 'players' to return to"});
    }

    /// A player who is dead or logged out.
    void count_parked(const Player& player, const Player::Parked& parked) {
        if (!remap_.after.players) count_lost_avatar();
        const Kind* const was = avatar_kind(player, remap_.before);
        const std::vector<StatValue> kept_by_dead = stats_kept_by_dead(player, remap_.before);
        count_avatar(player, parked.position, parked.stats, [&](StatId id) {
            if (was == nullptr) return parked.stats[raw(id)] != 0;
            return parked.is_dead ? std::ranges::count(kept_by_dead, id, &StatValue::stat) > 0
                                  : was->stats[id].has_value();
        });
    }

    template <class Has>
    void count_avatar(const Player& player, Position position, std::span<const double> stats, Has has) {
        const Kind* const kind = avatar_kind(player, remap_.after);
        const std::vector<double> next = under_new_rules_.stats_of(player, position, stats);
        // A bound that varies, as with the hour, may have moved under the old rules too.
        const std::vector<double> anyway = under_old_rules_.stats_of(player, position, stats);
        for (const Stat& stat : remap_.before.stats) {
            const StatId id = remap_.before.stats.id_of(stat);
            if (!has(id)) continue;
            if (!has_stat(kind, id)) {
                add({"discard the stat '" + stat.name + "' of ", " player", " players"});
            } else if (const double value = next[raw(remap_(id))];
                       value != stats[raw(id)] && value != anyway[raw(id)]) {
                add({"cut the stat '" + stat.name + "' of ", " player", " players"});
            }
        }
    }

    /// Whether a kind of the new rules has a stat of the old. A null kind has all that there are.
    bool has_stat(const Kind* kind, StatId old) const {
        return remap_(old) != none<StatId> && (kind == nullptr || kind->stats[remap_(old)]);
    }

    /// What one worker has found in minds.
    struct MindTally {
        std::vector<size_t> memories;                 ///< By old concept.
        std::vector<size_t> associations, sightings;  ///< That no longer fit, by old kind.
    };

    /// How many associations and sightings an agent of that old kind has room for under the new rules.
    std::pair<int, int> slots_of(KindId old_kind) const {
        const Kind& kind = remap_.after.kinds[remap_(old_kind)];
        return kind.is_agent ? std::pair{kind.association_slots, kind.sighting_slots} : std::pair{0, 0};
    }

    bool has_smaller_memory(const Kind& was) const {
        const KindId id = remap_.before.kinds.id_of(was);
        return was.is_agent && remap_(id) != none<KindId> &&
               (slots_of(id).first < was.association_slots || slots_of(id).second < was.sighting_slots);
    }

    void count_minds() {
        const Rulebook& before = remap_.before;
        const bool loses_concept = std::ranges::any_of(
            before.concepts, [&](const Concept& old) { return remap_(before.concepts.id_of(old)) == none<ConceptId>; });
        if (!loses_concept &&
            std::ranges::none_of(before.kinds, [&](const Kind& was) { return has_smaller_memory(was); }))
            return;
        const std::vector<size_t> by_kind(before.kinds.size());
        std::vector<MindTally> tallies(state_.jobs.count(), {memories_, by_kind, by_kind});
        state_.jobs.for_ranges(state_.minds.size(), 256, [&](size_t first, size_t last, size_t worker) {
            const ScratchLease scratch = state_.borrow_scratch();
            const ThinkContext context = state_.think_context(*scratch);
            for (auto slot = static_cast<Slot>(first); slot < last; ++slot)
                if (const Mind* mind = state_.mind_at(slot))
                    count_mind(*mind, world_.scene.bodies[slot].kind, loses_concept, context, tallies[worker]);
        });
        for (const MindTally& tally : tallies) {
            std::ranges::transform(memories_, tally.memories, memories_.begin(), std::plus{});
            for (const Kind& was : before.kinds) {
                if (!has_smaller_memory(was)) continue;
                const KindId id = before.kinds.id_of(was);
                const std::string whose =
                    " of " + was.name +
                    (remap_.after.kinds[remap_(id)].is_agent ? ", whose memory is smaller" : ", which has no mind");
                add({"discard ", " association" + whose, " associations" + whose}, tally.associations[raw(id)]);
                add({"discard ", " sighting" + whose, " sightings" + whose}, tally.sightings[raw(id)]);
            }
        }
    }

    void count_mind(const Mind& mind, KindId old_kind, bool loses_concept, const ThinkContext& context,
                    MindTally& tally) const {
        if (remap_(old_kind) == none<KindId>) return;
        const Kind& was = remap_.before.kinds[old_kind];
        const auto [association_slots, sighting_slots] = slots_of(old_kind);
        if (association_slots < was.association_slots || loses_concept) {
            int kept = 0;
            mind.memory.associations().for_each(world_.now(), remap_.before.concepts,
                                                [&](const Association& held, float /*strength*/) {
                                                    const ConceptId id = held.concept_id;
                                                    if (remap_(id) != none<ConceptId>) {
                                                        ++kept;
                                                    } else {
                                                        ++tally.memories[raw(id)];
                                                    }
                                                });
            tally.associations[raw(old_kind)] += static_cast<size_t>(std::max(kept - association_slots, 0));
        }
        if (sighting_slots >= was.sighting_slots) return;
        int known = 0;
        for (const SightingPage& page : mind.memory.sightings().pages())
            known += std::popcount(Memory::known_lanes(page, memory_context_of(mind, old_kind, context)));
        tally.sightings[raw(old_kind)] += static_cast<size_t>(std::max(known - sighting_slots, 0));
    }

    const SimState& state_;
    const World& world_;
    const RuleIdRemap& remap_;
    AvatarPreview under_new_rules_, under_old_rules_;
    std::vector<size_t> memories_;  ///< By old concept. Complete for those that are gone.
    std::map<Words, size_t> losses_;
};

}  // namespace

std::string describe_losses(const SimState& state, const PreparedReload& reload) {
    return LossCounter(state, reload.parts()).describe();
}

}  // namespace hearsay
