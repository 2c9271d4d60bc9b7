// Migrates memories to new rules.
#include "memory/migration.hpp"

#include <algorithm>
#include <tuple>

#include "memory/memory.hpp"
#include "model/remap_fields.hpp"

namespace hearsay {
namespace {

bool keeps_every_concept(const RuleIdRemap& remap) {
    const auto half_life = &Concept::halvings_per_tick;
    return remap.keeps_every<ConceptId>() &&
           std::ranges::mismatch(remap.before.concepts, remap.after.concepts, {}, half_life, half_life).in1 ==
               remap.before.concepts.end();
}

/// Whether the moves leave every belief about an entity of that old kind as it is.
bool keeps_columns(std::span<const StatMove> moves, const Kind& was, const RuleIdRemap& remap) {
    const auto had = std::ranges::count_if(remap.before.visible_stats, [&](StatId id) { return !!was.stats[id]; });
    return std::ssize(moves) == had && std::ranges::all_of(moves, [&](const StatMove& move) {
               if (move.from == none<StatId>) return false;
               const Stat& old = remap.before.stats[move.from];
               return old.visible_index == remap.after.stats[move.to].visible_index && move.low <= old.min &&
                      move.high >= old.max;
           });
}

/// Whether the kind's shared entries go. Other kinds have entries too, which `announce` put there.
bool ceases_to_be_common(const Kind& was, const Kind& kind) {
    return was.known == Known::common && kind.known != Known::common;
}

template <class OldValue>
float moved_value(const MemoryRemap::ColumnMove& move, OldValue old_value) {
    return move.from < 0 ? move.low : std::clamp(old_value(static_cast<size_t>(move.from)), move.low, move.high);
}

}  // namespace

MemoryRemap::MemoryRemap(const RuleIdRemap& remap, Tick reloaded_at, std::set<EntityId> forgotten_ids)
    : ids(remap),
      now(reloaded_at),
      forgotten(std::move(forgotten_ids)),
      keeps_kinds(remap.keeps_every<KindId>()),
      keeps_actions(remap.keeps_every<ActionId>()),
      keeps_stats(remap.before.visible_stats.size() == remap.after.visible_stats.size()),
      keeps_concepts(keeps_every_concept(remap)) {
    for (const Kind& was : remap.before.kinds) {
        SeenKind& seen = seen_kinds.rows.emplace_back(SeenKind{.kind = remap(remap.before.kinds.id_of(was))});
        if (seen.kind == none<KindId>) continue;
        const Kind& kind = remap.after.kinds[seen.kind];
        const std::vector<StatMove> moves = remap.stat_moves(was, kind, true);
        for (const auto [from, to, low, high] : moves)
            seen.stats.push_back({from == none<StatId> ? -1 : remap.before.stats[from].visible_index,
                                  remap.after.stats[to].visible_index, static_cast<float>(low),
                                  static_cast<float>(high)});
        seen.changes_traits =
            kind.known != was.known || (kind.speed == 0) != (was.speed == 0) || has_details(kind) != has_details(was);
        keeps_kinds = keeps_kinds && !seen.changes_traits;
        keeps_stats = keeps_stats && keeps_columns(moves, was, remap);
    }
}

bool MemoryRemap::affects(KindId old_kind) const {
    const Kind& was = ids.before.kinds[old_kind];
    const Kind& kind = ids.after.kinds[ids(old_kind)];
    return !keeps_beliefs() || !keeps_concepts || kind.sighting_slots != was.sighting_slots ||
           kind.association_slots != was.association_slots;
}

/// Migrates one mind's sightings in place. Each keeps its slot if the kind still has that slot.
class SightingMigrator {
public:
    SightingMigrator(Sightings& sightings, Trails& trails, const MemoryRemap& remap)
        : sightings_(sightings), trails_(trails), remap_(remap) {}

    void migrate() {
        if (!remap_.keeps_kinds || !remap_.forgotten.empty())
            for_each_used([&](Sightings::Index index) {
                if (!survives(index)) drop(index);
            });
        if (!remap_.keeps_stats) move_stats();
        if (!remap_.keeps_kinds || !remap_.keeps_actions) for_each_used([&](Sightings::Index index) { rename(index); });
    }

