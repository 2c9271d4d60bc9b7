// What edited rules may do to a saved world.
#include "store/codec/zone_transfer_state.hpp"
#include "store/recorded.hpp"

namespace hearsay::store {
namespace {

constexpr const char* market = R"(
map: {size: [12, 12]}
stats: {gold: {}, life: {}, level: {}}
concepts: {thief: {half_life: forever}}
behaviors: {watch: {stand: {do: idle}}}
kinds:
  well: {}
  guard: {behavior: watch, sight: {range: 20, angle: 360}, stats: {gold: 700}, memory: {associations: 8, sightings: 8}}
  hero: {speed: 2, stats: {gold: 0, life: 10, level: 1}, dies_when: me.life <= 0}
  ghost: {speed: 2, stats: {life: 10, level: 1}}
  knight: {extends: hero, speed: 1}
spawn: [{kind: guard, name: gus, at: [2, 2]}, {kind: well, count: 2}]
players: {kind: hero, respawn: 1s}
)";

using Edits = std::vector<std::pair<std::string, std::string>>;

std::string edited(const Edits& edits) {
    std::string text = market;
    for (const auto& [from, to] : edits) text = replaced(text, from, to);
    return text;
}

std::string renamed_market() {
    return edited({{"gold", "coins"},
                   {"coins: {}", "coins: {was: gold}"},
                   {"thief: {", "robber: {was: thief, "},
                   {"guard", "warden"},
                   {"warden: {", "warden: {was: guard, "},
                   {"knight: {", "paladin: {was: knight, "}});
}

double stat_of(const Simulation& simulation, const std::string& who, const std::string& stat) {
    const Scene& scene = simulation.scene();
    return scene.stat_values.at(scene.slot_of(simulation.find(who)) * scene.stat_count +
                                raw(simulation.rules().stats.find(stat)));
}

std::string kind_of(const Simulation& simulation, const std::string& who) {
    return simulation.state().world.kind_at(simulation.scene().slot_of(simulation.find(who))).name;
}

/// Ann is in the world, Bo has logged out and Cy is dead, each with 500 gold. Gus remembers two thieves.
class SavedRules : public Recorded {
protected:
    SavedRules() {
        yaml = market;
        start();
        for (const char* name : {"ann", "bo", "cy"}) {
            const EntityId avatar = recorder->apply(command::Join{name, "", {}, {{"gold", 500}}}).entity;
            if (name != std::string("cy")) recorder->apply(command::PlantMemory{world().find("gus"), "thief", avatar});
        }
        run(10);
        recorder->apply(command::Leave{"bo"});
        recorder->apply(command::SetStats{world().find("cy"), {{"life", 0}}});
        run(2);
    }

    std::string refusal_to_reload(const std::string& rules) {
        try {
            recorder->reload(asset_of(rules));
        } catch (const InputError& error) {
            return error.diagnostics().at(0).message;
        }
        return "it reloaded";
    }

