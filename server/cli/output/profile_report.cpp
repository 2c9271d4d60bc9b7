#include "cli/output/profile_report.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <iostream>
#include <nlohmann/json.hpp>

#include "core/text/unicode.hpp"
#include "core/text/user_text.hpp"

namespace hearsay::cli {
namespace {

constexpr size_t profile_rows_shown = 20;
constexpr std::array<const char*, cost_type_count> cost_type_names = {"see",   "decide", "options", "witness",
                                                                      "stats", "paths",  "effects"};

double milliseconds_of(int64_t nanoseconds) { return static_cast<double>(nanoseconds) / 1e6; }

uint64_t thinks_of(const KindCost& row) { return row.parts[raw(CostType::decide)].count; }

std::string text_in_range(const Diagnostic& quoted) {
    const auto skip = [](std::string_view text, int characters) {
        for (; characters > 0 && !text.empty(); --characters)
            text.remove_prefix(std::max<size_t>(character_size(text), 1));
        return text;
    };
    const std::string_view from = skip(quoted.source_line, quoted.where.column - 1);
    return std::string(from.substr(0, from.size() - skip(from, quoted.where.length).size()));
}

Json rule_costs_json(const std::vector<RuleCost>& rows, const char* name_key) {
    Json list = Json::array();
    for (const auto& [name, where, cost] : rows)
        list.push_back({{name_key, name},
                        {"file", where.file},
                        {"line", where.line},
                        {"column", where.column},
                        {"count", cost.count},
                        {"ms", milliseconds_of(cost.nanoseconds)}});
    return list;
}

/// Prints the costliest rows under a heading, each after its time and its share of `total`.
template <class Row, class Time, class Rest>
void print_cost_table(const std::string& title, const std::string& columns, const std::vector<Row>& rows, int64_t total,
                      Time time_of, Rest rest_of) {
    if (rows.empty()) return;
    std::cout << fmt::format("\n{}\n{:>12} {:>6} {}\n", title, "ms", "share", columns);
    for (const Row& row : std::span(rows).first(std::min(rows.size(), profile_rows_shown))) {
        const int64_t time = std::invoke(time_of, row);
        std::cout << fmt::format("{:>12.2f} {:>5.1f}% {}\n", milliseconds_of(time),
                                 100 * static_cast<double>(time) / static_cast<double>(total), rest_of(row));
    }
    if (rows.size() > profile_rows_shown)
        std::cout << fmt::format("{:>12} and {} more, which --json lists\n", "",
                                 grouped(rows.size() - profile_rows_shown));
}

std::string columns_of_kind(const KindCost& row) {
    std::string text = fmt::format("{:>12}", grouped(thinks_of(row)));
    for (const Cost& part : row.parts) text += fmt::format(" {:>8.2f}", milliseconds_of(part.nanoseconds));
    return text + "  " + printable(row.kind);
}

std::string columns_of_rule(const RuleCost& row) {
    return fmt::format("{:>12} {:>8}  {}  ({}:{})", grouped(row.cost.count),
                       grouped(static_cast<uint64_t>(row.cost.nanoseconds) / std::max<uint64_t>(row.cost.count, 1)),
                       printable(row.name), escaped(row.where.file), row.where.line);
}

}  // namespace

void quote_effects(Profile& profile, const Files& files) {
    std::vector<Diagnostic> places;
    places.reserve(profile.effects.size());
    for (const RuleCost& row : profile.effects) places.push_back({row.where});
    files.quote(places);
    for (size_t at = 0; at < places.size(); ++at) profile.effects[at].name += text_in_range(places[at]);
}

Json profile_json(const Profile& profile) {
    Json kinds = Json::array();
    for (const KindCost& row : profile.kinds) {
        Json parts = Json::object();
        for (size_t type = 0; type < row.parts.size(); ++type)
            parts[cost_type_names[type]] = milliseconds_of(row.parts[type].nanoseconds);
        kinds.push_back({{"kind", row.kind},
                         {"thinks", thinks_of(row)},
                         {"ms", milliseconds_of(row.nanoseconds())},
                         {"parts_ms", parts}});
    }
    return {{"kinds", kinds},
            {"options", rule_costs_json(profile.options, "option")},
            {"effects", rule_costs_json(profile.effects, "effect")}};
}

void print_profile(const Profile& profile) {
    int64_t total = 1;  // Never 0, which the shares are divided by.
    for (const KindCost& row : profile.kinds) total += row.nanoseconds();
    std::string of_kinds = fmt::format("{:>12}", "thinks");
    for (const char* name : cost_type_names) of_kinds += fmt::format(" {:>8}", name);
    print_cost_table("Cost by kind", of_kinds, profile.kinds, total, &KindCost::nanoseconds, columns_of_kind);

    const std::string of_rules = fmt::format("{:>12} {:>8}", "times", "ns each");
    const auto time_of = [](const RuleCost& row) { return row.cost.nanoseconds; };
    print_cost_table("Cost by option", of_rules, profile.options, total, time_of, columns_of_rule);
    print_cost_table("Cost by effect", of_rules, profile.effects, total, time_of, columns_of_rule);
}

}  // namespace hearsay::cli
