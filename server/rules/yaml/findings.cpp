#include "rules/yaml/findings.hpp"

#include <algorithm>
#include <utility>

#include "core/text/user_text.hpp"

namespace hearsay::loading {
namespace {

constexpr size_t most_findings = 100;

std::vector<Diagnostic> in_reading_order(std::vector<Diagnostic> found) {
    std::ranges::stable_sort(found, {}, [](const Diagnostic& diagnostic) {
        return std::tie(diagnostic.where.file, diagnostic.where.line, diagnostic.where.column);
    });
    return found;
}

}  // namespace

bool Findings::is_new(const Location& where, const std::string& message) {
    return seen_.emplace(where.file, where.line, where.column, message).second;
}

void Findings::error(Location where, std::string message) {
    if (!is_new(where, message)) return;
    if (errors_.size() == most_findings) {
        std::vector<Diagnostic> shown = in_reading_order(errors_);
        shown.push_back({{.file = where.file}, "there are more errors; mend these first"});
        throw InputError(std::move(shown));
    }
    errors_.push_back({std::move(where), std::move(message)});
}

void Findings::warn(Location where, std::string message) {
    if (warnings_.size() < most_findings && is_new(where, message))
        warnings_.push_back({std::move(where), std::move(message), Severity::warning});
}

void Findings::add(const InputError& failure) {
    for (const Diagnostic& diagnostic : failure.diagnostics()) error(diagnostic.where, diagnostic.message);
}

void Findings::stop_on_errors() const {
    if (!errors_.empty()) throw InputError(in_reading_order(errors_));
}

std::vector<Diagnostic> Findings::warnings() const { return in_reading_order(warnings_); }

std::string over_limit(uint64_t limit, std::string_view flag) {
    return "over the limit of " + std::to_string(limit) + "; raise it with " + std::string(flag);
}

}  // namespace hearsay::loading
