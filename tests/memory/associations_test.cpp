#include "sim/test_world.hpp"

namespace hearsay {
namespace {

/// The format's rules for associations, over a plain list.
struct ListOfAssociations {
    const Concepts& concepts;
    size_t slots;
    std::vector<Association> list;

    void remember(Association added, Tick now) {
        const auto priority = [&](const Association& it) {
            return std::pair{concepts[it.concept_id].halvings_per_tick == 0, it.strength_at(now, concepts)};
        };
        std::erase_if(list, [&](const Association& it) { return priority(it).second == 0; });
        if (added.strength < min_strength) return;
        const auto same = std::ranges::find_if(list, [&](const Association& it) {
            return it.concept_id == added.concept_id && it.actor == added.actor && it.target == added.target;
        });
        if (same != list.end()) {
            if (added.source == why::Source::told && priority(added) <= priority(*same)) return;
            added.strength = std::max(added.strength, priority(*same).second);
            *same = added;
        } else if (list.size() < slots) {
            list.push_back(added);
        } else if (const auto weakest = std::ranges::min_element(list, {}, priority);
                   priority(*weakest) < priority(added)) {
            *weakest = added;
        }
    }

    template <class Fits>
    float strongest(ConceptId concept_id, Tick now, Fits fits) const {
        float maximum = 0;
        for (const Association& it : list)
            if (it.concept_id == concept_id && fits(it)) maximum = std::max(maximum, it.strength_at(now, concepts));
        return maximum;
    }
};

void compare_lookups(const Associations& store, const ListOfAssociations& plain, const Association& like, Tick now,
                     float radius_m) {
    const Concepts& concepts = plain.concepts;
    const ConceptId id = like.concept_id;
    const auto strength = [&](const Association* it) { return it == nullptr ? 0 : it->strength_at(now, concepts); };
    EXPECT_EQ(strength(store.strongest(id, now, concepts)),
              plain.strongest(id, now, [](const Association&) { return true; }));
    EXPECT_EQ(strength(store.strongest_of(id, like.actor, now, concepts)),
              plain.strongest(id, now, [&](const Association& it) {
                  return it.actor == like.actor && it.actor != invalid_entity;
              }));
    EXPECT_EQ(strength(store.strongest_near(id, like.position, radius_m, now, concepts)),
              plain.strongest(id, now,
                              [&](const Association& it) { return length(it.position - like.position) <= radius_m; }));
    size_t held = 0;
    store.for_each(now, concepts, [&](const Association&, float) { ++held; });
    EXPECT_EQ(held, std::ranges::count_if(plain.list, [&](const Association& it) { return strength(&it) > 0; }));
}

TEST(Associations, HoldAndFindWhatAPlainListDoes) {
    const Concepts concepts{
        {{.halvings_per_tick = 0.02F}, {.halvings_per_tick = 0.0007F}, {}, {.halvings_per_tick = 0.3F}}};
    for (const int slots : {1, 2, 7, 64, 300}) {
        TestRandom rng(slots);
        Associations store(slots);
        ListOfAssociations plain{concepts, static_cast<size_t>(slots)};
        Tick now = 0;
        const auto any = [&] {
            return Association{.actor = EntityId{static_cast<uint64_t>(rng.below(slots / 3 + 3))},
                               .target = EntityId{static_cast<uint64_t>(rng.below(3))},
                               .source = pick(rng, {why::Source::seen, why::Source::told}),
                               .stamped = now,
                               .concept_id = ConceptId{static_cast<uint16_t>(rng.below(4))},
                               .position = {rng.between(0, 70), rng.between(0, 70)},
                               .strength = rng.between(0, 2)};
        };
        for (int step = 0; step < 2000 && !HasFailure(); ++step) {
            SCOPED_TRACE(std::to_string(slots) + " slots, step " + std::to_string(step));
            now += rng.below(3);
            const Association added = any();
            if (rng.below(slots / 2 + 8) > 0) {
                store.remember(added, now, concepts);
                plain.remember(added, now);
            } else {
                const bool all = rng.below(4) == 0;
                store.forget(added.concept_id, all ? std::nullopt : std::optional(added.actor));
                std::erase_if(plain.list, [&](const Association& it) {
                    return it.concept_id == added.concept_id && (all || it.actor == added.actor);
                });
            }
            compare_lookups(store, plain, any(), now, pick(rng, {0.F, 3.F, 9.F, 25.F, 1e30F}));
        }
    }
}

TEST(Associations, TheMostSlotsThatAKindMayHaveAllHoldSomething) {
    constexpr int maximum = 65535;
    const Concepts concepts{{{}}};
    Associations store(maximum);
    for (uint64_t actor = 1; actor <= maximum + 1; ++actor)
        store.remember({.actor = EntityId{actor}, .strength = static_cast<float>(actor)}, 0, concepts);
    EXPECT_EQ(store.find({}, EntityId{1}, invalid_entity), nullptr);
    for (uint64_t actor = 2; actor <= maximum + 1; ++actor)
        ASSERT_NE(store.find({}, EntityId{actor}, invalid_entity), nullptr) << actor;
}

}  // namespace
}  // namespace hearsay
