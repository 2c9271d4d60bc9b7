#pragma once

#include <deque>
#include <memory>

#include "shard/sessions/session.hpp"
#include "store/recorder.hpp"

namespace hearsay::shard {

/// Bounded event log of notices for hosts, with sequence numbers from 1. In a saved world it survives a restart, and
/// neither a notice nor its number is revealed until it is durable.
class NoticeLog {
public:
    NoticeLog(uint64_t max_kept, store::Recorder* recorder);

    void add(v1::Notice notice, Tick now);

    uint64_t first_kept() const { return next_ - kept_.size(); }
    uint64_t next() const;

    /// Sends a subscriber its new notices until its queue is crowded. Disconnects it if one was already evicted.
    void send_due(Session& session) const;

private:
    struct Kept {
        uint64_t batch = 0;  ///< The journal batch that holds it.
        std::shared_ptr<const v1::ServerMessage> message;
    };

    uint64_t max_kept_;
    store::Recorder* recorder_;
    uint64_t next_ = 1;
    std::deque<Kept> kept_;
};

}  // namespace hearsay::shard
