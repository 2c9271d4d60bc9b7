#include "shard/reload/reload_applier.hpp"

#include <spdlog/spdlog.h>

#include "core/text/user_text.hpp"
#include "hearsay/v1/calls.pb.h"

namespace hearsay::shard {
namespace {

void describe_diagnostic(const Diagnostic& diagnostic, v1::Diagnostic& out) {
    out.set_file(escaped(diagnostic.where.file));
    out.set_line(static_cast<uint32_t>(diagnostic.where.line));
    out.set_column(static_cast<uint32_t>(diagnostic.where.column));
    out.set_warning(diagnostic.severity == Severity::warning);
    out.set_message(escaped(diagnostic.message));
    out.set_text(describe(diagnostic));
}

void log_reload(const v1::ReloadReport& report) {
    for (const v1::Diagnostic& diagnostic : report.diagnostics())
        spdlog::log(diagnostic.warning() ? spdlog::level::warn : spdlog::level::err, "{}", diagnostic.text());
    if (!report.ok()) {
        spdlog::error("the reload was refused, and the old rules stay");
        return;
    }
    spdlog::info("reloaded at tick {}", report.tick());
    for (const std::string& change : report.changes()) spdlog::info("  {}", change);
}

}  // namespace

std::optional<net::EncodedMap> ReloadApplier::finish() {
    ReloadCompiler::Compiled* const compiled = compiler_.ready();
    if (compiled == nullptr) return std::nullopt;
    const uint64_t last_request = compiled->last_request;
    last_report_ = std::make_shared<const v1::ReloadReport>(swap_in(*compiled));
    const net::EncodedMap map = compiled->map;
    compiler_.release(world_.simulation());
    log_reload(*last_report_);

    v1::Response response;
    if (!last_report_->ok()) response = refusal(v1::REFUSAL_INVALID, "the files have errors, so the old rules stay");
    *response.mutable_reload() = *last_report_;
    callers_.answer_up_to(last_request, response);
    return last_report_->ok() ? std::optional(map) : std::nullopt;
}

v1::ReloadReport ReloadApplier::swap_in(ReloadCompiler::Compiled& compiled) {
    v1::ReloadReport report;
    std::vector<Diagnostic> diagnostics = std::move(compiled.errors);
    if (compiled.reload) {
        diagnostics = compiled.reload->next().warnings;
        try {
            for (const std::string& change : world_.reload(*compiled.reload)) report.add_changes(escaped(change));
            report.set_ok(true);
        } catch (const InputError& error) {
            diagnostics = error.diagnostics();
        }
    }
    ++(report.ok() ? counts_.reloads : counts_.reloads_refused);
    report.set_number(static_cast<uint32_t>(counts_.reloads + counts_.reloads_refused));
    report.set_tick(static_cast<uint64_t>(world_.scene().tick));
    for (const Diagnostic& diagnostic : diagnostics) describe_diagnostic(diagnostic, *report.add_diagnostics());
    return report;
}

}  // namespace hearsay::shard
