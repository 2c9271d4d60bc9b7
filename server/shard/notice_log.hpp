#pragma once

#include <deque>
#include <memory>

#include "shard/session.hpp"

namespace hearsay::shard {

/// The latest notices for hosts, numbered from 1.
class NoticeLog {
public:
    explicit NoticeLog(uint64_t most_kept) : most_kept_(most_kept) {}

    void add(v1::Notice notice, Tick now);

    uint64_t first_kept() const { return next_ - kept_.size(); }
    uint64_t next() const { return next_; }

    /// Sends a subscriber what it has not had, as far as it has room. Disconnects one that can no longer have it all.
    void send_due(Session& session) const;

private:
    uint64_t most_kept_;
    uint64_t next_ = 1;
    std::deque<std::shared_ptr<const v1::ServerMessage>> kept_;
};

}  // namespace hearsay::shard
