#pragma once

#include <boost/asio/io_context.hpp>
#include <random>
#include <vector>

#include "hearsay/client/loop.hpp"
#include "hearsay/client/tile_map.hpp"

namespace hearsay::client {

struct KnownMap {
    uint64_t digest = 0;
    std::shared_ptr<const TileMap> tiles;
};

/// What the clients of one loop share.
struct Loop::Core {
    boost::asio::io_context io{1};
    KnownMap last_map;                                              ///< So that a thousand clients hold one map.
    std::vector<char> parsing_space = std::vector<char>(64 << 10);  ///< So that reading a message allocates nothing.
    std::minstd_rand random{std::random_device()()};
};

}  // namespace hearsay::client
