#include "memory/common_knowledge.hpp"

#include <gtest/gtest.h>

namespace hearsay {
namespace {

TEST(CommonKnowledge, OneWhoComesBackAsAnotherKindMovesToThatShelf) {
    CommonKnowledge common;
    for (uint64_t id = 1; id <= 3; ++id) common.announce({.id = EntityId{id}, .kind = KindId{0}}, 0, 0);
    common.announce({.id = EntityId{3}, .position = {4, 5}, .kind = KindId{1}}, 0, 1);
    EXPECT_EQ(common.bucket(KindId{0}).entries.size(), 2);
    ASSERT_EQ(common.bucket(KindId{1}).entries.size(), 1);
    EXPECT_EQ(common.find(EntityId{3})->position, (Vec2{4, 5}));
}

}  // namespace
}  // namespace hearsay
