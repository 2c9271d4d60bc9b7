#include "cli/signals.hpp"

#include <atomic>
#include <csignal>

namespace hearsay::cli {
namespace {

// Global, since a signal handler can reach nothing else.
std::atomic<bool> stop_signalled = false;
std::atomic<bool> hangup_signalled = false;

void handle_signal(int number, void (*handler)(int), unsigned flags) {
    struct sigaction action{};
    action.sa_handler = handler;
    action.sa_flags = static_cast<int>(flags | SA_RESTART);
    sigaction(number, &action, nullptr);
}

}  // namespace

void catch_stop_signals() {
    const auto note = [](int) { stop_signalled = true; };
    handle_signal(SIGINT, note, SA_RESETHAND);
    handle_signal(SIGTERM, note, 0);
    handle_signal(SIGPIPE, SIG_IGN, 0);  // The log's reader may close the pipe.
}

bool is_stop_requested() { return stop_signalled; }

void survive_file_size_limit() { handle_signal(SIGXFSZ, SIG_IGN, 0); }

void catch_hangups() {
    const auto note = [](int) { hangup_signalled = true; };
    handle_signal(SIGHUP, note, 0);
}

bool take_hangup() { return hangup_signalled.exchange(false); }

}  // namespace hearsay::cli
