#include <map>

#include "core/simd/instruction_sets.hpp"
#include "sim/test_world.hpp"

namespace hearsay {
namespace {

/// The format's rules for sightings, over a plain map. No two are of one tick, so the stalest is never a tie.
struct MapOfSightings {
    struct Seen {
        Tick at;
        Position position;
        float life;
        bool is_item;
    };

    size_t slots;
    std::map<EntityId, Seen> seen;

    void note(EntityId id, Seen sighting, EntityId target) {
        if (!seen.contains(id) && seen.size() == slots) {
            const auto stalest = std::ranges::min_element(seen, {}, [&](const auto& it) {
                return std::tuple{it.first == target, it.second.is_item, it.second.at};
            });
            if (stalest->first == target) return;
            seen.erase(stalest);
        }
        seen[id] = sighting;
    }

    void expire(Tick stale) {
        std::erase_if(seen, [&](const auto& it) { return !it.second.is_item && it.second.at <= stale; });
    }
};

TEST(Sightings, IdsThatDifferInAnyOneByteAreToldApart) {
    Sightings sightings(64, 0);
    std::vector<EntityId> ids{EntityId{0x01010101010101}};
    for (unsigned byte = 0; byte < 7; ++byte) ids.push_back(EntityId{raw(ids[0]) + (uint64_t{1} << 8 * byte)});
    for (size_t held = 0; held < ids.size(); ++held) {
        EXPECT_EQ(sightings.find(ids[held]), Sightings::absent);
        sightings.allocate(ids[held], 0, invalid_entity, true);
        for (size_t at = 0; at <= held; ++at) {
            ASSERT_EQ(sightings.find(ids[at]), at);
            EXPECT_EQ(sightings.pages()[0].id(static_cast<int>(at)), ids[at]);
        }
    }
}

TEST(Sightings, ASecondLookUpdatesEveryVisibleStatHoweverManyThereAre) {
    const std::vector<float> before(7, 0);
    const std::vector<float> after{1, 2, 3, 4, 5, 6, 7};
    for (size_t stats = 0; stats <= after.size(); ++stats) {
        Sightings sightings(128, stats);
        Kind walker{.speed = 1};
        for (size_t stat = 0; stat < stats; ++stat) walker.visible_stats.push_back({{}, static_cast<int>(stat)});
        for (uint64_t id = 1; id <= 70; ++id)
            sightings.write(sightings.allocate(EntityId{id}, 0, invalid_entity, true), {.stats = before.data()}, walker,
                            0);
        const std::vector<Percept> seen{{.id = EntityId{3}, .position = {4, 5}, .stats = after.data()},
                                        {.id = EntityId{68}, .position = {4, 5}, .stats = after.data()}};
        ASSERT_EQ(sightings.refresh(0, seen, 0b11, 9, {}), 0b10);
        ASSERT_EQ(sightings.refresh(1, seen, 0b10, 9, {}), 0);
        for (uint64_t id = 1; id <= 70; ++id) {
            const Sighting held = sightings.at(sightings.find(EntityId{id}), 9);
            const bool was_seen = id == 3 || id == 68;
            EXPECT_EQ(held.age, was_seen ? 0 : 9);
            for (size_t stat = 0; stat < stats; ++stat)
                EXPECT_EQ(held.stat(static_cast<int>(stat)), was_seen ? after[stat] : 0)
                    << stats << " stats, id " << id;
        }
    }
}

TEST(Sightings, StatColumnsHoldWhatWasWrittenAndOnlyForStatsInUse) {
    TestRandom rng(4);
    for (const int stats : {1, 9, 64, 65, 301}) {
        StatColumns columns(stats, nullptr);
        std::map<std::tuple<size_t, int, int>, float> expected;
        size_t pages = 0;
        for (const int stat : {stats - 1, stats / 2, 0, stats / 3}) {
            columns.set_page_count(++pages);
            for (int write = 0; write < 30; ++write) {
                const auto page = static_cast<size_t>(rng.below(static_cast<int>(pages)));
                const int lane = rng.below(lane_count);
                columns.set(page, lane, stat, expected[{page, lane, stat}] = rng.between(1, 9));
            }
        }
        EXPECT_LE(columns.count(), 4 * std::bit_ceil((stats + 63U) / 64));
        for (size_t page = 0; page < pages; ++page)
            for (int stat = 0; stat < stats; ++stat)
                for (int lane = 0; lane < lane_count; ++lane)
                    ASSERT_EQ(columns.column(page, stat)[lane], (expected[{page, lane, stat}])) << stats;
    }
}

TEST(Sightings, AMindHasRoomOnlyForTheStatsOfKindsThatItHasSeen) {
    std::string stats;
    std::string starts;
    for (int stat = 0; stat < 100; ++stat) {
        stats += "s" + std::to_string(stat) + ": {visible: true}, ";
        starts += "s" + std::to_string(stat) + ": " + std::to_string(stat) + ", ";
    }
    TestWorld world("map: {size: [60, 9]}\nstats: {" + stats +
                    "life: {visible: true}}\nkinds:\n  hero: {speed: 1, stats: {" + starts + R"(life: 9}}
  owl: {speed: 1, stats: {life: 3}, sight: {range: 5, angle: 360}}
spawn:
  - {kind: owl, name: ann, at: [2, 2]}
  - {kind: owl, name: bob, at: [4, 2]}
  - {kind: owl, name: cat, at: [50, 2]}
  - {kind: hero, name: hal, at: [52, 2]})");
    world.run(1);
    EXPECT_EQ(world.mind("ann").memory.sightings().stats().count(), 1);
    const auto believed = [&](const std::string& who, const std::string& about, int stat) {
        const Sightings& sightings = world.mind(who).memory.sightings();
        return sightings.at(sightings.find(world.find(about)), 0).stat(stat);
    };
    EXPECT_EQ(believed("ann", "bob", 100), 3);
    EXPECT_EQ(believed("ann", "bob", 70), 0);
    EXPECT_EQ(believed("cat", "hal", 100), 9);
    EXPECT_EQ(believed("cat", "hal", 70), 70);
}

void compare_sightings(int slots, Tick start) {
    const TestWorld world(replaced(R"(
map: {size: [9, 9]}
stats: {life: {visible: true}}
kinds:
  owl: {sight: {range: 5, forget: 10s}, memory: {sightings: SLOTS}}
  vole: {speed: 1, stats: {life: 0}}
  key: {known: at_start, stats: {life: 0}}
spawn: [{kind: owl, name: hoot}])",
                                   "SLOTS", std::to_string(slots)));
    const Rulebook& rules = world.rules();
    const Kind& owl = rules.kinds[rules.kinds.find("owl")];
    Memory memory(owl, rules);
    MapOfSightings plain{static_cast<size_t>(slots)};
    TestRandom rng(slots);
    // Pairs of ids that differ only in their high bits.
    const auto any_id = [&] {
        return EntityId{(static_cast<uint64_t>(rng.below(2)) << 40U) + 1 + rng.below(slots + 2)};
    };
    for (Tick now = start; now < start + 1500; ++now) {
        const EntityId target = any_id();
        const MemoryContext context{rules, world.state().common, owl, world.mind("hoot").sight_params, target, now};
        const float life = rng.between(0, 9);
        const EntityId id = any_id();
        const bool is_item = raw(id) % 5 == 0;
        const Percept percept{
            id, Position::on_tiles(rng.offset(9)), rules.kinds.find(is_item ? "key" : "vole"), {}, false, &life};
        if (rng.below(20) == 0) {
            memory.note_gone(id, context);
            plain.seen.erase(id);
        } else {
            memory.note_look({&percept, 1}, context, nullptr);
            plain.expire(now - owl.sight.forget);
            plain.note(id, {now, percept.position, life, is_item}, target);
        }
        memory.note_look({}, context, nullptr);
        plain.expire(now - owl.sight.forget);

        size_t held = 0;
        memory.sightings().for_each([](const SightingPage& page) { return page.known(); }, [&](auto) { ++held; });
        ASSERT_EQ(held, plain.seen.size()) << slots << " slots at " << now;
        for (const auto& [known, seen] : plain.seen) {
            const Sighting got = memory.recall(known, context);
            ASSERT_TRUE(got.known && got.position == seen.position && got.age == now - seen.at &&
                        got.stat(0) == seen.life)
                << slots << " slots at " << now;
        }
    }
}

TEST(Sightings, HoldWhatAPlainMapDoesWithEveryInstructionSet) {
    for (const std::string& name : instruction_sets()) {
        SCOPED_TRACE(name);
        use_instruction_set(name);
        for (const int slots : {1, 5, 64, 70, 200}) compare_sightings(slots, 0);
    }
    use_instruction_set(instruction_sets().front());
}

TEST(Sightings, KeepTheirAgesWhenTheTickOutgrowsThirtyTwoBits) { compare_sightings(20, (Tick{1} << 32) - 700); }

}  // namespace
}  // namespace hearsay
