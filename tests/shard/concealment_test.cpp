// What players are sent of hidden and disguised entities, and of what they are told.
#include "raw_socket.hpp"
#include "served.hpp"

namespace hearsay::shard {
namespace {

/// The secret ones act, are targeted, own, hold, bear and block, are talked of, and die.
constexpr const char* masquerade = R"(format: 1
map: {size: [30, 9]}
stats: {life: {visible: true}, cunning: {visible: true}, standing: {visible: agents}, mask: {}, keen: {}}
concepts: {thief: {half_life: forever}}
actions:
  rob: {range: 20, cooldown: 300ms, effects: [target.life -= 1, 'spawn(imp, owner: me)', 'spawn(ribbon, at: me)']}
  stare: {range: 20}
  ask: {range: 20, effects: ['tell(target, me, thief)', 'tell(target, me, lurker)', 'tell(target, me, hooded)']}
  unmask: {range: 20, if: 'is(target, spy)'}
behaviors:
  lurking: {rob: {do: rob, target: hero}}
  watching: {stare: {do: stare, target: lurker}, glance: {do: stare, target: hooded, weight: random()}}
kinds:
  hero: {speed: 3, stats: {life: 100, standing: 5, keen: 0, mask: 0}, appears_as: [{if: me.mask, kind: hooded}]}
  hooded: {speed: 1, stats: {life: 9}}
  imp: {lifetime: 500ms}
  ribbon: {attached: true, lifetime: 500ms}
  lurker: {speed: 1, stats: {life: 9, cunning: 77}, sight: {range: 20, angle: 360}, behavior: lurking, lifetime: 4s}
  phantom: {extends: lurker, hidden_when: not other.keen}
  spy: {extends: lurker, appears_as: [{kind: hooded}]}
  secret_door: {blocks: true, hidden_when: not other.keen}
  witness:
    stats: {keen: 0, standing: 5}
    sight: {range: 20, angle: 360}
    synthesis: {rob: [{remember: thief}]}
    behavior: watching
  seer: {extends: witness, stats: {keen: 1}}
spawn:
  - {kind: witness, name: wren, at: [5, 2]}
  - {kind: seer, name: sibyl, at: [5, 7]}
  - {kind: phantom, name: secret_one, at: [9, 3]}
  - {kind: spy, name: secret_two, at: [9, 6]}
  - {kind: secret_door, name: secret_three, at: [15.5, 0.5]}
players: {kind: hero, at: [2.5, 4.5], can: [ask, unmask]}
)";

std::string varint_of(uint64_t id) {
    std::array<uint8_t, 10> bytes{};
    return {bytes.data(), google::protobuf::io::CodedOutputStream::WriteVarint64ToArray(id, bytes.data())};
}

class Concealment : public Served {
protected:
    Concealment() {
        write_world(masquerade);
        options.simulation.zone_number = 77;  // So that an id is seven bytes, which occur nowhere by chance.
    }

    void send(RawSocket& socket, const std::function<void(v1::Request&)>& fill) {
        v1::ClientMessage message;
        message.mutable_request()->set_id(++requests_);
        fill(*message.mutable_request());
        socket.write(framed(message));
        wait_for(
            [&] {
                return std::ranges::any_of(socket.messages(),
                                           [&](const auto& it) { return it.response().id() == requests_; });
            },
            [&] { server().update(); });
    }

