#include "../../client-sdk/cpp/src/backoff.hpp"
#include "served.hpp"

namespace hearsay::shard {
namespace {

using Reconnecting = Served;

TEST_F(Reconnecting, NoCallIsSentIntoAnotherHistoryWhetherSentOrQueuedWithAKeyOrWithout) {
    Guest& host = connect({.role = Role::host}, true);
    std::vector<std::string> ends;
    const auto remove = [&](const std::string& name, const std::string& key) {
        v1::Request request;
        request.set_key(key);
        request.mutable_remove()->set_entity(id_of(name));
        host.call(request, [&](const v1::Response* response) {
            const bool is_stale = response == nullptr && host.call_failure().history_changed;
            ends.push_back(is_stale ? host.call_failure().message : "something else");
        });
    };
    remove("gus", "sent");
    host.drop();
    remove("chest", "queued");
    remove("barrel", "");
    options.gateway.listen = server().tcp_address();
    stop_server();
    server();

    update_until([&] { return ends.size() == 3; });
    EXPECT_THAT(ends, testing::Each(HasSubstr("history changed")));
    EXPECT_EQ(spawn(host, "box", "sent").refusal(), accepted);
    for (const char* name : {"gus", "chest", "barrel"}) EXPECT_NE(id_of(name), 0U) << name;
}

TEST_F(Reconnecting, ACallThatIsLostWithItsConnectionSaysWhy) {
    Guest& host = connect({.role = Role::host}, true);
    client::CallFailure failure{.history_changed = true};
    host.move_to({}, [&](const v1::Response*) { failure = host.call_failure(); });
    host.drop();
    EXPECT_FALSE(failure.history_changed);
    EXPECT_EQ(failure.message, "the connection was dropped");
}

TEST(Backoff, ALoginResetsTheDelayButARunOfShortLoginsRaisesIt) {
    client::Backoff backoff;
    for (const double delay_s : {0.2, 0.4, 0.8, 1.6, 3.2, 6.4, 6.4}) EXPECT_EQ(backoff.next_delay_s(1), delay_s);
    const auto delay_after = [&](double lasted_s, bool was_redirected) {
        backoff.note_login_ended(lasted_s, was_redirected);
        return backoff.next_delay_s(1);
    };
    for (const double delay_s : {0.2, 0.4, 0.8}) EXPECT_EQ(delay_after(0, false), delay_s);
    EXPECT_EQ(delay_after(3, false), 0.2);
    for (const double delay_s : {0.2, 0.4}) EXPECT_EQ(delay_after(0, false), delay_s);
    EXPECT_EQ(delay_after(0, true), 0.2);
}

}  // namespace
}  // namespace hearsay::shard
