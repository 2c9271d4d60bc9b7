#include <charconv>

#include "rules/language/literals.hpp"
#include "rules/sections/sections.hpp"

namespace hearsay::loading {
namespace {

/// Not through a double, which would lose its low bits.
void read_seed(const Value& seed, Rulebook& rules) {
    if (!seed) return;
    const std::string_view digits = seed.node().text;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), rules.seed);
    if (error != std::errc() || end != digits.end()) seed.must_be("a whole number from 0 to 18446744073709551615");
}

void read_visibility(const Value& visible, Stat& stat) {
    if (!visible) return;
    const std::optional<bool> to_all = parse_truth(visible.node().text);
    stat.visible = to_all.value_or(visible.is_word("agents"));
    stat.to_owner = visible.is_word("owner") || visible.is_word("agents");
    if (!to_all && !stat.to_owner) visible.must_be("true, false, 'owner' or 'agents'");
}

Detail read_detail(const Value& body) {
    const Fields fields = body.fields(keys_of("detail"));
    const Detail usual;
    return {.near_m = fields["near"].number(metres, usual.near_m),
            .far_rate = fields["far_rate"].number(thinks_per_second, usual.far_rate)};
}

}  // namespace

void read_settings(const WorldFiles& world, RulesBuilder& builder) {
    Rulebook& rules = builder.rules;
    const bool seems_a_part = !world.root()["map"] && !world.root()["include"];
    world.root().required("format", seems_a_part ? "; if a world includes this file, name that world instead" : "");
    read_seed(world.single("seed"), rules);
    rules.tick_rate = world.single("tick_rate").integer({1, 1000}, rules.tick_rate);
    rules.start_hour = world.single("start_hour").number({0, 24}).value_or(rules.start_hour);
    rules.day_length_s =
        builder.seconds(world.single("day_length"), TimeConstraint::positive_or_forever).value_or(rules.day_length_s);
    if (const Value detail = world.single("detail")) rules.detail = read_detail(detail);
}

std::vector<Value> declare_stats(const WorldFiles& world, RulesBuilder& builder) {
    Rulebook& rules = builder.rules;
    std::vector<Value> bodies;
    for (const Definition& entry : world.definitions("stats")) {
        if (entry.name() == "x" || entry.name() == "y")
            entry.key.error(in_quotes(entry.name()) + " is every entity's place, and cannot name a stat");
        if (!is_identifier(entry.name()))
            entry.key.error("a stat's name is used in expressions, so it cannot have '-' or start with a digit");

        const Fields fields = entry.value.fields(keys_of("stat"));
        Stat stat{.name = entry.name()};
        read_visibility(fields["visible"], stat);
        if (stat.visible) stat.visible_index = static_cast<int>(rules.visible_stats.size());
        const StatId id = builder.add_row(rules.stats, stat, entry.key);
        if (stat.visible) rules.visible_stats.push_back(id);
        if (stat.to_owner) rules.owner_stats.push_back(id);
        bodies.push_back(entry.value);
    }
    return bodies;
}

void read_stat_bounds(std::span<const Value> bodies, RulesBuilder& builder) {
    for (size_t index = 0; index < bodies.size(); ++index) {
        Stat& stat = builder.rules.stats.rows[index];
        NumberOrExpression min = builder.amount(bodies[index].peek("min"), any_amount, -infinity, scopes::bound);
        NumberOrExpression max = builder.amount(bodies[index].peek("max"), any_amount, infinity, scopes::bound);
        if (min.constant > max.constant) bodies[index].peek("max").must_be("at least 'min'");
        stat.min = min.constant;
        stat.max = max.constant;
        stat.min_rule = std::move(min.rule);
        stat.max_rule = std::move(max.rule);
    }
}

void read_concepts(const WorldFiles& world, RulesBuilder& builder) {
    for (const Definition& entry : world.definitions("concepts")) {
        const Fields fields = entry.value.fields(keys_of("concept"));
        const double half_life_s =
            builder.seconds(fields["half_life"], TimeConstraint::positive_or_forever).value_or(60);
        builder.add_row(builder.rules.concepts,
                        Concept{.name = entry.name(),
                                .strength = fields["strength"].number({0, 1e6}, 1),
                                .halvings_per_tick = static_cast<float>(1 / (half_life_s * builder.rules.tick_rate)),
                                .spreads = fields["spreads"].number({0, 1}, 0),
                                .adds = fields["adds"].flag(false),
                                .where = entry.key.where()},
                        entry.key);
    }
}

}  // namespace hearsay::loading
