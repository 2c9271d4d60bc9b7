#include "training/evaluation_text.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <cmath>

namespace hearsay::training {
namespace {

using Rows = std::vector<std::vector<std::string>>;
using Totals = Evaluation::Totals;

std::string as_table(const Rows& rows) {
    std::vector<size_t> widths(rows[0].size());
    for (const auto& row : rows)
        for (size_t column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], row[column].size());
    std::string text;
    for (const auto& row : rows) {
        for (size_t column = 0; column < row.size(); ++column)
            text += "| " + row[column] + std::string(widths[column] - row[column].size() + 1, ' ');
        text += "|\n";
        if (&row != rows.data()) continue;
        for (const size_t width : widths) text += "|" + std::string(width + 2, '-');
        text += "|\n";
    }
    return text;
}

std::string with_interval(const Estimate& estimate, int decimals) {
    if (!std::isfinite(estimate.value)) return "-";
    return decimal(estimate.value, decimals) + " (" + decimal(estimate.low, decimals) +
           (std::isfinite(estimate.high) ? " to " + decimal(estimate.high, decimals) : " or more") + ")";
}

double meals_of(const EpisodeStats& record) { return record.a_minute(record.meals); }
double collisions_of(const EpisodeStats& record) { return record.a_minute(record.collisions); }
double life_of(const EpisodeStats& record) { return 60 * record.minutes / record.deaths; }

Rows rows_of_rules(const RuleCompliance& compliance) {
    const auto share = [](ComplianceCount rule_count) {
        return rule_count.asked == 0 ? "-"
                                     : decimal(100.0 * rule_count.obeyed / rule_count.asked, 1) + "% of " +
                                           std::to_string(rule_count.asked);
    };
    Rows rows{{"Rule", "Obeyed on the left", "Obeyed on the right"}};
    for (size_t index = 0; index < skill_rules.size(); ++index) {
        const SkillRule& rule = skill_rules[index];
        rows.push_back({std::string(skill_names[raw(rule.skill)]) + ": " + std::string(rule.name),
                        share(compliance[index][0]), share(compliance[index][1])});
    }
    return rows;
}

Rows rows_of_variants(const Evaluation& evaluation) {
    Rows rows{{"Steered by", "Meals a minute", "Collisions a minute", "Seconds of life", "Score"}};
    for (size_t index = 0; index < variant_names.size(); ++index) {
        const auto cell = [&](const std::function<double(const EpisodeStats&)>& figure, int decimals) {
            return with_interval(evaluation.estimate([&](const Totals& totals) { return figure(totals.all[index]); }),
                                 decimals);
        };
        rows.push_back({std::string(variant_names[index]), cell(meals_of, 1), cell(collisions_of, 2), cell(life_of, 0),
                        cell(&EpisodeStats::score, 1)});
    }
    return rows;
}

Rows rows_of_comparisons(const Evaluation& evaluation) {
    using enum PolicyVariant;
    Rows rows{{"Comparison", "Result"}};
    const auto add = [&](const std::string& name, int decimals, const std::function<double(const Totals&)>& figure) {
        rows.push_back({name, with_interval(evaluation.estimate(figure), decimals)});
    };
    add("Meals: seek alone, as a multiple of untrained nets", 1,
        [](const Totals& totals) { return meals_of(totals[seek]) / meals_of(totals[untrained]); });
    add("Collisions: percent fewer with avoid than without", 1, [](const Totals& totals) {
        return 100 * (1 - collisions_of(totals[combined]) / collisions_of(totals[without_avoid]));
    });
    add("Life: with flee, as a multiple of without", 2,
        [](const Totals& totals) { return life_of(totals[combined]) / life_of(totals[without_flee]); });
    for (const PolicyVariant other : {seek, avoid, flee, plain_code})
        add("Score: all four nets, less " + std::string(variant_names[raw(other)]), 1,
            [&](const Totals& totals) { return totals[combined].score() - totals[other].score(); });
    return rows;
}

}  // namespace

std::string decimal(double value, int decimals) {
    return std::isfinite(value) ? fmt::format("{:.{}f}", value, decimals) : "-";
}

std::string describe(const Evaluation& evaluation) {
    return as_table(rows_of_rules(evaluation.compliance)) + "\n" + as_table(rows_of_variants(evaluation)) + "\n" +
           as_table(rows_of_comparisons(evaluation));
}

}  // namespace hearsay::training
