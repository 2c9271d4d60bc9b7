#include "pending_calls.hpp"

namespace hearsay::client {

bool PendingCalls::is_standing(const v1::Request& request) {
    return request.has_watch() || request.has_watch_mind() || request.has_subscribe() || request.has_watch_intents();
}

const v1::Request& PendingCalls::add(v1::Request request, OnResponse on_response, bool is_sent) {
    request.set_id(++last_id_);
    return (pending_[last_id_] = {std::move(request), std::move(on_response), is_sent, history_}).request;
}

void PendingCalls::answer(const v1::Response& response) {
    auto entry = pending_.extract(response.id());
    if (!entry) return;
    v1::Request& request = entry.mapped().request;
    if (response.refusal() == v1::REFUSAL_UNSPECIFIED && is_standing(request)) {
        if (request.has_subscribe()) request.mutable_subscribe()->set_from_sequence(response.next_sequence());
        request.set_id(0);
        standing_[request.call_case()] = request;
    }
    if (entry.mapped().on_response) entry.mapped().on_response(&response);
}

void PendingCalls::note_notice(const v1::Notice& notice) {
    standing_[v1::Request::kSubscribe].mutable_subscribe()->set_from_sequence(notice.sequence() + 1);
}

std::vector<OnResponse> PendingCalls::extract(const std::function<bool(const Pending&)>& is_wanted) {
    std::vector<OnResponse> callbacks;
    for (auto entry = pending_.begin(); entry != pending_.end();) {
        if (is_wanted(entry->second)) {
            callbacks.push_back(std::move(entry->second.on_response));
            entry = pending_.erase(entry);
        } else {
            ++entry;
        }
    }
    return callbacks;
}

void PendingCalls::fail(const OnResponse& on_response, CallFailure why) {
    last_failure_ = std::move(why);
    if (on_response) on_response(nullptr);
}

void PendingCalls::abandon(const std::string& why, bool for_good) {
    const auto is_lost = [&](const Pending& call) {
        return for_good || (call.is_sent && call.request.key().empty() && !is_standing(call.request));
    };
    for (const OnResponse& on_response : extract(is_lost)) fail(on_response, {false, why});
}

void PendingCalls::resume(uint64_t history, const std::function<void(const v1::Request&)>& send) {
    if (history != history_) {
        standing_.erase(v1::Request::kWatchMind);
        if (const auto subscription = standing_.find(v1::Request::kSubscribe); subscription != standing_.end())
            subscription->second.mutable_subscribe()->set_from_sequence(1);
    }
    note_history(history);
    const std::vector<OnResponse> stale =
        extract([&](const Pending& call) { return call.history.value_or(history) != history; });
    for (const auto& [sort, request] : standing_) send(request);
    for (auto& [id, call] : pending_) {
        call.is_sent = true;
        call.history = history;
        send(call.request);
    }
    // Last, since whoever hears of a failure may make calls or close the client.
    constexpr const char* why =
        "the world's history changed after this call was made, so its ids and key do not hold; it was not sent on";
    for (const OnResponse& on_response : stale) fail(on_response, {true, why});
}

}  // namespace hearsay::client
