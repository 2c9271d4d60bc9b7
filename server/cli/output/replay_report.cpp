#include "cli/output/replay_report.hpp"

#include <fmt/core.h>
#include <iostream>
#include <nlohmann/json.hpp>

#include "cli/output/explanation_json.hpp"
#include "core/text/user_text.hpp"
#include "hearsay/v1/calls.pb.h"
#include "model/format.hpp"
#include "net/wire/mind_wire.hpp"
#include "replay/time_spec.hpp"

namespace hearsay::cli {
namespace {

using replay::History;

template <class Value>
Json or_null(const std::optional<Value>& value) {
    return value ? Json(*value) : Json();
}

Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json tick_as_json(Tick tick, const History& history) {
    const replay::Timestamp time = replay::timestamp_of(tick, history);
    return {{"tick", tick},
            {"time_s", time.time_s},
            {"world_clock", time.world_clock},
            {"wall_clock", text_or_null(time.wall_clock)}};
}

Json span_as_json(replay::Span span, const History& history) {
    return {{"from", tick_as_json(span.first, history)}, {"to", tick_as_json(span.last, history)}};
}

/// The fields that every report on a span starts with.
Json report_header_json(replay::Span span, const History& history) {
    return {{"kept", span_as_json(history.kept(), history)}, {"replayed", span_as_json(span, history)}};
}

void print_report_header(replay::Span span, const History& history) {
    std::cout << "Kept:     " << replay::format(history.kept(), history) << "\nReplayed: ";
    const bool is_all = span.first == history.kept().first && span.last == history.kept().last;
    std::cout << (is_all ? "all of it" : replay::format(span, history)) << "\n";
}

std::string format_tick(Tick tick, const History& history) {
    return replay::format(replay::timestamp_of(tick, history));
}

Json entity_as_json(const why::Who& who) {
    if (who.id == invalid_entity) return {};
    return {{"id", raw(who.id)}, {"kind", who.kind}, {"name", who.name}};
}

/// In the format of `why --json`.
Json think_as_json(const why::Explanation& explanation, const std::string& not_option = "") {
    v1::Because because;
    net::to_wire(explanation, not_option, because);
    return explanation_as_json(because);
}

std::string indented(const std::string& text) {
    std::string result;
    for (const char letter : text) {
        if (letter != '\n' && (result.empty() || result.back() == '\n')) result += "    ";
        result += letter;
    }
    return result;
}

Json comparison_as_json(const replay::Comparison& comparison, const History& history) {
    Json result = {{"differs", comparison.differs()}, {"changes", comparison.changes}, {"first_decision", nullptr}};
    if (const auto& decision = comparison.first_decision)
        result["first_decision"] = {{"at", tick_as_json(decision->tick, history)},
                                    {"agent", entity_as_json(decision->recorded.agent)},
                                    {"recorded", think_as_json(decision->recorded)},
                                    {"edited", think_as_json(decision->edited)}};
    result["bodies_differ_at"] = or_null(comparison.bodies_differ_at);
    result["totals"] = Json::object();
    for (const auto& [group, name, recorded, edited] : comparison.totals)
        result["totals"][group][name] = {{"recorded", or_null(recorded)}, {"edited", or_null(edited)}};
    result["inputs_refused"] = Json::array();
    for (const auto& [command, reason, first_tick, count] : comparison.rejected_inputs)
        result["inputs_refused"].push_back(
            {{"command", command}, {"count", count}, {"first_tick", first_tick}, {"reason", reason}});
    result["reloads_passed_over"] = comparison.reloads_skipped;
    return result;
}

void print_changed_totals(const std::vector<replay::ChangedTotal>& totals) {
    const auto figure = [](std::optional<double> value) { return value ? fmt::format("{:.8g}", *value) : "none"; };
    size_t width = 0;
    for (const replay::ChangedTotal& total : totals) width = std::max(width, total.group.size() + total.name.size());
    std::cout << fmt::format("\n{:{}}  {:>12}  {:>12}\n", "Totals", width + 3, "recorded", "edited");
    for (const auto& [group, name, recorded, edited] : totals) {
        std::cout << fmt::format("  {:{}}  {:>12}  {:>12}", group + " " + name, width + 1, figure(recorded),
                                 figure(edited));
        std::cout << (recorded && edited ? fmt::format("  {:+.6g}\n", *edited - *recorded) : "\n");
    }
}

void print_differences(const replay::Comparison& comparison, const History& history) {
    if (const auto& decision = comparison.first_decision) {
        std::cout << "\nThe first decision that differs is by " << format_who(decision->recorded.agent) << ", at "
                  << format_tick(decision->tick, history) << ".\n\nAs recorded:\n"
                  << indented(why::describe(decision->recorded)) << "\nUnder the edited rules:\n"
                  << indented(why::describe(decision->edited));
    } else {
        std::cout << "\nNo decision differs.\n";
    }
    if (comparison.bodies_differ_at)
        std::cout << "\nWho is where first differs at " << format_tick(*comparison.bodies_differ_at, history) << ".\n";
    if (comparison.totals.empty()) {
        std::cout << "\nThe totals are the same.\n";
    } else {
        print_changed_totals(comparison.totals);
    }
    if (!comparison.rejected_inputs.empty()) std::cout << "\nInputs that no longer apply, and were left out:\n";
    for (const auto& [command, reason, first_tick, count] : comparison.rejected_inputs)
        std::cout << "  " << grouped(count) << " of " << command << ", first at tick " << first_tick << ": "
                  << printable(reason) << "\n";
}

}  // namespace

void ReplayReport::print(const replay::VerifyResult& verify_result) const {
    const std::string state_hash = fmt::format("{:016x}", verify_result.state_hash);
    if (json) {
        Json result = {{"ok", verify_result.fault.empty()}};
        result.update(report_header_json(verify_result.ran, history));
        result.update({{"commands", verify_result.commands},
                       {"reloads", verify_result.reloads},
                       {"hashes_checked", verify_result.hashes_checked},
                       {"snapshots_checked", verify_result.snapshots_checked},
                       {"state_hash", state_hash},
                       {"last_agreed", verify_result.last_agreed},
                       {"first_mismatch", or_null(verify_result.first_mismatch)},
                       {"fault", text_or_null(verify_result.fault)}});
        return print_json(result);
    }
    print_report_header(verify_result.ran, history);
    std::cout << "Inputs:   " << counted(verify_result.commands, "command") << ", "
              << counted(verify_result.reloads, "reload")
              << "\nChecked:  " << counted(verify_result.hashes_checked, "hash", "hashes") << ", "
              << counted(verify_result.snapshots_checked, "snapshot") << "\nHash:     " << state_hash << "\n";
    if (!verify_result.fault.empty()) {
        std::cout << "FAILED: " << verify_result.fault << ".\n";
    } else if (verify_result.hashes_checked + verify_result.snapshots_checked == 0) {
        std::cout << "This stretch is too short to have a hash in it.\n";
    } else {
        std::cout << "The replay agrees with the record.\n";
    }
}

void ReplayReport::print(const replay::PastThink& think, Tick asked, const std::string& not_option) const {
    Json result = think_as_json(think.explanation, not_option);
    if (json) {
        result["asked_about"] = tick_as_json(asked, history);
        result["thought_at"] = tick_as_json(think.tick, history);
        result["ended_at"] = think.ended_at ? tick_as_json(*think.ended_at, history) : Json();
        return print_json(result);
    }
    std::cout << "Thought at " << format_tick(think.tick, history) << ".\n";
    if (think.ended_at) std::cout << "It was its last: it ended at " << format_tick(*think.ended_at, history) << ".\n";
    std::cout << "\n" << result["text"].get<std::string>();
}

void ReplayReport::print(const replay::EntityEventLog& event_log, replay::Span span) const {
    constexpr std::array types = {"action", "ending", "command"};
    if (json) {
        Json result = report_header_json(span, history);
        result["left_out"] = event_log.left_out();
        result["events"] = Json::array();
        for (const auto& [tick, type, what, actor, target] : event_log.entity_events()) {
            Json event = tick_as_json(tick, history);
            event.update({{"type", types[raw(type)]},
                          {"what", what},
                          {"actor", entity_as_json(actor)},
                          {"target", entity_as_json(target)}});
            result["events"].push_back(std::move(event));
        }
        return print_json(result);
    }
    print_report_header(span, history);
    if (event_log.left_out() > 0)
        std::cout << "Left out: " << counted(event_log.left_out(), "earlier event") << "; --last shows more\n";
    std::cout << (event_log.entity_events().empty() ? "\nNothing involved it.\n" : "\n");
    const size_t width = std::to_string(span.last).size();
    for (const replay::EntityEvent& entity_event : event_log.entity_events()) {
        const replay::Timestamp time = replay::timestamp_of(entity_event.tick, history);
        std::cout << fmt::format("tick {:<{}}  {}  {}  {}\n", time.tick, width, time.world_clock,
                                 replay::format_wall_clock(time), escaped(replay::format(entity_event)));
    }
}

void ReplayReport::print(const replay::Comparison& comparison, replay::Span span) const {
    if (json) {
        Json result = report_header_json(span, history);
        result.update(comparison_as_json(comparison, history));
        return print_json(result);
    }
    print_report_header(span, history);
    std::string edits;
    for (const std::string& change : comparison.changes) edits += (edits.empty() ? "" : ", ") + escaped(change);
    std::cout << "Edits:    " << (edits.empty() ? "none" : edits) << "\n";
    if (const std::vector<Tick>& reloads = comparison.reloads_skipped; !reloads.empty())
        std::cout << "Reloads:  the history has " << grouped(reloads.size())
                  << " that the edited world did not take; --from " << reloads.back()
                  << " compares with the last one's rules alone\n";
    if (comparison.differs()) {
        print_differences(comparison, history);
    } else {
        std::cout << "\nNo difference: the decisions, the places and the totals are the same.\n";
    }
}

}  // namespace hearsay::cli
