#include "core/slot_map.hpp"

#include <gmock/gmock.h>

#include <map>
#include <random>

namespace hearsay {
namespace {

TEST(SlotMap, HoldsWhatAnOrderedMapDoes) {
    std::mt19937 draw(1);  // NOLINT(cert-msc*): a property test is seeded.
    for (const uint64_t spacing : {uint64_t{1}, uint64_t{15}, uint64_t{1} << 40U}) {
        SlotMap slots;
        std::map<EntityId, Slot> expected;
        constexpr uint64_t ids = 300;
        for (Slot step = 0; step < 3000; ++step) {
            const EntityId changed{(1 + draw() % ids) * spacing};
            if (draw() % 10 < (step / 1000 == 1 ? 1U : 6U)) {
                slots.set(changed, step);
                expected[changed] = step;
            } else {
                slots.erase(changed);
                expected.erase(changed);
            }
            ASSERT_EQ(slots.size(), expected.size());
            for (uint64_t number = 0; step % 20 == 0 && number <= ids; ++number) {
                const EntityId id{number * spacing};
                ASSERT_EQ(slots.find(id), expected.contains(id) ? expected.at(id) : no_slot) << raw(id);
            }
        }
    }
}

TEST(SlotMap, ItsSizeFollowsTheLivingAndNotAllWhoHaveLived) {
    SlotMap slots;
    constexpr uint64_t living = 1000;
    for (uint64_t id = 1; id < 100 * living; ++id) {
        slots.set(EntityId{id}, 0);
        if (id > living) slots.erase(EntityId{id - living});
    }
    EXPECT_EQ(slots.size(), living);
    EXPECT_LT(slots.bytes(), 20 * living);
}

}  // namespace
}  // namespace hearsay
