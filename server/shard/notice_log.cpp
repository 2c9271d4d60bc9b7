#include "shard/notice_log.hpp"

#include <fmt/core.h>

#include "hearsay/v1/wire.pb.h"

namespace hearsay::shard {

void NoticeLog::add(v1::Notice notice, Tick now) {
    notice.set_sequence(next_++);
    notice.set_tick(static_cast<uint64_t>(now));
    auto message = std::make_shared<v1::ServerMessage>();
    *message->mutable_notice() = std::move(notice);
    kept_.push_back(std::move(message));
    if (kept_.size() > most_kept_) kept_.pop_front();
}

void NoticeLog::send_due(Session& session) const {
    if (session.next_notice == 0) return;
    if (session.next_notice < first_kept()) {
        session.outbox.dismiss({v1::DISCONNECT_REASON_TOO_SLOW,
                                fmt::format("more than {} notices behind; --max-notices raises that", most_kept_)});
        return;
    }
    for (; session.next_notice < next_ && !session.outbox.is_crowded(); ++session.next_notice)
        session.outbox.send(*kept_[session.next_notice - first_kept()]);
}

}  // namespace hearsay::shard
