#include "memory/common_knowledge.hpp"

#include <gtest/gtest.h>

#include <set>

#include "core/math/random.hpp"

namespace hearsay {
namespace {

TEST(CommonKnowledge, OneWhoComesBackAsAnotherKindMovesToThatShelf) {
    CommonKnowledge common;
    for (uint64_t id = 1; id <= 3; ++id) common.announce({.id = EntityId{id}, .kind = KindId{0}}, 0, 0);
    common.announce({.id = EntityId{3}, .position = {4, 5}, .kind = KindId{1}}, 0, 1);
    EXPECT_EQ(common.bucket(KindId{0}).entries.size(), 2);
    ASSERT_EQ(common.bucket(KindId{1}).entries.size(), 1);
    EXPECT_EQ(common.find(EntityId{3})->position, (Position{4, 5}));
}

TEST(CommonKnowledge, FindsWhatIsNearAfterAnyChanges) {
    CommonKnowledge common;
    size_t total = 0;
    for (uint64_t step = 0; step < 4000; ++step) {
        const RandomKey key(step);
        const EntityId id{1 + key.with(0).below(300)};
        const float spread_m = key.with(1).below(4) == 0 ? 0 : 500;  // Many lie on one point.
        const Vec2 position{key.with(2).unit() * spread_m, key.with(3).unit() * spread_m};
        if (key.with(4).below(10) < (step / 1000 % 2 == 0 ? 2 : 9)) {
            common.erase(id);
        } else {
            common.announce(
                {.id = id, .position = Position::on_tiles(position), .kind = static_cast<KindId>(raw(id) % 3)}, 0, 0);
        }
        if (step % 7 != 0) continue;
        common.refresh();
        std::multiset<EntityId> expected;
        std::multiset<EntityId> found;
        for (const auto& [kind, bucket] : common.buckets())
            for (const CommonKnowledge::Entry& entry : bucket.entries)
                if (distance_squared(entry.position.flat(), position) <= square(90.F)) expected.insert(entry.id);
        common.tree_of_all().for_each_near(position, 90,
                                           [&](const auto& item) { found.insert(common.entry(item).id); });
        ASSERT_EQ(found, expected);
        total += found.size();
    }
    EXPECT_GT(total, 5000);
}

}  // namespace
}  // namespace hearsay
