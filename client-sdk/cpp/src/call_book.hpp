#pragma once

#include <map>
#include <optional>
#include <vector>

#include "hearsay/client/client.hpp"
#include "hearsay/v1/wire.pb.h"

namespace hearsay::client {

/// The calls that await an answer, and those whose effect must be restored on a new connection.
class CallBook {
public:
    /// Gives it an id.
    const v1::Request& add(v1::Request request, OnResponse on_response, bool is_sent);

    void answer(const v1::Response& response);
    void note_notice(const v1::Notice& notice);

    /// The connection has ended: gives up on every call if that is for good, or else those that may not be repeated.
    void abandon(bool for_good);

    /// What to send first on a new connection, in order.
    std::vector<v1::Request> resume(bool same_history);

private:
    struct Pending {
        v1::Request request;
        OnResponse on_response;
        bool is_sent = false;
    };

    static bool is_standing(const v1::Request& request);

    uint32_t last_id_ = 0;
    std::map<uint32_t, Pending> pending_;
    std::map<v1::Request::CallCase, v1::Request> standing_;  ///< The last accepted of each sort.
};

}  // namespace hearsay::client
