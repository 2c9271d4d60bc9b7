#include "sim/turns.hpp"

#include "sim/test_world.hpp"

namespace hearsay {
namespace {

TEST(Turns, HoldEachAgentThatIsDueOnceInOneOrderForAnyNumberOfThreads) {
    Dice dice(1);
    for (const Slot count : {0U, 1U, 1024U, 9000U}) {
        std::vector<SpatialGrid::Entry> entries;
        std::vector<Tick> think_at;
        std::vector<Slot> due;
        for (Slot slot = 0; slot < count; ++slot) {
            entries.push_back({{dice.between(-5, 405), dice.between(0, 900)}, slot});
            think_at.push_back(slot < 3000 ? dice.below(3) : dice.below(9));
            if (think_at.back() <= 2) due.push_back(slot);
        }
        SpatialGrid grid;
        grid.rebuild(Vec2{400, 900}, entries);
        const auto line_up = [&](int threads) {
            Turns turns;
            const std::span<const Slot> slots = turns.line_up(grid, think_at, 2, Workers(threads));
            return std::vector(slots.begin(), slots.end());
        };
        std::vector<Slot> lined_up = line_up(1);
        EXPECT_EQ(lined_up, line_up(3));
        std::ranges::sort(lined_up);
        EXPECT_EQ(lined_up, due);
    }
}

TEST(Turns, ComeAtTheRateAskedForWhetherOrNotItDividesTheTickRate) {
    for (const float rate : {20.F, 5.F, 4.F, 3.F, 0.625F}) {
        const Cadence cadence(rate, 20);
        int turns = 0;
        for (Tick now = cadence.next_turn(EntityId{7}, -1); now < 1600; now = cadence.next_turn(EntityId{7}, now))
            ++turns;
        EXPECT_NEAR(turns, 80 * rate, 1) << rate;
    }
}

}  // namespace
}  // namespace hearsay
