#pragma once

#include <algorithm>
#include <optional>

#include "core/fields/fields.hpp"
#include "core/math/hasher.hpp"
#include "core/pool_allocator.hpp"
#include "core/simd/float4.hpp"
#include "core/simd/prefetch.hpp"
#include "memory/sighting_page.hpp"
#include "memory/split_array.hpp"
#include "model/explanation.hpp"
#include "model/percepts.hpp"
#include "rules/rulebook.hpp"

namespace hearsay {

struct MemoryRemap;

using Concepts = Table<ConceptId, Concept>;

/// Below this strength an association is forgotten.
constexpr float min_strength = 0.05F;

/// Exponential decay: each strength after that many half-lives, or 0 once it is forgotten.
inline Float4 strengths_after(Float4 strengths, Float4 halvings) {
    const Float4 left = strengths * fast_exp2(clamp(-halvings, -125, 100));
    return left < min_strength ? Float4{} : left;
}

/// How a rumour has gone wrong. They are saved by number.
namespace fault {
constexpr uint8_t invented = 1, misheard = 2;  // Anywhere on its way.
constexpr uint8_t invented_by_informant = 4, misheard_by_holder = 8;
constexpr uint8_t all = 15;
}  // namespace fault

/// One long-term memory: a concept tied to an actor, a target and a position. Packed, since a shard holds millions.
struct Association {
    EntityId actor = invalid_entity, target = invalid_entity;
    uint64_t informant_bits : 56 = 0;
    why::Source source : 8 = why::Source::seen;
    uint64_t faults : 4 = 0;  ///< Of `fault`. Only `why` and the viewer read them.
    Tick stamped : 44 = 0;
    ConceptId concept_id : 16 = ConceptId{};
    Position position;
    float strength = 0;  ///< As of `stamped`. It is decayed on read, so an idle memory costs nothing per tick.
    KindId actor_kind = none<KindId>, target_kind = none<KindId>;
    float prior_age_s = 0;  ///< For what was told, how old the news was at `stamped`.

    EntityId informant() const { return EntityId{informant_bits}; }
    bool has_fault(uint8_t which) const { return (faults & which) != 0; }
    why::Provenance provenance() const { return {has_fault(fault::invented), has_fault(fault::misheard)}; }

    /// 0 once it is forgotten.
    float strength_at(Tick now, const Concepts& concepts) const {
        return strength_at(now, concepts[concept_id].halvings_per_tick);
    }
    float strength_at(Tick now, float halvings_per_tick) const {
        return strengths_after(splat(strength), splat(halvings_per_tick * static_cast<float>(now - stamped)))[0];
    }

    /// Its HEARSAY_FIELDS, written out because a reference cannot bind to a bit-field.
    template <class Visit>
    void visit_fields(Visit&& visit) {
        using namespace field_tags;
        Tick tick = stamped;
        ConceptId of = concept_id;
        visit(actor, target, informant(), why::Source{source}, as_tick(tick), as_required(of), as_position(position),
              strength, actor_kind, target_kind, static_cast<uint8_t>(faults), prior_age_s);
        stamped = tick;
        concept_id = of;
    }
    template <class Visit>
    void visit_fields(Visit&& visit) const {
        Association(*this).visit_fields(visit);
    }
};
static_assert(sizeof(Association) == 56, "this is a new member: add it to visit_fields");

/// An agent's long-term memory: association slots in linked lists by concept, by actor and by position.
///
/// All associations of one concept decay at one rate, so their order never changes. Each concept's list is sorted
/// strongest first: `remembers` reads one end, and eviction takes the other. An actor's list keeps that order.
class Associations {
public:
    Associations() = default;
    explicit Associations(int capacity, BlockPool* pool = nullptr)
        : capacity_(static_cast<uint32_t>(capacity)), slots_(pool), by_concept_(pool), buckets_(pool) {}

    /// Adds or refreshes, as of `now`. Returns false when it was too weak to change anything. If it evicts another,
    /// that one's actor goes to `displaced`.
    bool remember(const Association& association, Tick now, const Concepts& concepts, EntityId* displaced = nullptr);

    /// Drops those of the concept: all, or with an actor given, only those of that actor.
    void forget(ConceptId concept_id, std::optional<EntityId> actor);

    /// Removes those that have the entity as actor or target, and returns them.
    std::vector<Association> take_about(EntityId entity);

    // Each is null when there is none.
    const Association* strongest(ConceptId concept_id, Tick now, const Concepts& concepts) const;
    const Association* strongest_of(ConceptId concept_id, EntityId actor, Tick now, const Concepts& concepts) const;
    const Association* strongest_near(ConceptId concept_id, Position position, float radius_m, Tick now,
                                      const Concepts& concepts, DistanceMetric metric = {}) const;
    const Association* find(ConceptId concept_id, EntityId actor, EntityId target) const;

    /// As `strongest_of`, but it may have faded.
    const Association* first_of(ConceptId concept_id, EntityId actor) const {
        if (held_ == 0 || actor == invalid_entity) return nullptr;
        for (Link at = buckets_[actor_bucket(actor)]; at != end; at = slots_[at].same_actor)
            if (const Association& held = slots_[at].held; held.actor == actor && held.concept_id == concept_id)
                return &held;
        return nullptr;
    }

