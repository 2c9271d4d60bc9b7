#include "raw_socket.hpp"
#include "served.hpp"

namespace hearsay::shard {
namespace {

using ::testing::EndsWith;
using ::testing::StartsWith;

class Http : public Served {
protected:
    /// The status of a WebSocket handshake.
    int upgrade(const std::string& host, const std::string& origin) {
        RawSocket socket(server().http_address());
        socket.write("GET /ws HTTP/1.1\r\nHost: " + host + "\r\nOrigin: " + origin +
                     "\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
                     "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n");
        wait_for([&] { return socket.has_ended() || socket.received.size() > 12; });
        return std::stoi(socket.received.substr(9));
    }
};

TEST_F(Http, HealthFailsWhileTicksHaveStoppedButNotWhilePaused) {
    EXPECT_THAT(get("/healthz"), StartsWith("HTTP/1.1 200"));
    EXPECT_THAT(get("/readyz"), StartsWith("HTTP/1.1 200"));
    clock_s = 11;
    EXPECT_THAT(get("/healthz"), StartsWith("HTTP/1.1 503"));
    call(connect({.role = Role::host}), [](v1::Request& request) { request.mutable_pause()->set_paused(true); });
    clock_s = 22;
    server().update();
    EXPECT_THAT(get("/healthz"), StartsWith("HTTP/1.1 200"));
}

TEST_F(Http, HealthIsAnsweredWhenTheServerIsFull) {
    options.gateway.limits.connections = 1;
    connect({});
    EXPECT_THAT(get("/healthz"), StartsWith("HTTP/1.1 200"));
}

TEST_F(Http, MetricsCountTicksActionsPopulationProblemsAndClients) {
    write_world(replaced(yard, "stand: {do: idle}", "stand: {do: idle, consider: [{input: me.gold / me.gold}]}"));
    act(connect({}), "hit", id_of("barrel"));
    const Tick ticks = scene().tick + 40;
    while (scene().tick < ticks) server().update();
    const std::string metrics = get("/metrics");
    for (const std::string& line : std::vector<std::string>{
             "# TYPE hearsay_tick_seconds histogram\n", "hearsay_tick_seconds_count " + std::to_string(ticks) + "\n",
             "hearsay_phase_seconds_total{phase=\"think\"}", "hearsay_actions_total{action=\"hit\"} 1\n",
             "hearsay_population{kind=\"box\"} 3\n", "hearsay_connections 1\n", "hearsay_players 1\n",
             R"(hearsay_problems_total{problem="not_a_number",kind="guard",option="keep_watch.stand"})"})
        EXPECT_THAT(metrics, HasSubstr(line));
}

TEST_F(Http, TheFrontPageSaysWhenTheViewerWasLeftOut) { EXPECT_THAT(get("/"), HasSubstr("viewer was left out")); }

TEST_F(Http, TheViewersFilesAreServedWithTheirTypes) {
    static constexpr EmbeddedFile files[] = {{"index.html", "<p>hi"}, {"code/app.js", "go()"}};
    options.viewer = files;
    EXPECT_THAT(get("/?watch=gus"), AllOf(HasSubstr("text/html"), EndsWith("<p>hi")));
    EXPECT_THAT(get("/code/app.js"), AllOf(HasSubstr("text/javascript"), EndsWith("go()")));
    EXPECT_THAT(get("/code/../index.html"), StartsWith("HTTP/1.1 404"));
}

TEST_F(Http, WithoutASecretOnlyTheServersOwnPagesAndNamesGetIn) {
    EXPECT_EQ(upgrade("localhost:7780", "http://localhost:7780"), 101);
    EXPECT_EQ(upgrade("127.0.0.1:7780", "http://127.0.0.1:7780"), 101);
    EXPECT_EQ(upgrade("[::1]:7780", "http://[::1]:7780"), 101);
    EXPECT_EQ(upgrade("localhost:7780", "http://localhost:8000"), 403);
    EXPECT_EQ(upgrade("localhost:7780", "https://other.example"), 403);
    EXPECT_EQ(upgrade("localhost:7780", "null"), 403);
    EXPECT_EQ(upgrade("other.example:7780", "http://other.example:7780"), 403);
    EXPECT_THAT(get("/metrics", "127.0.0.1.other.example"), StartsWith("HTTP/1.1 403"));
}

TEST_F(Http, WithASecretAnyOriginMayTryItsToken) {
    options.gateway.secret = "a secret";
    EXPECT_EQ(upgrade("game.example", "https://other.example"), 101);
}

}  // namespace
}  // namespace hearsay::shard
