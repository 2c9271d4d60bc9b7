#include "shard/controls.hpp"

#include <spdlog/spdlog.h>

#include "core/spelling.hpp"
#include "hearsay/v1/calls.pb.h"

namespace hearsay::shard {
namespace {

/// Its one record is 1 while the world is paused.
constexpr const char* saved_pause = "pause";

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

Controls::Controls(LiveWorld& world, Reloader& reloader, Answers& answers, ShardCounts& counts)
    : world_(world), reloader_(reloader), answers_(answers), counts_(counts) {
    counts_.paused = world.recorder() != nullptr && world.recorder()->records(saved_pause)[0] == "1";
    if (counts_.paused) spdlog::warn("the world is still paused, as a host left it");
}

void Controls::set_paused(bool paused) {
    if (std::exchange(counts_.paused, paused) != paused && world_.recorder() != nullptr)
        world_.recorder()->put(saved_pause, 0, paused ? "1" : "0");
}

void Controls::pause(bool paused) {
    set_paused(paused);
    answer_up_to(UINT64_MAX, steps_, {});
}

void Controls::step(const Ticket& ticket, uint32_t ticks) {
    set_paused(true);
    const uint64_t from = steps_.empty() ? static_cast<uint64_t>(world_.scene().tick) : steps_.back().until;
    steps_.push_back({ticket, from + std::max<uint32_t>(ticks, 1)});
}

void Controls::note_tick() { answer_up_to(static_cast<uint64_t>(world_.scene().tick), steps_, {}); }

void Controls::reload(const Ticket& ticket) { reloads_.push_back({ticket, reloader_.request()}); }

bool Controls::finish_reload() {
    std::optional<Reloader::Compiled> compiled = reloader_.take();
    if (!compiled) return false;
    const uint64_t last_request = compiled->last_request;
    last_reload_ = std::make_shared<const v1::ReloadReport>(swap_in(std::move(*compiled)));
    log_reload(*last_reload_);

    v1::Response response;
    if (!last_reload_->ok()) response = refusal(v1::REFUSAL_INVALID, "the files have errors, so the old rules stay");
    *response.mutable_reload() = *last_reload_;
    answer_up_to(last_request, reloads_, response);
    return last_reload_->ok();
}

v1::ReloadReport Controls::swap_in(Reloader::Compiled compiled) {
    v1::ReloadReport report;
    std::vector<Diagnostic> diagnostics = std::move(compiled.errors);
    if (compiled.blueprint) {
        diagnostics = compiled.blueprint->warnings;
        try {
            for (const std::string& change : world_.reload(std::move(*compiled.blueprint)))
                report.add_changes(escaped(change));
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

void Controls::answer_up_to(uint64_t reached, std::vector<Waiting>& waiting, const v1::Response& response) {
    for (const Waiting& each : waiting)
        if (each.until <= reached) answers_.answer(each.ticket, response);
    std::erase_if(waiting, [&](const Waiting& each) { return each.until <= reached; });
}

}  // namespace hearsay::shard