    // The strengths of `strongest` and `strongest_of`, or 0.
    float strength_of(ConceptId concept_id, Tick now, const Concepts& concepts) const {
        const Link at = raw(concept_id) < by_concept_.size() ? by_concept_[raw(concept_id)].strongest : end;
        return at == end ? 0 : slots_[at].held.strength_at(now, concepts);
    }
    float strength_of(ConceptId concept_id, EntityId actor, Tick now, const Concepts& concepts) const {
        const Association* held = first_of(concept_id, actor);
        return held == nullptr ? 0 : held->strength_at(now, concepts);
    }

    /// A bit for the `concept_class` of each association with this actor, faded ones too until they are swept.
    unsigned classes_of(EntityId actor) const;

    /// Frees the slots of those that have faded. Returns whether any has faded or been forgotten since the last call.
    bool sweep(Tick now, const Concepts& concepts) {
        if (now >= sweep_at_) sweep_and_find_weakest(now, concepts);
        return std::exchange(has_lost_, false);
    }

    /// Calls `visit(association, strength)` for each that is not forgotten, by concept and then strongest first.
    template <class Visit>
    void for_each(Tick now, const Concepts& concepts, Visit&& visit) const {
        for (const Chain& chain : by_concept_)
            for (Link at = chain.strongest; at != end; at = slots_[at].weaker)
                if (const float strength = slots_[at].held.strength_at(now, concepts); strength > 0)
                    visit(slots_[at].held, strength);
    }

    /// Calls `visit(association)` for each of one concept, faded or not.
    template <class Visit>
    void for_each_held(ConceptId concept_id, Visit&& visit) const {
        if (raw(concept_id) >= by_concept_.size()) return;
        for (Link at = by_concept_[raw(concept_id)].strongest; at != end; at = slots_[at].weaker)
            visit(slots_[at].held);
    }

    /// Calls `visit(association)` for each, faded or not.
    template <class Visit>
    void for_each_held(Visit&& visit) const {
        for (const Chain& chain : by_concept_)
            for (Link at = chain.strongest; at != end; at = slots_[at].weaker) visit(slots_[at].held);
    }
    bool empty() const { return held_ == 0; }

    /// All, faded or not, by concept and then weakest first, which is the order that `restore` needs.
    std::vector<Association> held() const;
    void restore(const Association& association, Tick now, const Concepts& concepts);

    /// Migrates it to new rules. Returns whether any association may have gone or changed its concept.
    bool migrate(const MemoryRemap& remap, int capacity);

    void hash_into(Hasher& hasher) const;

    // Call these in order, with other work in between.
    void prefetch_chains() const {
        prefetch_bytes(by_concept_.data(), 1);
        prefetch_bytes(buckets_.data(), 1);
    }
    void prefetch_slots() const;
    void prefetch_strongest() const {
        if (is_crowded() && by_concept_.front().strongest != end)
            prefetch_bytes(&slots_[by_concept_.front().strongest].held.strength, 1);
    }
    void prefetch_of(EntityId actor) const;
    bool is_crowded() const { return held_ > prefetched_slots; }

private:
    using Link = uint16_t;
    static constexpr Link end = 0xffff;
    static constexpr size_t prefetched_slots = 16;  ///< Most minds use no more.

    struct Entry {
        Association held;
        Link stronger = end, weaker = end, same_actor = end, same_position = end;
    };
    static_assert(sizeof(Entry) == 64, "a shard holds millions of these");

    struct Chain {
        Link strongest = end, weakest = end;
    };

    /// A multiplicative hash, which spreads even evenly spaced keys over `buckets`.
    static size_t bucket_for(uint64_t key, size_t buckets) {
        return (key * 0x9e3779b97f4a7c15 >> 32U) * buckets >> 32U;
    }
    size_t actor_bucket(EntityId actor) const { return bucket_for(raw(actor), buckets_.size() / 2); }
    size_t position_bucket(int column, int row) const;
    size_t position_bucket(Position position) const;
    Link link_of(ConceptId concept_id, EntityId actor, EntityId target) const;
    Link sweep_and_find_weakest(Tick now, const Concepts& concepts);
    void insert(const Association& association, float strength, Tick now, const Concepts& concepts);
    Link& link_among_actors(EntityId actor, Link stronger, Link weaker);
    void erase(Link at);
    void reset(int capacity);
    void note_actor(EntityId actor);

    uint32_t capacity_ = 0;
    uint16_t held_ = 0;
    bool has_lost_ = false;
    Tick sweep_at_ = never;  ///< None fades before then.
    /// A Bloom filter of actors. Most entities seen have no association, and this says so without a cache miss.
    std::array<LaneMask, 4> actors_{};
    Link free_ = end;  ///< Chained through `weaker`.
    SplitArray<Entry> slots_;
    PooledVector<Chain> by_concept_;
    PooledVector<Link> buckets_;  ///< The first half by actor, the second by position.
};

}  // namespace hearsay
