#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "shard/session.hpp"
#include "store/recorder.hpp"

namespace hearsay::shard {

/// A host's name, and the key that it gave a call.
using CallKey = std::pair<std::string, std::string>;

/// A call that has yet to be answered.
struct Ticket {
    Caller caller;
    std::optional<CallKey> key;
    bool must_be_durable = false;  ///< Before it is answered.
};

v1::Response refusal(v1::Refusal reason, const std::string& message);

/// Sends responses, and remembers those to calls with keys, so that a repeat is answered and not carried out.
class Answers {
public:
    /// With a recorder, the keys outlast the process.
    Answers(Sessions& sessions, uint64_t most_keys, store::Recorder* recorder);

    bool has_seen_key(const Session& session, const v1::Request& request) const;

    /// For a call with a key. Empty when the key has been seen; the caller is then answered, now or with the first.
    std::optional<Ticket> claim(const Session& session, const v1::Request& request);

    void answer(const Ticket& ticket, const v1::Response& response);

private:
    struct Record {
        uint64_t call_hash = 0;
        std::shared_ptr<const v1::Response> response;  ///< Null while the call is under way.
        std::vector<Caller> repeaters;
        uint64_t batch = 0;  ///< Of the journal, which the response waits for.
    };

    void send(Caller caller, const v1::Response& response, uint64_t batch = 0);
    void remember(std::map<CallKey, Record>::iterator record);

    Sessions& sessions_;
    uint64_t most_keys_;
    store::Recorder* recorder_;
    uint64_t keys_answered_ = 0;
    std::map<CallKey, Record> records_;
    std::deque<std::map<CallKey, Record>::iterator> answered_;  ///< Oldest first.
};

}  // namespace hearsay::shard
