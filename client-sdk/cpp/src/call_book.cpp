#include "call_book.hpp"

namespace hearsay::client {

bool CallBook::is_standing(const v1::Request& request) {
    return request.has_watch() || request.has_watch_mind() || request.has_subscribe() || request.has_watch_intents();
}

const v1::Request& CallBook::add(v1::Request request, OnResponse on_response, bool is_sent) {
    request.set_id(++last_id_);
    return (pending_[last_id_] = {std::move(request), std::move(on_response), is_sent}).request;
}

void CallBook::answer(const v1::Response& response) {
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

void CallBook::note_notice(const v1::Notice& notice) {
    standing_[v1::Request::kSubscribe].mutable_subscribe()->set_from_sequence(notice.sequence() + 1);
}

void CallBook::abandon(bool for_good) {
    std::vector<OnResponse> disappointed;
    for (auto entry = pending_.begin(); entry != pending_.end();) {
        const Pending& call = entry->second;
        if (!for_good && (!call.is_sent || !call.request.key().empty() || is_standing(call.request))) {
            ++entry;
        } else {
            disappointed.push_back(call.on_response);
            entry = pending_.erase(entry);
        }
    }
    for (const OnResponse& on_response : disappointed)
        if (on_response) on_response(nullptr);
}

std::vector<v1::Request> CallBook::resume(bool same_history) {
    if (!same_history) {
        standing_.erase(v1::Request::kWatchMind);
        if (const auto subscription = standing_.find(v1::Request::kSubscribe); subscription != standing_.end())
            subscription->second.mutable_subscribe()->set_from_sequence(1);
    }
    std::vector<v1::Request> requests;
    requests.reserve(standing_.size() + pending_.size());
    for (const auto& [sort, request] : standing_) requests.push_back(request);
    for (auto& [id, call] : pending_) {
        call.is_sent = true;
        requests.push_back(call.request);
    }
    return requests;
}

}  // namespace hearsay::client
