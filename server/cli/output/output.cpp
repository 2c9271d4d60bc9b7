#include "cli/output/output.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <iostream>
#include <nlohmann/json.hpp>

#include "cli/output/logging.hpp"

namespace hearsay::cli {

void print_json(const Json& value) {
    std::cout << value.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n' << std::flush;
}

void print_diagnostics(std::span<const Diagnostic> diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics)
        print_problem(describe(diagnostic), diagnostic.severity == Severity::warning);
}

std::string grouped(uint64_t number) { return fmt::format("{}", fmt::group_digits(number)); }

std::string counted(uint64_t count, const std::string& one, const std::string& several) {
    if (count == 1) return "1 " + one;
    return grouped(count) + " " + (several.empty() ? one + "s" : several);
}

Progress::Progress(std::string unit, uint64_t total)
    : unit_(std::move(unit)), total_(total), on_terminal_(isatty(STDERR_FILENO) != 0) {}

void Progress::show(uint64_t done) {
    if (!on_terminal_ || done == 0 || done > total_) return;
    const Clock::time_point now = Clock::now();
    if (now - shown_ < std::chrono::milliseconds(200)) return;
    shown_ = now;
    visible_ = true;
    const double spent_s = std::chrono::duration<double>(now - started_).count();
    const auto left_s = static_cast<uint64_t>(spent_s * static_cast<double>(total_ - done) / static_cast<double>(done));
    std::cerr << "\r" + grouped(done) + " of " + grouped(total_) + " " + unit_ + ", " + grouped(left_s + 1) +
                     " s left\033[K";
}

void Progress::clear() {
    if (visible_) std::cerr << "\r\033[K";
    visible_ = false;
}

}  // namespace hearsay::cli
