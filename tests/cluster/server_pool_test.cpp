#include "cluster/server_pool.hpp"

#include <gmock/gmock.h>

namespace hearsay::cluster {
namespace {

using testing::ElementsAre;

std::vector<std::string> one_round(ServerPool pool) {
    std::vector<std::string> tried;
    for (; tried.size() < pool.size(); pool.advance())
        tried.push_back(pool.current().url + " " + pool.current().tls_name);
    return tried;
}

TEST(ServerPool, AnAnnouncedServerGetsTheLoginAndAnAddressGetsTheHostName) {
    ServerPool pool("tls://ann:p@ss@one.example:4222");
    pool.learn({"nats://10.0.0.2:4222", "nats://[::1]:4222", "nats://four.example:4222"});
    EXPECT_THAT(one_round(pool),
                ElementsAre("tls://ann:p@ss@one.example:4222 ", "tls://ann:p@ss@10.0.0.2:4222 one.example",
                            "tls://ann:p@ss@[::1]:4222 one.example", "tls://ann:p@ss@four.example:4222 "));
}

TEST(ServerPool, OneThatIsNoLongerAnnouncedIsForgottenUnlessItWasGivenOrNoneIs) {
    ServerPool pool("one:1");
    pool.learn({"nats://10.0.0.2:1", "nats://10.0.0.3:1"});
    pool.advance();
    pool.learn({"nats://10.0.0.4:1"});
    pool.learn({"nats://10.0.0.4:1"});
    pool.learn({});
    EXPECT_THAT(one_round(pool), ElementsAre("10.0.0.2:1 one", "one:1 ", "10.0.0.4:1 one"));
}

TEST(ServerPool, AUrlWithoutAPortHasTheUsualOne) {
    for (const char* url : {"one", "nats://one", "nats://ann:1@one", "tls://[::1]"})
        EXPECT_EQ(ServerPool(url).current().port(), 4222) << url;
    EXPECT_EQ(ServerPool("tls://ann:1@[::1]:5222").current().port(), 5222);
}

}  // namespace
}  // namespace hearsay::cluster