    /// With fewer slots, the target, beliefs about items and the freshest stay. Returns whether any changed its slot.
    bool resize(int slots, EntityId target) {
        if (std::exchange(sightings_.capacity_, slots) <= slots) return false;
        std::vector<std::tuple<bool, bool, Ticks, Sightings::Index>> ranks;
        for_each_used([&](Sightings::Index index) {
            const Sighting seen = sightings_.at(index, remap_.now);
            ranks.emplace_back(seen.id != target, !has(&SightingPage::lasting, index), seen.age, index);
        });
        if (std::ssize(ranks) > slots) {
            std::ranges::nth_element(ranks, ranks.begin() + slots);
            for (const auto& rank : std::span(ranks).subspan(static_cast<size_t>(slots))) drop(std::get<3>(rank));
        }
        bool any_moved = false;
        for_each_used([&](Sightings::Index from) {
            if (from < slots) return;
            copy(from, sightings_.allocate(sightings_.at(from, remap_.now).id, remap_.now, invalid_entity, false));
            sightings_.drop(from);
            any_moved = true;
        });
        const size_t pages =
            std::min(sightings_.pages_.size(), static_cast<size_t>(slots + lane_count - 1) / lane_count);
        sightings_.pages_.resize(pages);
        sightings_.stats_.set_page_count(pages);
        return any_moved;
    }

private:
    template <class Visit>
    void for_each_used(Visit visit) const {
        sightings_.for_each([](const SightingPage& page) { return page.used; }, visit);
    }

    bool has(LaneMask SightingPage::* flag, Sightings::Index index) const {
        return has_lane(sightings_.page_at(index).*flag, Sightings::lane_at(index));
    }

    KindId kind_at(Sightings::Index index) const { return sightings_.page_at(index).kind[Sightings::lane_at(index)]; }
    EntityId id_at(Sightings::Index index) const { return sightings_.page_at(index).id(Sightings::lane_at(index)); }

    void drop(Sightings::Index index) {
        trails_.drop(id_at(index));
        sightings_.drop(index);
    }

    bool survives(Sightings::Index index) const {
        const MemoryRemap::SeenKind& seen = remap_.seen_kinds[kind_at(index)];
        if (seen.kind == none<KindId> || (!remap_.forgotten.empty() && remap_.forgotten.contains(id_at(index))))
            return false;
        if (!seen.changes_traits) return true;
        const Kind& was = remap_.ids.before.kinds[kind_at(index)];
        const Kind& kind = remap_.ids.after.kinds[seen.kind];
        // A correction needs a shared entry to correct, and a new shared entry is fresher than any private belief.
        if (has(&SightingPage::missing, index)) return !ceases_to_be_common(was, kind);
        return has(&SightingPage::in_sight, index) || kind.known != Known::common || was.known == Known::common;
    }

    void move_stats() {
        const StatColumns old = sightings_.stats_;
        sightings_.stats_.reset(remap_.ids.after.visible_stats.size());
        for_each_used([&](Sightings::Index index) {
            const size_t page = static_cast<size_t>(index) / lane_count;
            const int lane = Sightings::lane_at(index);
            for (const MemoryRemap::ColumnMove& move : remap_.seen_kinds[kind_at(index)].stats)
                sightings_.stats_.set(page, lane, move.to, moved_value(move, [&](size_t from) {
                                          return old.column(page, static_cast<int>(from))[lane];
                                      }));
        });
    }

    void rename(Sightings::Index index) {
        SightingPage& page = sightings_.page_at(index);
        const int lane = Sightings::lane_at(index);
        const KindId old_kind = page.kind[lane];
        const MemoryRemap::SeenKind& seen = remap_.seen_kinds[old_kind];
        page.kind[lane] = seen.kind;
        page.action[lane] = remap_.ids.action_or_idle(page.action[lane]);
        if (!seen.changes_traits) return;
        copy(index, index);
        if (const Known known = remap_.ids.after.kinds[seen.kind].known;
            known != remap_.ids.before.kinds[old_kind].known)
            set_lane(page.lasting, lane, has_lane(page.missing, lane) || known == Known::at_start);
    }

