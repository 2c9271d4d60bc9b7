#pragma once

#include <functional>
#include <limits>
#include <memory>

namespace hearsay::client {

/// Runs any number of clients on the calling thread. Every callback comes from `poll` or `run_until`, which must not be
/// called from a callback. It must outlive its clients.
class Loop {
public:
    Loop();
    ~Loop();

    /// Handles whatever is ready, without waiting. For a game's frame.
    void poll();

    /// Waits and handles events until `done`. False when the time ran out first.
    bool run_until(const std::function<bool()>& done, double timeout_s = std::numeric_limits<double>::infinity());

    void after(double delay_s, std::function<void()> callback);

    struct Core;
    Core& core() { return *core_; }

private:
    std::unique_ptr<Core> core_;
};

}  // namespace hearsay::client
