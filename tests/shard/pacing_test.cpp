#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "shard/monitoring/http_endpoints.hpp"
#include "shard/monitoring/problem_log.hpp"
#include "shard/sessions/input_queue.hpp"
#include "shard/tick_pacer.hpp"

namespace hearsay::shard {
namespace {

/// The gaps between the starts of ticks that take these times, at 20 Hz, all in milliseconds.
std::vector<int> gaps_between(TickPacer& pacer, const std::vector<int>& durations) {
    std::vector<int> gaps;
    net::Instant start;
    for (const int duration : durations) {
        const net::Instant next = pacer.next_start(start + std::chrono::milliseconds(duration), 20);
        gaps.push_back(static_cast<int>((next - std::exchange(start, next)) / std::chrono::milliseconds(1)));
    }
    return gaps;
}

TEST(TickPacer, TicksStartEvenlyHoweverLongEachTakes) {
    TickPacer pacer({});
    EXPECT_THAT(gaps_between(pacer, {1, 49, 0, 30, 50, 2}), testing::Each(50));
    EXPECT_EQ(pacer.late() + pacer.skipped(), 0);
}

TEST(TickPacer, ASlowTickIsMadeUpGently) {
    TickPacer pacer({});
    EXPECT_THAT(gaps_between(pacer, {80, 1, 1, 1, 1}), testing::ElementsAre(80, 40, 40, 40, 50));
    EXPECT_EQ(pacer.late(), 1);
    EXPECT_EQ(pacer.skipped(), 0);
}

TEST(TickPacer, AfterAStallOnlyFiveTicksAreMadeUpAndTheRestAreCounted) {
    TickPacer pacer({});
    std::vector<int> durations(100, 1);
    durations[0] = 60'050;
    const std::vector<int> gaps = gaps_between(pacer, durations);
    EXPECT_EQ(pacer.skipped(), 1195);
    EXPECT_EQ(std::ranges::count(gaps, 40), 25);
    EXPECT_EQ(std::ranges::count(gaps, 50), 74);
}

TEST(TickPacer, AnOverloadedServerRunsSlowAndRecoversAsSoon) {
    TickPacer pacer({});
    std::vector<int> durations(1000, 100);
    durations.resize(1100, 1);
    EXPECT_EQ(std::ranges::count(gaps_between(pacer, durations), 40), 25);
    EXPECT_EQ(pacer.skipped(), 995);
}

TEST(Inputs, JitterIsEvenedOutWithNoneLost) {
    InputQueue queue;
    for (uint32_t number = 1; number <= 30; ++number) {
        if (number % 3 == 1)
            for (uint32_t ahead = 0; ahead < 3; ++ahead) queue.push({number + ahead, {1, 0}});
        EXPECT_TRUE(queue.take(5));
        EXPECT_EQ(queue.last(), number);
    }
    EXPECT_FALSE(queue.take(5));
}

TEST(Inputs, ABurstLeavesNoLastingDelay) {
    InputQueue queue;
    uint32_t sent = 0;
    while (sent < 50) queue.push({++sent, {1, 0}});
    for (int tick = 0; tick < 10; ++tick) {
        queue.push({++sent, {1, 0}});
        queue.take(5);
    }
    EXPECT_EQ(queue.last(), sent);
}

TEST(ProblemLog, SaysEachProblemOnceAMinuteAndOnlyAFewAtATime) {
    ProblemLog log;
    SimCounters counters;
    for (const char* kind : {"ant", "bee", "cat", "dog\n"})
        counters.problems[{Problem::stuck, kind, "life.roam"}] = {2, 9};
    EXPECT_EQ(log.lines_due(counters, 0).size(), 3);
    counters.problems.begin()->second.count = 12;
    EXPECT_THAT(log.lines_due(counters, 1),
                testing::ElementsAre(testing::HasSubstr("stuck: dog\\n in life.roam, 2 new")));
    EXPECT_THAT(log.lines_due(counters, 59), testing::IsEmpty());
    EXPECT_THAT(log.lines_due(counters, 70), testing::ElementsAre(testing::HasSubstr("ant in life.roam, 10 new")));
}

TEST(Readiness, FailsWhileLoadingOrDrainingThoughHealthDoesNot) {
    const ShardOptions options;
    HttpEndpoints endpoints(options);
    for (const HttpEndpoints::Stage stage :
         {HttpEndpoints::Stage::loading, HttpEndpoints::Stage::serving, HttpEndpoints::Stage::draining}) {
        endpoints.enter(stage);
        EXPECT_EQ(endpoints.respond("/healthz", {}).status, 200);
        EXPECT_EQ(endpoints.respond("/readyz", {}).status, stage == HttpEndpoints::Stage::serving ? 200 : 503);
    }
}

}  // namespace
}  // namespace hearsay::shard
