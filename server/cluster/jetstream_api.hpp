#pragma once

#include <nats/nats.h>
#include <nlohmann/json.hpp>
#include <string>

#include "cluster/key_value_store.hpp"

namespace hearsay::cluster {

/// An error response from JetStream. The message has the server's text, and a fix if one is known.
class JetStreamRefusal : public BrokerError {
public:
    JetStreamRefusal(const std::string& doing, const std::string& description, int error_code = 0);

    int code;  ///< A jsErrCode, or 0 where the client does not pass it on.
};

/// Throws JetStreamRefusal if the answer is an error.
nlohmann::json read_answer(std::string_view answer, const std::string& doing);

/// Stream management through JetStream's JSON API. The client's own calls would drop settings that it does not know.
class Streams {
public:
    Streams(natsConnection* connection, int64_t timeout_ms) : connection_(connection), timeout_ms_(timeout_ms) {}

    /// The `config` and `state` of the stream that `config` names. Creates the stream if it is missing.
    nlohmann::json open(const nlohmann::json& config) const;

    void update(const nlohmann::json& config) const;

private:
    nlohmann::json ask(const std::string& verb, const std::string& stream, const std::string& body,
                       const std::string& doing) const;

    natsConnection* connection_;
    int64_t timeout_ms_;
};

}  // namespace hearsay::cluster
