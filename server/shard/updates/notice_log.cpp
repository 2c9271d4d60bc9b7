#include "shard/updates/notice_log.hpp"

#include <fmt/core.h>
#include <algorithm>

#include "hearsay/v1/wire.pb.h"

namespace hearsay::shard {
namespace {

constexpr const char* saved_notices = "notices";

}  // namespace

NoticeLog::NoticeLog(uint64_t max_kept, store::Recorder* recorder) : max_kept_(max_kept), recorder_(recorder) {
    if (recorder == nullptr) return;
    for (const auto& [number, bytes] : recorder->records(saved_notices)) {
        auto message = std::make_shared<v1::ServerMessage>();
        if (!message->mutable_notice()->ParseFromString(bytes))
            throw store::CorruptionError("a saved notice cannot be parsed");
        if (number != next_) kept_.clear();
        kept_.push_back({0, std::move(message)});
        next_ = number + 1;
    }
}

void NoticeLog::add(v1::Notice notice, Tick now) {
    notice.set_sequence(next_++);
    notice.set_tick(static_cast<uint64_t>(now));
    auto message = std::make_shared<v1::ServerMessage>();
    *message->mutable_notice() = std::move(notice);
    const uint64_t durable = recorder_ == nullptr ? 0 : recorder_->durable();
    kept_.push_back({recorder_ == nullptr ? 0 : recorder_->promise(), message});
    while (kept_.size() > max_kept_ && kept_.front().batch <= durable) kept_.pop_front();
    if (recorder_ == nullptr) return;
    recorder_->put(saved_notices, next_ - 1, message->notice().SerializeAsString());
    if (kept_.size() >= max_kept_) recorder_->drop_before(saved_notices, first_kept());
}

uint64_t NoticeLog::next() const {
    if (recorder_ == nullptr) return next_;
    const auto unsafe = std::ranges::upper_bound(kept_, recorder_->durable(), {}, &Kept::batch);
    return next_ - static_cast<uint64_t>(kept_.end() - unsafe);
}

void NoticeLog::send_due(Session& session) const {
    if (session.next_notice == 0) return;
    if (session.next_notice < first_kept()) {
        session.send_queue.disconnect(
            {v1::DISCONNECT_REASON_TOO_SLOW,
             fmt::format("more than {} notices behind; --max-notices raises that", max_kept_)});
        return;
    }
    for (const uint64_t end = next(); session.next_notice < end && !session.send_queue.is_crowded();
         ++session.next_notice)
        session.send_queue.send(*kept_[session.next_notice - first_kept()].message);
}

}  // namespace hearsay::shard