    /// Writes it again, with the flags and details that its kind has now.
    void copy(Sightings::Index from, Sightings::Index to) {
        const Sighting old = sightings_.at(from, remap_.now);
        const bool lasts = has(&SightingPage::lasting, from);
        stats_.resize(sightings_.stats_.visible_stats());
        for (size_t column = 0; column < stats_.size(); ++column) stats_[column] = old.stat(static_cast<int>(column));
        const Percept percept{.id = old.id,
                              .position = old.position,
                              .kind = old.kind,
                              .action = old.action,
                              .moving = old.moving,
                              .stats = stats_.data(),
                              .details = old.details == nullptr ? ItemDetails{.home = old.position} : *old.details};
        sightings_.write(to, percept, remap_.ids.after.kinds[old.kind], remap_.now - old.age);

        SightingPage& page = sightings_.page_at(to);
        const int lane = Sightings::lane_at(to);
        set_lane(page.lasting, lane, lasts);
        set_lane(page.in_sight, lane, old.in_sight);
        set_lane(page.missing, lane, !old.known);
    }

    Sightings& sightings_;
    Trails& trails_;
    const MemoryRemap& remap_;
    std::vector<float> stats_;
};

bool remap_association(Association& held, const StateRemap& remap, Tick now) {
    const Association old = held;
    if (!remap_fields(held, remap)) return false;
    const float old_rate = remap.old_halvings_per_tick(old.concept_id);
    const float rate = remap.after.concepts[held.concept_id].halvings_per_tick;
    if (rate == old_rate && remap.keeps_tick_rate()) return true;

    const float present = old.strength_at(now - remap.clock_offset(), old_rate);
    // An age of more halvings than this would need a starting strength that no float holds, so it is shortened.
    constexpr float max_halvings = 96;
    if (rate * static_cast<float>(now - held.stamped) > max_halvings)
        held.stamped = now - static_cast<Tick>(max_halvings / rate);
    held.strength = present * exact::exp2(rate * static_cast<float>(now - held.stamped));
    return present > 0;
}

bool Associations::migrate(const MemoryRemap& remap, int capacity) {
    if (remap.keeps_concepts && capacity_ == static_cast<uint32_t>(capacity)) {
        if (remap.keeps_kinds) return false;
        for (const Chain& chain : by_concept_)
            for (Link at = chain.strongest; at != end; at = slots_[at].weaker) remap_fields(slots_[at].held, remap.ids);
        return false;
    }
    std::vector<Association> kept;
    kept.reserve(held_);
    for_each(remap.now, remap.ids.before.concepts, [&](Association held, float /*strength*/) {
        if (remap_association(held, remap.ids, remap.now)) kept.push_back(held);
    });
    const bool had_any = held_ > 0 || has_lost_;
    reset(capacity);
    // Weakest first, each goes straight to the head of its chain, and equals stay in their order.
    std::ranges::reverse(kept);
    for (const Association& held : kept) remember(held, remap.now, remap.ids.after.concepts);
    return had_any;
}

void Memory::migrate(const MemoryRemap& remap, KindId old_kind, EntityId target) {
    const Kind& kind = remap.ids.after.kinds[remap.ids(old_kind)];
    SightingMigrator migrator(sightings_, trails_, remap);
    migrator.migrate();
    const bool any_moved = migrator.resize(kind.sighting_slots, target);
    const bool any_rebuilt = associations_.migrate(remap, kind.association_slots);
    if (any_moved) {
        sightings_.for_each([](const SightingPage& page) { return page.used; },
                            [&](Sightings::Index index) { link_to_associations(index); });
    } else if (any_rebuilt) {
        relink();
    }
}

CommonKnowledge migrated(const CommonKnowledge& common, const MemoryRemap& remap) {
    CommonKnowledge moved;
    for (const auto& [old_kind, bucket] : common.buckets()) {
        const MemoryRemap::SeenKind& seen = remap.seen_kinds[old_kind];
        if (seen.kind == none<KindId> ||
            ceases_to_be_common(remap.ids.before.kinds[old_kind], remap.ids.after.kinds[seen.kind]))
            continue;
        std::vector<float> stats(remap.ids.after.visible_stats.size());
        for (const CommonKnowledge::Entry& entry : bucket.entries) {
            if (remap.forgotten.contains(entry.id)) continue;
            for (const MemoryRemap::ColumnMove& move : seen.stats)
                stats[static_cast<size_t>(move.to)] = moved_value(move, [&](size_t from) { return entry.stats[from]; });
            Percept percept = entry.to_percept();
            percept.kind = seen.kind;
            percept.action = remap.ids.action_or_idle(entry.action);
            percept.stats = stats.data();
            moved.announce(percept, stats.size(), entry.announced);
            if (entry.removed) moved.mark_removed(entry.id);
        }
    }
    return moved;
}

}  // namespace hearsay
