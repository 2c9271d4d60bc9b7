#include "rules/yaml/diagnostic_sink.hpp"

#include <algorithm>
#include <utility>

#include "core/text/user_text.hpp"

namespace hearsay::loading {
namespace {

constexpr size_t max_diagnostics = 100;

std::vector<Diagnostic> in_reading_order(std::vector<Diagnostic> found) {
    std::ranges::stable_sort(found, {}, [](const Diagnostic& diagnostic) {
        return std::tie(diagnostic.where.file, diagnostic.where.line, diagnostic.where.column);
    });
    return found;
}

}  // namespace

bool DiagnosticSink::is_new(const Location& where, const std::string& message) {
    return seen_.emplace(where.file, where.line, where.column, message).second;
}

void DiagnosticSink::error(Location where, std::string message) {
    if (!is_new(where, message)) return;
    if (errors_.size() == max_diagnostics) {
        std::vector<Diagnostic> shown = in_reading_order(errors_);
        shown.push_back({{.file = where.file}, "there are more errors; mend these first"});
        throw InputError(std::move(shown));
    }
    errors_.push_back({std::move(where), std::move(message)});
}

void DiagnosticSink::warn(Location where, std::string message) {
    if (warnings_.size() < max_diagnostics && is_new(where, message))
        warnings_.push_back({std::move(where), std::move(message), Severity::warning});
}

void DiagnosticSink::add(const InputError& failure) {
    for (const Diagnostic& diagnostic : failure.diagnostics()) error(diagnostic.where, diagnostic.message);
}

void DiagnosticSink::stop_on_errors() const {
    if (!errors_.empty()) throw InputError(in_reading_order(errors_));
}

std::vector<Diagnostic> DiagnosticSink::warnings() const { return in_reading_order(warnings_); }

std::string over_limit(uint64_t limit, std::string_view flag) {
    return "over the limit of " + std::to_string(limit) + "; raise it with " + std::string(flag);
}

}  // namespace hearsay::loading
