#pragma once

#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "core/text/diagnostic.hpp"
#include "core/text/user_text.hpp"

namespace hearsay::loading {

/// Collects the errors and warnings of one load. It deduplicates them, since every inheriting kind repeats them.
class DiagnosticSink {
public:
    /// Throws InputError once there are too many to be worth reading.
    void error(Location where, std::string message);
    void warn(Location where, std::string message);
    void add(const InputError& failure);

    size_t error_count() const { return errors_.size(); }

    /// Throws InputError if there is any error.
    void stop_on_errors() const;

    std::vector<Diagnostic> warnings() const;

private:
    bool is_new(const Location& where, const std::string& message);

    std::vector<Diagnostic> errors_, warnings_;
    std::set<std::tuple<std::string, int, int, std::string>> seen_;
};

using hearsay::in_quotes;

/// "over the limit of 64; raise it with --max-nesting-depth"
std::string over_limit(uint64_t limit, std::string_view flag);

}  // namespace hearsay::loading
