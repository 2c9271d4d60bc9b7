#pragma once

#include <deque>
#include <memory>

#include "shard/sessions/session.hpp"
#include "store/recorder.hpp"

namespace hearsay::shard {

/// The latest notices for hosts, numbered from 1. In a saved world they outlast the process, and none is sent, or
/// its number given out, until it is durable.
class NoticeLog {
public:
    NoticeLog(uint64_t max_kept, store::Recorder* recorder);

    void add(v1::Notice notice, Tick now);

    uint64_t first_kept() const { return next_ - kept_.size(); }
    uint64_t next() const;

    /// Sends a subscriber what it has not had, as far as it has room. Disconnects one that can no longer have it all.
    void send_due(Session& session) const;

private:
    struct Kept {
        uint64_t batch = 0;  ///< Of the journal.
        std::shared_ptr<const v1::ServerMessage> message;
    };

    uint64_t max_kept_;
    store::Recorder* recorder_;
    uint64_t next_ = 1;
    std::deque<Kept> kept_;
};

}  // namespace hearsay::shard
