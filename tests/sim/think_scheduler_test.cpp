#include "sim/scheduling/think_scheduler.hpp"

#include "sim/test_world.hpp"

namespace hearsay {
namespace {

TEST(ThinkScheduler, HoldEachAgentThatIsDueOnceInOneOrderForAnyNumberOfThreads) {
    TestRandom rng(1);
    for (const Slot count : {0U, 1U, 1024U, 9000U}) {
        std::vector<SpatialGrid::Entry> entries;
        std::vector<Tick> think_at;
        std::vector<Slot> due;
        for (Slot slot = 0; slot < count; ++slot) {
            entries.push_back({{rng.between(-5, 405), rng.between(0, 900)}, slot});
            think_at.push_back(slot < 3000 ? rng.below(3) : rng.below(9));
            if (think_at.back() <= 2) due.push_back(slot);
        }
        SpatialGrid grid;
        grid.rebuild(Vec2{400, 900}, entries);
        const auto collect_due = [&](int threads) {
            ThinkScheduler think_scheduler;
            const std::span<const Slot> slots = think_scheduler.collect_due(grid, think_at, 2, JobSystem(threads));
            return std::vector(slots.begin(), slots.end());
        };
        std::vector<Slot> lined_up = collect_due(1);
        EXPECT_EQ(lined_up, collect_due(3));
        std::ranges::sort(lined_up);
        EXPECT_EQ(lined_up, due);
    }
}

TEST(ThinkScheduler, ComeAtTheRateAskedForWhetherOrNotItDividesTheTickRate) {
    for (const float rate : {20.F, 5.F, 4.F, 3.F, 0.625F}) {
        const ThinkInterval think_interval(rate, 20);
        int think_scheduler = 0;
        for (Tick now = think_interval.next_think_tick(EntityId{7}, -1); now < 1600;
             now = think_interval.next_think_tick(EntityId{7}, now))
            ++think_scheduler;
        EXPECT_NEAR(think_scheduler, 80 * rate, 1) << rate;
    }
}

}  // namespace
}  // namespace hearsay