    /// Which secrets are in what came after the welcome.
    std::set<std::string> secrets_in(RawSocket& socket, const std::map<std::string, uint64_t>& ids) {
        std::set<std::string> found;
        v1::Welcome welcome;
        for (const v1::ServerMessage& message : socket.messages()) {
            if (message.has_welcome()) welcome = message.welcome();
            if (message.update().blocked().tiles_size() > 0) found.insert("blocked tile");
            for (const v1::Entity& entity : message.update().entered()) {
                found.insert(welcome.kinds(static_cast<int>(entity.kind())).name());
                for (const v1::StatChange& stat : entity.stats())
                    found.insert(welcome.stats(static_cast<int>(stat.stat())).name());
            }
            for (const std::string kind : {"phantom", "spy", "secret_"})
                if (!message.has_welcome() && message.SerializeAsString().find(kind) != std::string::npos)
                    found.insert(kind);
        }
        for (const auto& [name, id] : ids)
            for (const std::string& bytes : {varint_of(id), std::to_string(id)})
                if (socket.received.find(bytes) != std::string::npos) found.insert(name);
        for (const char* open : {"hero", "hooded", "imp", "ribbon", "witness", "seer", "life", "standing"})
            found.erase(open);
        return found;
    }

private:
    uint32_t requests_ = 0;
};

TEST_F(Concealment, NoByteSentToAPlayerNamesWhatIsHiddenOrDisguised) {
    const std::map<std::string, uint64_t> ids{
        {"id 1", id_of("secret_one")}, {"id 2", id_of("secret_two")}, {"id 3", id_of("secret_three")}};
    const uint64_t wren = id_of("wren");
    const uint64_t alias = raw(scene().disguises[scene().slot_of(EntityId{ids.at("id 2")})].alias.id);
    RawSocket player(server().tcp_address());
    RawSocket spectator(server().tcp_address());
    player.write(hello_frame(v1::ROLE_PLAYER));
    spectator.write(hello_frame(v1::ROLE_SPECTATOR));
    send(spectator, [](v1::Request& request) {
        request.mutable_watch()->mutable_area()->mutable_high()->set_x(30);
        request.mutable_watch()->mutable_area()->mutable_high()->set_y(9);
    });
    while (scene().tick < 120) {
        for (const uint64_t target : {wren, alias, ids.at("id 1"), ids.at("id 2")})
            for (const char* action : {"ask", "unmask"})
                send(player, [&](v1::Request& request) {
                    request.mutable_act()->set_action(action);
                    request.mutable_act()->set_target(target);
                });
        spectator.has_ended();
    }
    EXPECT_THAT(secrets_in(player, ids), ElementsAre());
    EXPECT_THAT(secrets_in(spectator, ids), testing::IsSupersetOf({"id 1", "id 2", "id 3", "phantom", "spy", "secret_",
                                                                   "cunning", "blocked tile"}));
    EXPECT_THAT(player.received, HasSubstr(varint_of(alias)));
    for (const v1::ServerMessage& message : player.messages())
        EXPECT_FALSE(message.has_outcome() && message.outcome().request() % 2 == 1) << "`is` saw through the disguise";
}

TEST_F(Concealment, AStatementHoldsWhatTheTellerBelieves) {
    Guest& ann = connect({.name = "ann"});
    std::vector<v1::Statement> statements;
    ann.on.statement = [&](const v1::Statement& statement) { statements.push_back(statement); };
    update_until([&] { return scene().tick > 20; });
    ASSERT_EQ(act(ann, "ask", id_of("wren")).refusal(), accepted);
    update_until([&] { return statements.size() == 3; });
    EXPECT_EQ(statements[0].teller().name(), "wren");
    EXPECT_EQ(statements[0].topic(), "thief");
    ASSERT_EQ(statements[0].claims_size(), 1);
    const v1::Claim& claim = statements[0].claims(0);
    EXPECT_EQ(claim.actor().kind(), "hooded");
    EXPECT_EQ(claim.target().name(), "ann");
    EXPECT_EQ(claim.place().y(), 6);
    EXPECT_EQ(claim.strength(), 1);
    EXPECT_EQ(statements[1].claims_size(), 0);
    EXPECT_EQ(statements[2].claims(0).actor().id(), claim.actor().id());
}

TEST_F(Concealment, APuppetsStatementGoesToTheHosts) {
    Guest& host = connect({.role = Role::host});
    subscribe(host, 0);
    const uint64_t puppet = call(host, [](v1::Request& request) {
                                fill_spawn(request, "hero");
                                request.mutable_spawn()->set_puppet(true);
                            }).spawned();
    apply_effect(host, "tell(wren, target, thief, about: sibyl)", puppet);
    update_until([&] { return !host.notices.empty(); });
    const v1::Statement& statement = host.notices[0].statement();
    EXPECT_EQ(statement.listener(), puppet);
    EXPECT_EQ(statement.claims(0).actor().name(), "sibyl");
}

TEST_F(Concealment, AnAvatarsDisguiseIsKnownToItselfAndToHostsAndReplacesItForOthers) {
    Guest& ann = connect({.name = "ann"});
    Guest& bob = connect({.name = "bob"});
    Guest& host = connect({.role = Role::host});
    host.watch({0, 0}, {30, 9});
    const uint64_t id = ann.welcome()->avatar();
    EXPECT_EQ(ann.view().stat(*ann.avatar(), "standing"), 5);
    EXPECT_EQ(bob.view().stat(*bob.view().find(id), "standing"), std::nullopt);

    apply_effect(host, "target.mask = 1", id);
    update_until([&] { return ann.avatar()->disguise && bob.view().find(id) == nullptr; });
    const uint64_t alias = ann.avatar()->disguise->id;
    ASSERT_NE(bob.view().find(alias), nullptr);
    EXPECT_EQ(bob.view().kind(*bob.view().find(alias)), "hooded");
    EXPECT_EQ(bob.view().find(alias)->name, "");
    EXPECT_FALSE(bob.view().find(alias)->disguise);
    EXPECT_TRUE(view_matches(bob));
    EXPECT_EQ(host.view().find(id)->disguise.value().id, alias);

    apply_effect(host, "target.mask = 0", id);
    update_until([&] { return !ann.avatar()->disguise && bob.view().find(id) != nullptr; });
    EXPECT_EQ(bob.view().find(alias), nullptr);
    EXPECT_TRUE(view_matches(bob));
}

}  // namespace
}  // namespace hearsay::shard
