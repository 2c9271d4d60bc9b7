#pragma once

#include <map>
#include <string>
#include <tuple>

#include "rules/yaml/diagnostic_sink.hpp"

namespace hearsay::loading {

/// Warns of dead rules. Kinds share behaviors, criteria and effects, so one is dead only if it is for every kind.
class ReachabilityCheck {
public:
    /// `despair` is the warning, or empty if the rule is reachable in this use.
    void note(const Location& where, const std::string& warning) {
        const auto entry =
            verdicts_.try_emplace({where.file, where.line, where.column}, Diagnostic{where, warning}).first;
        if (warning.empty()) entry->second.message.clear();
    }

    void warn(DiagnosticSink& sink) const {
        for (const auto& [position, verdict] : verdicts_)
            if (!verdict.message.empty()) sink.warn(verdict.where, verdict.message);
    }

private:
    std::map<std::tuple<std::string, int, int>, Diagnostic> verdicts_;
};

}  // namespace hearsay::loading
