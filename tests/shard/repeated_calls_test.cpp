#include "served.hpp"

namespace hearsay::shard {
namespace {

class RepeatedCalls : public Served {
protected:
    static std::vector<v1::Result> results_in_order(const Guest& guest) {
        std::map<uint32_t, v1::Result> by_request;
        for (const v1::Outcome& outcome : guest.outcomes)
            EXPECT_TRUE(by_request.emplace(outcome.request(), outcome.result()).second) << "a second outcome";
        std::vector<v1::Result> results;
        results.reserve(by_request.size());
        for (const auto& [request, result] : by_request) results.push_back(result);
        return results;
    }

    v1::Response move_to(Guest& guest, float x) {
        return call(guest, [&](v1::Request& request) {
            request.mutable_move_to()->mutable_to()->set_x(x);
            request.mutable_move_to()->mutable_to()->set_y(1.5);
        });
    }
};

TEST_F(RepeatedCalls, EachRepeatOfAnActSharesItsOutcomeAndItLandsOnce) {
    write_world(replaced(yard, "cooldown: 1h", "duration: 10s"));
    Guest& ann = connect({.name = "ann"});
    for (int repeat = 0; repeat < 3; ++repeat) EXPECT_EQ(act(ann, "hit", id_of("barrel")).refusal(), accepted);
    update_until([&] { return ann.outcomes.size() == 3; });
    EXPECT_THAT(results_in_order(ann), testing::Each(v1::RESULT_DONE));
    EXPECT_EQ(server().simulation().counters().actions["hit"], 1U);
}

TEST_F(RepeatedCalls, AMoveToAnotherPlaceInterruptsTheLastAndItsRepeats) {
    Guest& ann = connect({.name = "ann"});
    for (const float x : {50.F, 50.F, 51.F, 51.F}) EXPECT_EQ(move_to(ann, x).refusal(), accepted);
    update_until([&] { return ann.outcomes.size() == 4; });
    EXPECT_THAT(results_in_order(ann),
                ElementsAre(v1::RESULT_INTERRUPTED, v1::RESULT_INTERRUPTED, v1::RESULT_DONE, v1::RESULT_DONE));
}

TEST_F(RepeatedCalls, OnlyTheLatest256RepeatsOfAnEndlessOrderWait) {
    Guest& host = connect({.role = Role::host});
    const auto order_idling = [&](v1::Request& request) {
        request.mutable_order()->set_entity(id_of("gus"));
        request.mutable_order()->set_action("idle");
    };
    v1::Request request;
    order_idling(request);
    for (int repeat = 0; repeat < 299; ++repeat) host.call(request);
    call(host, order_idling);
    update_for(host);
    EXPECT_EQ(host.outcomes.size(), 300U - 256U);
    call(host, [&](v1::Request& removal) { removal.mutable_remove()->set_entity(id_of("gus")); });
    update_until([&] { return host.outcomes.size() == 300; });
    EXPECT_THAT(results_in_order(host), testing::Each(v1::RESULT_INTERRUPTED));
}

}  // namespace
}  // namespace hearsay::shard
