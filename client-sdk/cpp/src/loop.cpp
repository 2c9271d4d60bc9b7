#include <boost/asio/steady_timer.hpp>

#include "loop_core.hpp"

namespace hearsay::client {
namespace {

std::chrono::steady_clock::time_point from_now(double delay_s) {
    constexpr double century_s = 3.2e9;
    const std::chrono::duration<double> delay(std::min(delay_s, century_s));
    return std::chrono::steady_clock::now() + std::chrono::duration_cast<std::chrono::nanoseconds>(delay);
}

}  // namespace

Loop::Loop() : core_(std::make_unique<Core>()) {}
Loop::~Loop() = default;

void Loop::poll() {
    core_->io.restart();
    core_->io.poll();
}

bool Loop::run_until(const std::function<bool()>& done, double timeout_s) {
    const auto deadline = from_now(timeout_s);
    const auto keep_running = boost::asio::make_work_guard(core_->io);
    core_->io.restart();
    while (!done())
        if (core_->io.run_one_until(deadline) == 0) return done();
    return true;
}

void Loop::after(double delay_s, std::function<void()> callback) {
    const auto timer = std::make_shared<boost::asio::steady_timer>(core_->io, from_now(delay_s));
    timer->async_wait([timer, callback = std::move(callback)](boost::system::error_code) { callback(); });
}

}  // namespace hearsay::client
