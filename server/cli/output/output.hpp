#pragma once

#include <chrono>
#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>

#include "core/text/diagnostic.hpp"

namespace hearsay::cli {

using Json = nlohmann::ordered_json;

/// Prints one line to standard output and flushes. Invalid UTF-8 is replaced.
void print_json(const Json& value);

/// On standard error.
void print_diagnostics(std::span<const Diagnostic> diagnostics);

/// "1 error", "12,000 errors".
std::string counted(uint64_t count, const std::string& one, const std::string& several = "");

/// "12,000".
std::string grouped(uint64_t number);

/// A progress line on standard error. Silent unless that is a terminal.
class Progress {
public:
    Progress(std::string unit, uint64_t total);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() { clear(); }

    /// Cheap enough to call at every step.
    void show(uint64_t done);

    /// Wipes the line, before printing something else.
    void clear();

private:
    using Clock = std::chrono::steady_clock;

    std::string unit_;
    uint64_t total_;
    bool on_terminal_;
    bool visible_ = false;
    Clock::time_point started_ = Clock::now(), shown_ = started_;
};

}  // namespace hearsay::cli
