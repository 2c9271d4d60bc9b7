#pragma once

#include <map>
#include <string>
#include <vector>

#include "hearsay/client/client.hpp"

namespace hearsay::bots {

/// Keeps bots at their places. Through a host's login, it teleports each avatar that is far from its own.
class Gatherer {
public:
    Gatherer(client::Loop& loop, client::Options options);

    /// `place` is x, y and perhaps z. Throws std::runtime_error once it is clear that bots cannot be moved.
    void keep(const client::Client& bot, const std::vector<float>& place);

private:
    struct Trip {
        int teleports = 0;
        bool awaits_answer = false;
    };

    std::map<uint64_t, Trip> trips_;  ///< By avatar, for those that are away.
    std::string failure_;
    client::Client host_;
};

}  // namespace hearsay::bots
