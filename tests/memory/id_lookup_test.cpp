#include "memory/id_lookup.hpp"

#include "sim/test_world.hpp"

namespace hearsay {
namespace {

TEST(IdLookup, MatchesWhatLookingUpEachIdFinds) {
    TestRandom rng(7);
    const auto any_id = [&] { return EntityId{1 + static_cast<uint64_t>(rng.below(400) + (rng.below(2) << 24))}; };
    size_t matched = 0;
    for (int round = 0; round < 300; ++round) {
        Sightings sightings(150, 0);
        for (int left = rng.below(150); left > 0; --left)
            if (const EntityId id = any_id(); sightings.find(id) == Sightings::absent)
                sightings.allocate(id, 0, invalid_entity, true);
        std::vector<EntityId> ids(static_cast<size_t>(pick(rng, {0, 1, 5, 40, 1000})));
        std::ranges::generate(ids, any_id);
        for (int left = 20; left > 0; --left)
            if (const Sightings::Index index = sightings.find(any_id()); index != Sightings::absent)
                sightings.drop(index);

        std::vector<uint32_t> expected;
        for (uint32_t at = 0; at < ids.size(); ++at)
            if (sightings.find(ids[at]) != Sightings::absent) expected.push_back(at);
        std::vector<uint32_t> matches = {99};
        IdLookup(ids).match(sightings, matches);
        ASSERT_EQ(matches, expected);
        matched += matches.size();
    }
    EXPECT_GT(matched, 1000U);
}

}  // namespace
}  // namespace hearsay