    void bring_back_the_players() {
        recorder->apply(command::Join{"bo"});
        run(25);
    }
};

TEST_F(SavedRules, WhatWouldLoseAValueIsRefusedAtAReloadAndAtAStart) {
    const std::vector<std::pair<Edits, std::string>> cases{
        {{{"gold: 0, ", ""}}, "would discard the stat 'gold' of 3 players."},
        {{{"stats: {gold: 700}, ", ""}}, "would discard the stat 'gold' of 1 of guard."},
        {{{"gold", "coins"}}, "would discard the stat 'gold' of 1 of guard; discard the stat 'gold' of 3 players."},
        {{{"kind: hero", "kind: ghost"}}, "would discard the stat 'gold' of 3 players."},
        {{{"gold: {}", "gold: {max: 499}"}}, "would cut the stat 'gold' of 3 players."},
        {{{"gold: {}", "gold: {max: me.level * 100}"}}, "would cut the stat 'gold' of 3 players."},
        {{{"life: {}", "life: {max: 5}"}}, "would cut the stat 'life' of 2 players."},
        {{{"thief", "robber"}}, "would discard 2 memories of 'thief'."},
        {{{"associations: 8", "associations: 1"}}, "would discard 1 association of guard, whose memory is smaller."},
        {{{"sightings: 8", "sightings: 1"}}, "sightings of guard, whose memory is smaller."},
        {{{"behavior: watch, sight: {range: 20, angle: 360}, ", ""}, {", memory: {associations: 8, sightings: 8}", ""}},
         "discard 2 associations of guard, which has no mind"},
        {{{"well", "pond"}}, "would end 2 of well."},
        {{{"players: {kind: hero, respawn: 1s}", ""}}, "would leave 3 players with no 'players' to return to."},
    };
    const uint64_t hash = world().state_hash();
    for (const auto& [edits, loss] : cases)
        EXPECT_THAT(refusal_to_reload(edited(edits)), AllOf(HasSubstr(loss), HasSubstr("--allow-drop")));
    crash();
    for (const auto& [edits, loss] : cases) {
        yaml = edited(edits);
        EXPECT_THAT(refusal_to_start(), HasSubstr(loss));
    }
    yaml = market;
    start();
    EXPECT_EQ(world().state_hash(), hash);
}

TEST_F(SavedRules, WhatLosesNothingIsTaken) {
    for (const Edits& edits : std::vector<Edits>{
             {{"gold: {}", "gold: {max: 500}"}},  // Only the guard has more.
             {{"life: {}", "life: {min: 5}"}},    // The dead get that anew.
             {{"associations: 8", "associations: 2"}},
             {{"  ghost: {speed: 2, stats: {life: 10, level: 1}}\n", ""}},
             {{"kind: hero", "kind: knight"}},
         })
        EXPECT_EQ(refusal_to_reload(edited(edits)), "it reloaded") << edits[0].second;
}

TEST_F(SavedRules, ANewStatThatBoundsAnOldOneStartsAlsoForThoseWhoAreAway) {
    recorder->reload(asset_of(edited({{"gold: {}", "gold: {max: me.purse}, purse: {}"},
                                      {"gold: 0", "gold: 0, purse: me.level * 900"},
                                      {"gold: 700", "gold: 700, purse: 700"}})));
    bring_back_the_players();
    for (const char* name : {"ann", "bo", "cy"}) {
        EXPECT_EQ(stat_of(world(), name, "purse"), 900) << name;
        EXPECT_EQ(stat_of(world(), name, "gold"), 500) << name;
    }
}

TEST_F(SavedRules, ALossThatWasAllowedIsRecoveredWithoutTheFlag) {
    stop();
    options.allow_drop = true;
    start();
    yaml = edited({{"gold: {}", "gold: {max: 100}"}});
    recorder->reload(asset_of(yaml));
    crash();
    options.allow_drop = false;
    start();
    EXPECT_EQ(stat_of(world(), "ann", "gold"), 100);
}

TEST_F(SavedRules, WasCarriesEverythingOverAndMayStayOrGo) {
    recorder->apply(command::Join{"di", "knight", {}, {{"gold", 500}}});
    recorder->apply(command::Leave{"di"});
    const EntityId gus = world().find("gus");
    stop();
    yaml = renamed_market();
    start();
    EXPECT_THAT(log(), AllOf(HasSubstr("renamed stat gold to coins"), Not(HasSubstr("spawned"))));
    crash();
    yaml = replaced(yaml, "count: 2", "count: 3");
    start();
    stop();
    for (const char* was : {"was: gold", "was: thief, ", "was: guard, ", "was: knight, "})
        yaml = replaced(yaml, was, "");
    yaml = replaced(yaml, "respawn: 1s", "respawn: 1s, reset: all");
    start();
    recorder->apply(command::Join{"di"});
    bring_back_the_players();  // Cy starts again from the stats of the first login.

    for (const char* name : {"ann", "bo", "cy", "di"}) EXPECT_EQ(stat_of(world(), name, "coins"), 500) << name;
    EXPECT_EQ(kind_of(world(), "di"), "paladin");
    EXPECT_EQ(world().find("gus"), gus);
    EXPECT_EQ(world().gauges().population["warden"], 1U);
    EXPECT_EQ(stat_of(world(), "gus", "coins"), 700);
    EXPECT_FALSE(world().holders(world().rules().concepts.find("robber")).empty());
}

TEST_F(SavedRules, ARenameOntoANameThatIsInUseIsALoss) {
    const std::string merged =
        edited({{"gold: {}, life: {}, level: {}", "gold: {was: level}, life: {}"}, {", level: 1", ""}});
    EXPECT_THAT(refusal_to_reload(merged), HasSubstr("would discard the stat 'level' of 3 players."));
}

TEST(Was, IsRefusedWhereItCouldMeanTwoThings) {
    const auto error_for = [](const std::string& rules) -> std::string {
        try {
            asset_of("map: {size: [9, 9]}\n" + rules);
        } catch (const InputError& error) {
            return error.diagnostics().at(0).message;
        }
        return "none";
    };
    EXPECT_THAT(error_for("stats: {a: {was: a}}"), HasSubstr("not its own"));
    EXPECT_THAT(error_for("stats: {a: {was: b}, b: {was: a}}"), HasSubstr("'b' is still a stat"));
    EXPECT_THAT(error_for("concepts: {b: {was: a}, c: {was: b}}"), HasSubstr("'b' is still a concept"));
    EXPECT_THAT(error_for("kinds: {b: {was: a}, c: {was: a}}"), HasSubstr("the kind 'b' also was 'a'"));
    EXPECT_THAT(error_for("kinds: {b: {was: [a]}}"), HasSubstr("a name"));
    EXPECT_EQ(error_for("kinds: {b: {was: a, tags: [a]}, c: {extends: b}}"), "none");
}

TEST(Was, CarriesTransfersBetweenZonesOnEitherSideOfIt) {
    struct Zone {
        std::string rules, stat, concept_name, guard, knight;
    };
    const Zone older{market, "gold", "thief", "guard", "knight"};
    const Zone newer{renamed_market(), "coins", "robber", "warden", "paladin"};
    for (const auto& [from, to] : {std::pair{older, newer}, std::pair{newer, older}}) {
        Simulation west(asset_of(from.rules), {.zone_number = 1});
        Simulation east(asset_of(to.rules), {.zone_number = 2});
        const EntityId ann = west.apply(command::Join{"ann", from.knight, {}, {{from.stat, 500}}}).entity;
        const EntityId gus = west.find("gus");
        west.apply(command::SetStats{gus, {{from.stat, 42}}});
        west.apply(command::PlantMemory{gus, from.concept_name, ann});
        west.tick();

        saved::TransferOp transfer_op;
        write(ZoneIdentity{"west", 1, 77}, transfer_op.mutable_meet());
        apply_transfer_op(east, transfer_op);
        for (const EntityId id : {ann, gus}) {
            saved::TransferOp::Arrive& arrival = *transfer_op.mutable_arrive();
            arrival.set_from_history(77);
            arrival.set_number(arrival.number() + 1);
            arrival.set_transfer(
                departure_of(west, west.scene().slot_of(id), {.zone = "east", .at = {3, 4}}).depart().transfer());
            ASSERT_EQ(apply_transfer_op(east, transfer_op).message, "");
        }
        EXPECT_EQ(kind_of(east, "ann"), to.knight);
        EXPECT_EQ(stat_of(east, "ann", to.stat), 500);
        EXPECT_EQ(east.state().world.players.at("ann").starting_stats.at(0).name, to.stat);
        EXPECT_EQ(kind_of(east, std::to_string(raw(gus))), to.guard);
        EXPECT_EQ(stat_of(east, std::to_string(raw(gus)), to.stat), 42);
        EXPECT_EQ(east.holders(east.rules().concepts.find(to.concept_name)).size(), 1U);
    }
}

}  // namespace
}  // namespace hearsay::store
