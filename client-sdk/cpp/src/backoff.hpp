#pragma once

#include <algorithm>
#include <cmath>

namespace hearsay::client {

/// How long to wait before connecting again.
class Backoff {
public:
    /// A login forgets the attempts that failed before it. Only a run of short logins keeps the delay up.
    void note_login_ended(double lasted_s, bool was_redirected) {
        constexpr double settled_after_s = 2;
        if (was_redirected || lasted_s > settled_after_s) {
            doublings_ = short_logins_in_a_row_ = 0;
        } else {
            doublings_ = short_logins_in_a_row_++;
        }
    }

    /// `jitter` is random, from 0 to 1, so that a restarted server is not met by all of its clients at once.
    double next_delay_s(double jitter) {
        constexpr double first_delay_s = 0.2;
        constexpr int max_doublings = 5;
        return std::ldexp(first_delay_s, std::min(doublings_++, max_doublings)) * (1 + jitter) / 2;
    }

private:
    int doublings_ = 0, short_logins_in_a_row_ = 0;
};

}  // namespace hearsay::client
