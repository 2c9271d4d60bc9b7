// Rumours, lies and disguises: what `why` says of them, what a reload does, and what can never be believed.
#include "sim/test_world.hpp"

namespace hearsay {
namespace {

using testing::HasSubstr;

constexpr const char* rumour_chain = R"(
map: {size: [40, 9]}
stats: {hood: {}}
concepts: {thief: {spreads: 0.9}, killer: {spreads: 0.9}, liar: {}}
behaviors: {life: {fret: {do: idle, if: remembers(killer) or remembers(thief)}, rest: {do: idle, weight: 0.1}}}
kinds:
  hooded: {speed: 1}
  rogue: {speed: 1, stats: {hood: 0}, appears_as: [{if: me.hood, kind: hooded}]}
  folk: {speed: 1, sight: {range: 5}, behavior: life}
  sot: {extends: folk, told: {thief: [{remember: killer}]}}
  judge: {extends: folk, told: {killer: [{remember: killer, strength: 'offered * (1 - remembers(liar, teller))'}]}}
spawn:
  - {kind: rogue, name: cheat, at: [2, 2]}
  - {kind: folk, name: ann, at: [10, 2]}
  - {kind: sot, name: bob, at: [20, 2]}
  - {kind: judge, name: cy, at: [30, 2]}
  - {kind: folk, name: rival, at: [38, 7]}
script:
  - {at: 1s, effects: ['tell(cheat, ann, thief, about: rival)']}
  - {at: 2s, effects: ['tell(ann, bob, thief)']}
  - {at: 3s, effects: ['tell(bob, cy, killer)']}
)";

std::string reasons_of(const TestWorld& world, const std::string& name) {
    return why::describe(world.explain(world.find(name)).value());
}

TEST(FalseBeliefs, AreTracedToWhoTrustedWhoMisheardAndWhoLied) {
    TestWorld world(rumour_chain);
    world.run(4);
    EXPECT_THAT(reasons_of(world, "cy"),
                testing::AllOf(HasSubstr("by bob (sot 3), trusting it at `offered * (1 - remembers(liar, teller))`"),
                               HasSubstr("by ann (folk 2), and misheard it: that was thief"),
                               HasSubstr("by cheat (rogue 1),"), HasSubstr("who invented it")));
    const std::vector<why::Holder> holders = world.holders(world.rules().concepts.find("killer"));
    ASSERT_EQ(holders.size(), 2U);
    EXPECT_TRUE(holders[1].provenance.invented && holders[1].provenance.misheard);
}

TEST(FalseBeliefs, AreKnownForWhatTheyAreWhenTheChainIsBroken) {
    TestWorld world(rumour_chain);
    world.run(4);
    world.apply(command::Remove{world.find("bob")});
    EXPECT_THAT(reasons_of(world, "cy"), HasSubstr("it was misheard before that; it began as a lie"));
}

TEST(Disguises, ShowTheTruthBesideTheAppearanceInWhy) {
    TestWorld world(replaced(rumour_chain, "at: [2, 2]", "at: [2, 2], stats: {hood: 1}"));
    world.run(1.5);
    EXPECT_THAT(reasons_of(world, "ann"), HasSubstr("by hooded 6 (truly cheat (rogue 1))"));
    EXPECT_EQ(world.gauges().entities, 5U);
}

TEST(Disguises, LastThroughAReloadAndComeOffWithTheirRule) {
    TestWorld world(replaced(rumour_chain, "at: [2, 2]", "at: [12, 2], stats: {hood: 1}"));
    world.run(0.5);
    world.edit({{"  hooded: {", "  first: {}\n  hooded: {"}});
    world.run(0.5);
    EXPECT_EQ(world.value("count(hooded) + 10 * count(rogue)", "ann"), 1);
    world.edit({{", appears_as: [{if: me.hood, kind: hooded}]", ""}, {"  hooded: {speed: 1}\n", ""}});
    world.run(0.5);
    EXPECT_TRUE(world.holds("sees(cheat)", "ann"));
}

/// Walkers who see little, now and then steal, and pass on both thefts and sightings.
constexpr const char* talkers = R"(
map: {size: [40, 40]}
stats: {hood: {}, stealth: {}}
concepts: {thief: {half_life: 30s, spreads: 0.9}}
actions:
  steal: {}
  chat: {range: 6, effects: ['tell(me, target, thief)', 'tell(me, target, person)']}
behaviors:
  life: {roam: {do: wander}}
  beside:
    steal: {do: steal, if: random() < 0.01, weight: 2}
    chat: {do: chat, target: person, if: random() < 0.2}
kinds:
  hooded: {speed: 2, tags: [person]}
  folk:
    tags: [person]
    speed: 2
    stats: {hood: 0, stealth: 0}
    sight: {range: 6, forget: 20s}
    memory: {sightings: 200, associations: 200}
    synthesis: {steal: [{remember: thief}]}
    told: {thief: [{remember: thief, strength: offered * (0.5 + 0.5 * random())}]}
    hidden_when: me.stealth
    appears_as: [{if: me.hood, kind: hooded}]
    behavior: life
    secondary: beside
spawn:
  - {kind: folk, count: 14}
  - {kind: folk, count: 3, stats: {hood: 1}}
  - {kind: folk, count: 3, stats: {stealth: 1}}
)";

