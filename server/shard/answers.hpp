#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "shard/session.hpp"

namespace hearsay::shard {

/// A host's name, and the key that it gave a call.
using CallKey = std::pair<std::string, std::string>;

/// A call that has yet to be answered.
struct Ticket {
    Caller caller;
    std::optional<CallKey> key;
};

v1::Response refusal(v1::Refusal reason, const std::string& message);

/// Sends responses, and remembers those to calls with keys, so that a repeat is answered and not carried out.
class Answers {
public:
    Answers(Sessions& sessions, uint64_t most_keys) : sessions_(sessions), most_keys_(most_keys) {}

    /// For a call with a key. Empty when the key has been seen; the caller is then answered, now or with the first.
    std::optional<Ticket> claim(const Session& session, const v1::Request& request);

    void answer(const Ticket& ticket, const v1::Response& response);

private:
    struct Record {
        size_t call_hash = 0;
        std::shared_ptr<const v1::Response> response;  ///< Null while the call is under way.
        std::vector<Caller> repeaters;
    };

    void send(Caller caller, const v1::Response& response);

    Sessions& sessions_;
    uint64_t most_keys_;
    std::map<CallKey, Record> records_;
    std::deque<std::map<CallKey, Record>::iterator> answered_;  ///< Oldest first.
};

}  // namespace hearsay::shard
