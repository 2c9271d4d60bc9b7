#include "sim/loading/reload_losses.hpp"

#include <bit>
#include <map>

#include "world/avatar_preview.hpp"
#include "world/migration.hpp"
#include "world/spawning.hpp"

namespace hearsay {
namespace {

class LossCounter {
public:
    LossCounter(const SimState& state, const WorldAsset& next)
        : state_(state),
          world_(state.world),
          remap_(state.rules(), *next.rules),
          unchanged_(state.rules(), state.rules()),
          under_new_rules_(world_, next.level->terrain, remap_),
          under_old_rules_(world_, next.level->terrain, unchanged_),
          memories_(state.rules().concepts.size()) {}

    std::string describe() {
        for (Slot slot = 0; slot < world_.entity_flags.size(); ++slot)
            if (world_.scene.bodies[slot].id != invalid_entity) count_entity(slot);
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

    void count_entity(Slot slot) {
        const Body& body = world_.scene.bodies[slot];
        const Kind& was = world_.kind_at(slot);
        const KindId next = next_kind(world_, slot, remap_);
        if (next == none<KindId>) return add({"end ", " of " + was.name});
        const Kind& kind = remap_.after.kinds[next];
        const bool is_avatar = world_.entity_flags[slot].controller == Controller::player;
        if (is_avatar && remap_.before.players && remap_.after.players) {
            const Player& player = world_.players.at(world_.player_names.at(body.id));
            return count_avatar(player, body.position, world_.scene.stats(slot),
                                [&](StatId id) { return was.stats[id].has_value(); });
        }
        for (const Stat& stat : remap_.before.stats) {
            const StatId id = remap_.before.stats.id_of(stat);
            if (was.stats[id] && !has_stat(&kind, id))
                add({"discard the stat '" + stat.name + "' of ", " of " + was.name});
        }
        if (is_avatar && !remap_.after.players) count_lost_avatar();
        if (const Mind* mind = state_.mind_at(slot)) count_mind(*mind, body.kind, kind);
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
    void count_avatar(const Player& player, Vec2 position, std::span<const double> stats, Has has) {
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

    void count_mind(const Mind& mind, KindId old_kind, const Kind& kind) {
        const Kind& was = remap_.before.kinds[old_kind];
        const int association_slots = kind.is_agent ? kind.association_slots : 0;
        const int sighting_slots = kind.is_agent ? kind.sighting_slots : 0;
        const std::string whose =
            " of " + was.name + (kind.is_agent ? ", whose memory is smaller" : ", which has no mind");
        if (association_slots < was.association_slots || !remap_.keeps_every<ConceptId>()) {
            int kept = 0;
            mind.memory.associations().for_each(world_.now(), remap_.before.concepts,
                                                [&](const Association& held, float /*strength*/) {
                                                    const ConceptId id = held.concept_id;
                                                    ++memories_[raw(id)];
                                                    kept += remap_(id) == none<ConceptId> ? 0 : 1;
                                                });
            add({"discard ", " association" + whose, " associations" + whose},
                static_cast<size_t>(std::max(kept - association_slots, 0)));
        }
        if (sighting_slots >= was.sighting_slots) return;
        const ScratchLease scratch = state_.borrow_scratch();
        const ThinkContext context = state_.think_context(*scratch);
        int known = 0;
        for (const SightingPage& page : mind.memory.sightings().pages())
            known += std::popcount(Memory::known_lanes(page, memory_context_of(mind, old_kind, context)));
        add({"discard ", " sighting" + whose, " sightings" + whose},
            static_cast<size_t>(std::max(known - sighting_slots, 0)));
    }

    const SimState& state_;
    const World& world_;
    RuleIdRemap remap_, unchanged_;
    AvatarPreview under_new_rules_, under_old_rules_;
    std::vector<size_t> memories_;  ///< By old concept. Complete if any concept is gone.
    std::map<Words, size_t> losses_;
};

}  // namespace

std::string describe_losses(const SimState& state, const WorldAsset& next) {
    return LossCounter(state, next).describe();
}

}  // namespace hearsay