/// The true past, and all that anyone has known at first hand.
class FirstHand {
public:
    void note(const TestWorld& world, Tick now) {
        const Scene& scene = world.scene();
        for (Slot slot = 0; slot < scene.bodies.size(); ++slot) {
            const EntityId alias = scene.disguises[slot].alias.id;
            positions_[{alias == invalid_entity ? scene.bodies[slot].id : alias, now}] = scene.position_of(slot);
            const Mind* const mind = world.state().mind_at(slot);
            for (const HeldSighting& held : mind->memory.held_sightings(now))
                if (mind->informants->of(held.sighting, now) == invalid_entity)
                    sightings_.emplace(held.sighting.id, now - held.sighting.age);
            for (const Association& held : mind->memory.associations().held())
                if (held.source != why::Source::told && held.stamped == now) events_.push_back(held);
        }
    }

    /// Whether someone saw it on the tick that the sighting says, and it was there as that tick began or ended.
    bool has(const Sighting& seen, Tick now) const {
        const Tick then = now - seen.age;
        return sightings_.contains({seen.id, then}) &&
               (positions_.at({seen.id, then}) == seen.position || positions_.at({seen.id, then - 1}) == seen.position);
    }

    /// Whether someone witnessed just this, at the time that the rumour says, and holds it at least as strongly.
    bool accounts_for(const Association& rumour, const Rulebook& rules) const {
        return std::ranges::any_of(events_, [&](const Association& event) {
            return event.actor == rumour.actor && event.position == rumour.position &&
                   std::abs(rules.seconds(rumour.stamped - event.stamped) - rumour.prior_age_s) < 0.01F &&
                   event.strength_at(rumour.stamped, rules.concepts) >= rumour.strength;
        });
    }

private:
    std::map<std::pair<EntityId, Tick>, Position> positions_;
    std::set<std::pair<EntityId, Tick>> sightings_;
    std::vector<Association> events_;
};

TEST(Rumours, AreNeverTruerOrFresherThanTheirSources) {
    size_t rumours = 0;
    size_t told_sightings = 0;
    for (uint64_t seed = 1; seed <= 4; ++seed) {
        SCOPED_TRACE(seed);
        TestWorld world(std::string(talkers) + (seed % 2 == 0 ? "detail: {far_rate: 2}" : ""), {.seed = seed});
        const Scene& scene = world.scene();
        FirstHand first_hand;
        first_hand.note(world, -1);
        for (int step = 0; step < 300; ++step) {
            world.step();
            const Tick now = scene.tick - 1;
            first_hand.note(world, now);
            for (Slot slot = 0; step % 10 == 0 && slot < scene.bodies.size(); ++slot) {
                const Mind& mind = *world.state().mind_at(slot);
                for (const HeldSighting& held : mind.memory.held_sightings(now)) {
                    told_sightings += mind.informants->of(held.sighting, now) != invalid_entity ? 1 : 0;
                    ASSERT_TRUE(first_hand.has(held.sighting, now));
                    ASSERT_FALSE(raw(held.sighting.id) > 14 && raw(held.sighting.id) <= 20) << "it is hidden or hooded";
                }
                for (const Association& held : mind.memory.associations().held()) {
                    rumours += held.source == why::Source::told ? 1 : 0;
                    ASSERT_TRUE(held.source != why::Source::told || first_hand.accounts_for(held, world.rules()));
                }
            }
        }
    }
    EXPECT_GT(rumours, 500U);
    EXPECT_GT(told_sightings, 500U);
}

TEST(Rumours, SpreadAlikeOnAnyNumberOfThreads) {
    const std::string yaml = replaced(replaced(talkers, "count: 14", "count: 300"), "    behavior: life",
                                      "    every: {time: 1s, effects: [me.hood = random() < 0.3]}\n    behavior: life");
    TestWorld alone(replaced(yaml, "forget: 20s", "forget: 2s, gain: 3"), {.threads = 1});
    TestWorld shared(alone.yaml(), {.threads = 4});
    alone.run(3);
    shared.run(3);
    EXPECT_EQ(alone.state_hash(), shared.state_hash());
}

}  // namespace
}  // namespace hearsay
