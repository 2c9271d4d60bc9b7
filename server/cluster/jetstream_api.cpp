#include "cluster/jetstream_api.hpp"

#include <algorithm>

#include "cluster/nats_connection.hpp"
#include "core/text/user_text.hpp"

namespace hearsay::cluster {
namespace {

/// Matched on the server's error text, since the client's bucket calls give no error code.
struct ErrorHint {
    std::string_view symptom, advice;
    bool is_lasting;
};

constexpr ErrorHint error_hints[] = {
    {"replicas > 1", "run the NATS servers as a cluster, or set --nats-replicas to 1", true},
    {"not enabled for account", "enable JetStream for this login's account", true},
    {"maximum number of streams", "raise the account's max_streams, since a cluster of zones needs three", true},
    {"max bytes set", "turn off the account's max_bytes_required", true},
    {"subjects overlap", "remove these subjects from the other stream, or choose another --cluster", true},
    {"maximum consumers", "raise the account's max_consumers, since each zone needs one", false},
    {"no suitable peers", "start as many NATS servers as --nats-replicas, each with free storage", false},
    {"insufficient", "free some of the broker's storage, or raise its max_file_store", false},
    {"resource limits exceeded", "free some of the account's storage, or raise its max_file", false},
    {"maximum bytes exceeded", "raise the stream's max_bytes, or have it discard old messages", false},
    {"maximum messages exceeded", "raise the stream's max_msgs, or have it discard old messages", false},
    {"temporarily unavailable", "start a majority of the NATS servers", false},
    {"offline", "start the NATS servers that hold it", false},
};

BrokerError with_hint(const std::string& doing, const std::string& description) {
    const std::string text = doing + ": " + printable(description);
    const ErrorHint* const hint = std::ranges::find_if(
        error_hints, [&](const ErrorHint& each) { return description.find(each.symptom) != std::string::npos; });
    if (hint == std::end(error_hints)) return BrokerError(text);
    return BrokerError(text + "; " + std::string(hint->advice), hint->is_lasting);
}

}  // namespace

JetStreamRefusal::JetStreamRefusal(const std::string& doing, const std::string& description, int error_code)
    : BrokerError(with_hint(doing, description)), code(error_code) {}

nlohmann::json read_answer(std::string_view answer, const std::string& doing) {
    nlohmann::json parsed = nlohmann::json::parse(answer, nullptr, false);
    if (!parsed.is_object()) throw BrokerError(doing + ": the answer is not JetStream's");
    if (const auto error = parsed.find("error"); error != parsed.end())
        throw JetStreamRefusal(doing, error->value("description", "refused"), error->value("err_code", 0));
    return parsed;
}

nlohmann::json Streams::open(const nlohmann::json& config) const {
    const std::string name = config.at("name");
    try {
        return ask("INFO", name, "", "opening");
    } catch (const JetStreamRefusal& refusal) {
        if (refusal.code != JSStreamNotFoundErr) throw;
    }
    try {
        return ask("CREATE", name, config.dump(), "making");
    } catch (const JetStreamRefusal& refusal) {
        if (refusal.code != JSStreamNameExistErr) throw;
    }
    return ask("INFO", name, "", "opening");  // Another zone has just made it.
}

void Streams::update(const nlohmann::json& config) const {
    ask("UPDATE", config.at("name"), config.dump(), "changing");
}

nlohmann::json Streams::ask(const std::string& verb, const std::string& stream, const std::string& body,
                            const std::string& doing) const {
    const std::string subject = "$JS.API.STREAM." + verb + "." + stream;
    const std::string what = doing + " the stream " + stream;
    natsMsg* message = nullptr;
    const natsStatus status =
        natsConnection_RequestString(&message, connection_, subject.c_str(), body.c_str(), timeout_ms_);
    const NatsMessage answer(message);
    if (status == NATS_NO_RESPONDERS)
        throw BrokerError("JetStream does not answer; nats-server needs --jetstream, also for this login's account");
    check(status, what);
    return read_answer(content_of(answer), what);
}

}  // namespace hearsay::cluster
