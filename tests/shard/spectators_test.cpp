#include "served.hpp"

namespace hearsay::shard {
namespace {

class Spectators : public Served {
protected:
    v1::Response why(Guest& guest, const std::string& entity, const std::string& not_option = "") {
        return call(guest, [&](v1::Request& request) {
            request.mutable_why()->set_entity(entity);
            request.mutable_why()->set_not_option(not_option);
        });
    }
};

TEST_F(Spectators, SeeTheAreaThatTheyWatchAlsoAfterAReconnect) {
    Guest& eve = connect({.role = Role::spectator}, true);
    EXPECT_EQ(eve.view().size(), 0);
    eve.watch({50, 0}, {70, 5});
    update_until([&] { return eve.view().size() > 0; });
    eve.drop();
    update_until([&] { return eve.welcomes == 2; });
    EXPECT_TRUE(view_matches(eve));
    EXPECT_THAT(eve.view().entities(), ElementsAre(eve.view().find(id_of("far_box"))));
    EXPECT_EQ(
        call(eve,
             [](v1::Request& request) { request.mutable_watch()->mutable_area()->mutable_low()->set_x(not_a_number); })
            .refusal(),
        v1::REFUSAL_INVALID);
}

TEST_F(Spectators, CanHoldOverTenThousandInView) {
    write_world("format: 1\nmap: {size: [300, 300]}\nkinds: {pebble: {}}\nspawn: [{kind: pebble, count: 12000}]\n");
    Guest& eve = connect({.websocket = true, .role = Role::spectator});
    eve.watch({-1e30F, -1e30F}, {1e30F, 1e30F});
    EXPECT_TRUE(view_matches(eve));
    EXPECT_EQ(eve.view().size(), 12'000);
}

TEST_F(Spectators, SeeAFarWalkerWhereItIsAndLeaveItFar) {
    write_world(R"(format: 1
detail: {}
map: {size: [900, 9]}
stats: {age: {visible: true}}
behaviors: {march: {go: {do: move, to: 'point(895, 5)'}}}
kinds: {walker: {speed: 4, think_rate: 20, drift: {age: 1}, behavior: march}}
spawn: [{kind: walker, name: tam, at: [5, 5]}])");
    Guest& eve = connect({.role = Role::spectator});
    eve.watch({0, 0}, {900, 9});
    update_until([&] { return eve.view().size() > 0; });
    for (int update = 0; update < 60; ++update) {
        update_for(eve);
        const client::Entity& tam = *eve.view().find(id_of("tam"));
        const double seconds = static_cast<double>(eve.view().tick()) / 20;
        ASSERT_NEAR(eve.view().place(tam).x, 5 + 4 * seconds, 0.11);
        ASSERT_NEAR(eve.view().stat(tam, "age").value_or(-1), seconds, 0.01);
    }
    const v1::Found found = call(eve, [](v1::Request& request) { request.mutable_find()->set_entity("tam"); }).found();
    EXPECT_NEAR(found.place().x(), 5 + 4 * found.stats().at(0).value(), 0.01);
    EXPECT_EQ(server().simulation().gauges().far_agents, 1);
}

TEST_F(Spectators, FindEntitiesByNameAndNamesById) {
    Guest& eve = connect({.role = Role::spectator});
    const v1::Found found =
        call(eve, [](v1::Request& request) { request.mutable_find()->set_entity("chest"); }).found();
    EXPECT_EQ(found.who().id(), id_of("chest"));
    EXPECT_EQ(found.place().x(), 6.5);
    EXPECT_EQ(found.stats().at(1).value(), 12345);
    const v1::Response response = call(eve, [&](v1::Request& request) {
        request.mutable_get_names()->add_entities(id_of("gus"));
        request.mutable_get_names()->add_entities(999);
    });
    EXPECT_EQ(response.names().entities().at(0).name(), "gus");
    EXPECT_EQ(response.names().entities().at(1).kind(), "");
}

TEST_F(Spectators, LearnWhyAndWhyNot) {
    Guest& eve = connect({.role = Role::spectator});
    EXPECT_EQ(why(eve, "gus").because().explanation().action(), "idle");
    EXPECT_THAT(why(eve, "gus", "glare").because().text(), HasSubstr("remembers(bully)"));
    EXPECT_EQ(why(eve, "gus", "glair").refusal(), v1::REFUSAL_NO_SUCH_NAME);
    EXPECT_EQ(why(eve, "barrel").refusal(), v1::REFUSAL_INVALID);
    EXPECT_EQ(why(eve, "nobody").refusal(), v1::REFUSAL_NO_SUCH_ENTITY);
    EXPECT_FALSE(server().simulation().has_trace(EntityId{id_of("gus")})) << "it is still being watched";
}

TEST_F(Spectators, FollowAMindAndWhoHoldsAConceptUntilTheAgentEnds) {
    Guest& eve = connect({.role = Role::spectator});
    const uint64_t gus = id_of("gus");
    call(eve, [&](v1::Request& request) { request.mutable_watch_mind()->set_agent(gus); });
    act(connect({.name = "ann"}), "hit", id_of("barrel"));
    update_until([&] { return !eve.pictures.empty() && eve.pictures.back().explanation().action() == "sleep"; });
    EXPECT_EQ(eve.pictures.back().memories().at(0).actor().name(), "ann");
    EXPECT_EQ(eve.pictures.back().memories().at(0).source(), v1::SOURCE_SEEN);
    const v1::Response response =
        call(eve, [](v1::Request& request) { request.mutable_get_holders()->set_concept_name("bully"); });
    EXPECT_EQ(response.holders().holders().at(0).agent(), gus);
    apply_effect(connect({.role = Role::host}), "remove(gus)");
    update_until([&] { return eve.pictures.back().gone(); });
}

TEST_F(Spectators, AMindIsNoLongerWatchedOnceItsWatcherHasGone) {
    Guest& eve = connect({.role = Role::spectator});
    const auto is_traced = [&] { return server().simulation().has_trace(EntityId{id_of("gus")}); };
    call(eve, [&](v1::Request& request) { request.mutable_watch_mind()->set_agent(id_of("gus")); });
    update_until(is_traced);
    eve.close();
    update_until([&] { return !is_traced(); });
}

TEST_F(Spectators, ReadTheStatus) {
    connect({});
    Guest& eve = connect({.role = Role::spectator});
    const v1::Status status = call(eve, [](v1::Request& request) { request.mutable_get_status(); }).status();
    EXPECT_EQ(status.entities(), 5);
    EXPECT_EQ(status.agents(), 1);
    EXPECT_EQ(status.connections(), 2);
    EXPECT_EQ(status.players(), 1);
    EXPECT_EQ(status.tick_ms_size(), std::min<uint64_t>(status.tick(), 200));
}

}  // namespace
}  // namespace hearsay::shard
