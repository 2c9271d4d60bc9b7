#include "served.hpp"

namespace hearsay::shard {
namespace {

class Lookups : public Served {
protected:
    v1::Response find(const std::string& entity, v1::Lookup by = v1::LOOKUP_UNSPECIFIED) {
        return call(host, [&](v1::Request& request) {
            request.mutable_find()->set_entity(entity);
            request.mutable_find()->set_by(by);
        });
    }

    v1::Response why(const std::string& entity, v1::Lookup by = v1::LOOKUP_UNSPECIFIED) {
        return call(host, [&](v1::Request& request) {
            request.mutable_why()->set_entity(entity);
            request.mutable_why()->set_by(by);
        });
    }

    uint64_t found(const std::string& entity, v1::Lookup by = v1::LOOKUP_UNSPECIFIED) {
        return find(entity, by).found().who().id();
    }

    uint64_t join(const std::string& name) { return connect({.name = name}).welcome()->avatar(); }

    Guest& host = connect({.role = Role::host});
    const uint64_t gus = id_of("gus");
};

TEST_F(Lookups, ANameThatIsBothASpawnsAndAPlayersIsRefusedUntilTheCallerChooses) {
    const uint64_t avatar = join("gus");
    for (const v1::Response& response : {find("gus"), why("gus")}) {
        EXPECT_EQ(response.refusal(), v1::REFUSAL_AMBIGUOUS);
        EXPECT_THAT(response.message(), HasSubstr("`by` in a call, or with --by spawn or --by player"));
    }
    EXPECT_EQ(found("gus", v1::LOOKUP_SPAWN), gus);
    EXPECT_EQ(found("gus", v1::LOOKUP_PLAYER), avatar);
    EXPECT_EQ(find("gus", v1::LOOKUP_ID).refusal(), v1::REFUSAL_NO_SUCH_ENTITY);
    EXPECT_TRUE(why("gus", v1::LOOKUP_SPAWN).has_because());
    EXPECT_THAT(why("gus", v1::LOOKUP_PLAYER).message(), HasSubstr("has no mind"));
}

TEST_F(Lookups, DigitsThatAreBothAnIdAndAPlayersNameAreRefusedAlsoOnceTheEntityIsGone) {
    const std::string digits = std::to_string(gus);
    const uint64_t avatar = join(digits);
    EXPECT_EQ(find(digits).refusal(), v1::REFUSAL_AMBIGUOUS);
    EXPECT_EQ(found(digits, v1::LOOKUP_ID), gus);
    EXPECT_EQ(found(digits, v1::LOOKUP_PLAYER), avatar);
    EXPECT_EQ(call(host, [&](v1::Request& request) { request.mutable_watch_mind()->set_agent(gus); }).refusal(),
              accepted);

    call(host, [&](v1::Request& request) { request.mutable_remove()->set_entity(gus); });
    EXPECT_EQ(find(digits).refusal(), v1::REFUSAL_AMBIGUOUS);
    EXPECT_EQ(find(digits, v1::LOOKUP_ID).refusal(), v1::REFUSAL_NO_SUCH_ENTITY);
}

TEST_F(Lookups, APlayerWhoIsOfflineIsNotTakenForAnNpc) {
    connect({.name = "gus"}).close();
    update_until([&] { return heroes() == 0; });
    EXPECT_EQ(find("gus").refusal(), v1::REFUSAL_AMBIGUOUS);
    EXPECT_EQ(find("gus", v1::LOOKUP_PLAYER).message(),
              "no living entity has the player's name 'gus'; that player is offline");
}

TEST_F(Lookups, WhatHasOneMeaningNeedsNoChoice) {
    const uint64_t ann = join("ann");
    const std::string own_id = std::to_string(ann + 1), account = "76561198000000001";
    EXPECT_EQ(join(own_id), ann + 1);
    const uint64_t numbered = join(account);
    EXPECT_EQ(found("gus"), gus);
    EXPECT_EQ(found(std::to_string(gus)), gus);
    EXPECT_EQ(found("ann"), ann);
    EXPECT_EQ(found(own_id), ann + 1);
    EXPECT_EQ(found(account), numbered);
    EXPECT_EQ(find("ann", v1::LOOKUP_SPAWN).refusal(), v1::REFUSAL_NO_SUCH_ENTITY);
    EXPECT_EQ(find("ann", static_cast<v1::Lookup>(257)).refusal(), v1::REFUSAL_INVALID);
}

}  // namespace
}  // namespace hearsay::shard
