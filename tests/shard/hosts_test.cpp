#include "served.hpp"

namespace hearsay::shard {
namespace {

class Hosts : public Served {
protected:
    Guest& connect_host() {
        Guest& host = connect({.role = Role::host, .name = "game"}, true);
        host.watch({0, 0}, {64, 5});
        return host;
    }

    v1::Response reload(Guest& host) {
        return call(host, [](v1::Request& request) { request.mutable_reload(); });
    }

    size_t bullied() {
        const Simulation& simulation = server().simulation();
        return simulation.holders(simulation.rules().concepts.find("bully")).size();
    }

    void visit(const std::string& name) {
        connect({.name = name}).close();
        while (heroes() > 0) server().update();
    }
};

TEST_F(Hosts, SpawnChangeAndRemoveEntities) {
    Guest& host = connect_host();
    EXPECT_THAT(spawn(host, "bax").message(), HasSubstr("did you mean 'box'"));
    const uint64_t box = spawn(host, "box").spawned();
    call(host, [&](v1::Request& request) {
        request.mutable_set_stats()->set_entity(box);
        v1::NamedValue& stat = *request.mutable_set_stats()->add_stats();
        stat.set_name("life");
        stat.set_value(7);
    });
    apply_effect(host, "target.life += 1", box);
    update_for(host);
    EXPECT_EQ(host.view().stat(*host.view().find(box), "life"), 8);
    call(host, [&](v1::Request& request) { request.mutable_remove()->set_entity(box); });
    update_for(host);
    EXPECT_EQ(host.view().find(box), nullptr);
}

TEST_F(Hosts, OrderAnAgentWhichWalksIntoRange) {
    Guest& host = connect_host();
    call(host, [&](v1::Request& request) {
        request.mutable_order()->set_entity(id_of("gus"));
        request.mutable_order()->set_action("hit");
        request.mutable_order()->set_target(id_of("far_box"));
    });
    update_until([&] { return !host.outcomes.empty(); });
    update_for(host);
    EXPECT_EQ(host.outcomes[0].result(), v1::RESULT_DONE);
    EXPECT_EQ(host.view().stat(*host.view().find(id_of("far_box")), "life"), 40);
}

TEST_F(Hosts, PlantAndEraseMemories) {
    Guest& host = connect_host();
    call(host, [&](v1::Request& request) {
        request.mutable_plant_memory()->set_agent(id_of("gus"));
        request.mutable_plant_memory()->set_concept_name("bully");
    });
    EXPECT_EQ(bullied(), 1);
    call(host, [&](v1::Request& request) {
        request.mutable_erase_memory()->set_agent(id_of("gus"));
        request.mutable_erase_memory()->set_concept_name("bully");
    });
    EXPECT_EQ(bullied(), 0);
}

TEST_F(Hosts, DrivePuppetsThatAgentsWitness) {
    Guest& host = connect_host();
    const uint64_t puppet = call(host, [](v1::Request& request) {
                                fill_spawn(request, "hero");
                                request.mutable_spawn()->set_puppet(true);
                            }).spawned();
    const v1::Response moved = call(host, [&](v1::Request& request) {
        for (const uint64_t entity : {id_of("gus"), puppet}) {
            v1::PuppetMove& move = *request.mutable_move_puppets()->add_moves();
            move.set_entity(entity);
            move.mutable_place()->set_x(8);
            move.mutable_place()->set_y(4);
        }
    });
    EXPECT_EQ(moved.refusal(), v1::REFUSAL_NOT_ALLOWED) << "the guard is no puppet";
    EXPECT_TRUE((position_of(puppet) == Position{8, 4}));
    call(host, [&](v1::Request& request) {
        request.mutable_puppet_act()->set_entity(puppet);
        request.mutable_puppet_act()->set_action("hit");
        request.mutable_puppet_act()->set_target(id_of("far_box"));
    });
    update_until([&] { return bullied() == 1; });
}

TEST_F(Hosts, AKeyMakesARetryHarmlessEvenWhenTheAnswerWasLost) {
    Guest& host = connect_host();
    const size_t before = scene().slots.size();
    v1::Request request;
    fill_spawn(request, "box", "first");
    uint64_t box = 0;
    host.call(request, [&](const v1::Response* response) { box = response->spawned(); });
    while (scene().slots.size() == before) server().update();
    host.drop();
    update_until([&] { return box != 0; });
    EXPECT_EQ(spawn(host, "box", "first").spawned(), box);
    EXPECT_EQ(spawn(host, "hero", "first").refusal(), v1::REFUSAL_INVALID);
    EXPECT_EQ(scene().slots.size(), before + 1);
    EXPECT_NE(spawn(connect({.role = Role::host, .name = "other"}), "box", "first").spawned(), box);
}

TEST_F(Hosts, HearEachValueOfAnEmitAsItWasWritten) {
    Guest& host = connect_host();
    subscribe(host, 0);
    apply_effect(host, "emit(weighed, target, target.life)", id_of("gus"));
    update_until([&] { return !host.notices.empty(); });
    const v1::Emitted& emitted = host.notices[0].emitted();
    ASSERT_EQ(emitted.values_size(), 2);
    EXPECT_EQ(emitted.values(0).text(), "target");
    EXPECT_EQ(emitted.values(0).entity().name(), "gus");
    EXPECT_EQ(emitted.values(1).text(), "target.life");
    EXPECT_EQ(emitted.values(1).number(), 80);
}

TEST_F(Hosts, OnlyTheLatestKeysAreKept) {
    options.gateway.limits.keys = 2;
    Guest& host = connect_host();
    const uint64_t first = spawn(host, "box", "a").spawned();
    const uint64_t second = spawn(host, "box", "b").spawned();
    spawn(host, "box", "c");
    EXPECT_EQ(spawn(host, "box", "b").spawned(), second);
    EXPECT_NE(spawn(host, "box", "a").spawned(), first);
}

TEST_F(Hosts, PauseAndStepWhileClientsCarryOn) {
    Guest& host = connect_host();
    call(host, [](v1::Request& request) { request.mutable_pause()->set_paused(true); });
    const Tick paused_at = scene().tick;
    apply_effect(host, "remove(barrel)");
    Guest& ann = connect({});
    EXPECT_NE(ann.avatar(), nullptr);
    EXPECT_TRUE(view_matches(ann) && view_matches(host));
    EXPECT_EQ(scene().tick, paused_at);
    call(host, [](v1::Request& request) { request.mutable_step()->set_ticks(3); });
    EXPECT_TRUE(view_matches(ann));
    EXPECT_EQ(scene().tick, paused_at + 3);
    call(host, [](v1::Request& request) { request.mutable_pause(); });
    EXPECT_GT(scene().tick, paused_at + 3);
}

TEST_F(Hosts, MissNoJoinOrLeaveAcrossAReconnect) {
    Guest& host = connect_host();
    visit("early");
    EXPECT_EQ(subscribe(host, 2).next_sequence(), 2);
    update_until([&] { return host.notices.size() == 1; });
    host.suspend(true);
    host.drop();
    visit("ann");
    host.suspend(false);
    update_until([&] { return host.notices.size() >= 3; });
    update_for(host);
    EXPECT_THAT(heard_by(host), ElementsAre("2-early", "3+ann", "4-ann"));
    EXPECT_EQ(host.notices.back().left().stats().at(1).value(), 12345);
}

TEST_F(Hosts, AreToldWhenTheNoticesTheyWantAreGone) {
    options.gateway.limits.notices = 1;
    Guest& host = connect_host();
    visit("ann");
    EXPECT_THAT(subscribe(host, 1).message(), HasSubstr("--max-notices"));
    EXPECT_EQ(subscribe(host, 4).refusal(), v1::REFUSAL_INVALID);
    EXPECT_EQ(subscribe(host, 2).refusal(), accepted);
}

TEST_F(Hosts, AReloadGivesEveryClientNewTablesAndAMapWithoutABreak) {
    Guest& host = connect_host();
    Guest& ann = connect({});
    int comings_and_goings = 0;
    ann.on.enter = [&](const client::Entity&) { ++comings_and_goings; };
    ann.on.leave = [&](const client::Entity&, v1::DepartureReason) { ++comings_and_goings; };
    write_world(
        replaced(replaced(replaced(yard, "kinds:\n", "kinds:\n  aardvark: {}\n"), "gold: {}", "gold: {visible: true}"),
                 ".....#", "~....#"));
    ASSERT_TRUE(reload(host).reload().ok());
    EXPECT_TRUE(view_matches(ann) && view_matches(host));
    EXPECT_EQ(ann.welcomes, 2);
    EXPECT_EQ(comings_and_goings, 0);
    EXPECT_EQ(ann.map()->at(0, 0), client::Tile::low);
    EXPECT_EQ(ann.view().kind(*ann.avatar()), "hero");
    EXPECT_EQ(ann.view().stat(*ann.avatar(), "gold"), 12345);
    EXPECT_NE(host.view().find(id_of("far_box")), nullptr);
}

TEST_F(Hosts, ABadReloadIsReportedWithItsLocationAndChangesNothing) {
    Guest& host = connect_host();
    write_world(replaced(yard, "do: sleep", "do: slep"));
    const v1::Response response = reload(host);
    EXPECT_EQ(response.refusal(), v1::REFUSAL_INVALID);
    EXPECT_EQ(response.reload().diagnostics().at(0).line(), 16);
    EXPECT_THAT(response.reload().diagnostics().at(0).text(),
                AllOf(HasSubstr("yard.yaml:16:"), HasSubstr("did you mean 'sleep'")));
    const v1::Status status = call(host, [](v1::Request& request) { request.mutable_get_status(); }).status();
    EXPECT_EQ(status.last_reload().diagnostics_size(), response.reload().diagnostics_size());
    EXPECT_EQ(host.welcomes, 1);
}

TEST_F(Hosts, TicksGoOnWhileAReloadCompiles) {
    const auto may_finish = std::make_shared<std::atomic<bool>>(true);
    options.open_files = [may_finish, open = options.open_files] {
        may_finish->wait(false);
        return open();
    };
    Guest& host = connect_host();
    *may_finish = false;
    server().request_reload();
    for (int update = 0; update < 20; ++update) update_for(host);
    EXPECT_EQ(host.welcomes, 1);
    *may_finish = true;
    may_finish->notify_all();
    update_until([&] { return host.welcomes == 2; });
}

}  // namespace
}  // namespace hearsay::shard
