#pragma once

#include <map>
#include <optional>
#include <vector>

#include "hearsay/client/client.hpp"
#include "hearsay/v1/wire.pb.h"

namespace hearsay::client {

/// The calls that await an answer, and those whose effect must be restored on a new connection.
class PendingCalls {
public:
    /// Gives it an id.
    const v1::Request& add(v1::Request request, OnResponse on_response, bool is_sent);

    void answer(const v1::Response& response);
    void note_notice(const v1::Notice& notice);

    /// The connection has ended: gives up on every call if that is for good, or else those that may not be repeated.
    void abandon(const std::string& why, bool for_good);

    /// A replay's history can change within a connection. What has been sent on it is still answered.
    void note_history(uint64_t history) { history_ = history; }

    /// Sends what comes first on a new connection, and fails the calls that were made under another history.
    void resume(uint64_t history, const std::function<void(const v1::Request&)>& send);

    void fail(const OnResponse& on_response, CallFailure why);
    const CallFailure& last_failure() const { return last_failure_; }

private:
    struct Pending {
        v1::Request request;
        OnResponse on_response;
        bool is_sent = false;
        std::optional<uint64_t> history;  ///< The one that it was made under. Empty until the client's first welcome.
    };

    static bool is_standing(const v1::Request& request);
    std::vector<OnResponse> extract(const std::function<bool(const Pending&)>& is_wanted);

    uint32_t last_id_ = 0;
    std::optional<uint64_t> history_;
    CallFailure last_failure_;
    std::map<uint32_t, Pending> pending_;
    std::map<v1::Request::CallCase, v1::Request> standing_;  ///< The last accepted of each sort.
};

}  // namespace hearsay::client
