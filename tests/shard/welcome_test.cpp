#include "served.hpp"
#include "shard/updates/broadcaster.hpp"

namespace hearsay::shard {
namespace {

TEST(Welcomes, HoldOnlyAFewBytesOfTheirOwnAndShareTheRest) {
    const auto load = [](const std::string& text) {
        Files files(FileContents{{"yard.yaml", text}});
        return load_asset("yard.yaml", files);
    };
    const ShardOptions options;
    ShardCounts counts;
    LiveWorld world(load(yard), options.simulation);
    Broadcaster broadcaster(world, options, counts);
    const auto count_buffers_of_logins = [&] {
        std::set<net::SharedBytes> buffers;
        for (int login = 0; login < 20; ++login) {
            Session session{{}, {v1::ROLE_PLAYER, "ann"}, SendQueue({}, std::make_shared<net::Backlog>(0), 1000)};
            broadcaster.welcome(session);
            const net::OutboundPacket packet = session.send_queue.take().value_or(net::OutboundPacket{});
            size_t own_bytes = packet.frames.size();
            for (const net::Chunk& chunk : packet.leading) {
                own_bytes += chunk.own.size();
                if (chunk.shared) buffers.insert(chunk.shared);
            }
            EXPECT_LT(own_bytes, 100);
        }
        return buffers.size();
    };
    EXPECT_EQ(count_buffers_of_logins(), 2);
    PreparedReload reload(world.simulation().asset(), load(replaced(yard, ".....#.", ".....##")));
    world.reload(reload);
    broadcaster.adopt_rules();
    EXPECT_EQ(count_buffers_of_logins(), 2);
}

}  // namespace
}  // namespace hearsay::shard
