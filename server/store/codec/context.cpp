#include "store/codec/context.hpp"

#include <algorithm>

namespace hearsay::store {
namespace {

RuleNames read_names(const saved::Names& names) {
    const auto list = [](const Messages<std::string>& rows) { return std::vector(rows.begin(), rows.end()); };
    return {list(names.kinds()),   list(names.stats()), list(names.concepts()), list(names.actions()),
            list(names.options()), list(names.tasks()), list(names.labels()),   list(names.spawn_names())};
}

}  // namespace

void write_names(const Rulebook& rules, saved::Names& names) {
    const auto list = [](const std::vector<std::string>& rows, Messages<std::string>* out) {
        out->Add(rows.begin(), rows.end());
    };
    const RuleNames rule_names = rule_names_of(rules);
    list(rule_names.kinds, names.mutable_kinds());
    list(rule_names.stats, names.mutable_stats());
    list(rule_names.concepts, names.mutable_concepts());
    list(rule_names.actions, names.mutable_actions());
    list(rule_names.options, names.mutable_options());
    list(rule_names.tasks, names.mutable_tasks());
    list(rule_names.labels, names.mutable_labels());
    list(rule_names.spawn_names, names.mutable_spawn_names());
    for (const StatId stat : rules.visible_stats) names.add_visible_stats(rules.stats[stat].name);
}

Decoder::Decoder(const saved::Names& names, const Rulebook& rulebook, const Terrain& map, StateRemap::Source source)
    : rules(rulebook),
      terrain(map),
      now(source.clock_offset),
      remap(read_names(names), rulebook, std::move(source)),
      saved_visible_stats_(names.visible_stats_size()) {
    const Messages<std::string>& columns = names.visible_stats();
    for (const StatId stat : rules.visible_stats) {
        const auto found = std::find(columns.begin(), columns.end(), rules.stats[stat].name);
        visible_columns_.push_back(found == columns.end() ? -1 : static_cast<int>(found - columns.begin()));
    }
}

void Decoder::read_by_stat(const Numbers<double>& values, std::span<double> by_stat) const {
    uint32_t number = 0;
    for (const double value : values)
        if (const auto stat = name<StatId>(++number); stat != none<StatId>) by_stat[raw(stat)] = value;
}

void Decoder::read_32_bit_stats(const Numbers<float>& values, std::span<double> stats) const {
    uint32_t number = 0;
    for (const float value : values) {
        const auto stat = name<StatId>(++number);
        if (stat == none<StatId>) continue;
        stats[raw(stat)] = widened(value);
        // A stat saved at a bound stays exactly at it, even if a float cannot represent the bound.
        for (const double bound : {rules.stats[stat].min, rules.stats[stat].max})
            if (static_cast<float>(bound) == value) stats[raw(stat)] = bound;
    }
}

void Decoder::read_visible_stats(const Numbers<float>& rows, int row, KindId kind, std::vector<float>& stats) const {
    if (rows.size() < (row + 1) * saved_visible_stats_) throw CorruptionError("it has too few stats");
    stats.clear();
    for (const int column : visible_columns_)
        stats.push_back(column < 0
                            ? static_cast<float>(rules.kinds[kind].stats[rules.visible_stats[stats.size()]].value_or(0))
                            : rows[row * saved_visible_stats_ + column]);
}

void write(const ItemDetails& details, saved::ItemDetails* out) {
    write(details.home, out->mutable_home());
    write(details.heading, out->mutable_heading());
    out->set_holder(raw(details.holder));
}

ItemDetails read(const Decoder& decoder, const saved::ItemDetails& details) {
    return {decoder.position(details.home()), read(details.heading()), EntityId{details.holder()}};
}

void write(const Encoder& encoder, const std::vector<Cooldown>& cooldowns, Messages<saved::Cooldown>* out) {
    for (const Cooldown& cooldown : cooldowns) {
        saved::Cooldown& row = *out->Add();
        row.set_action(Encoder::name(cooldown.action));
        row.set_until(encoder.time(cooldown.until));
    }
}

std::vector<Cooldown> read_saved(const Decoder& decoder, const Messages<saved::Cooldown>& cooldowns) {
    std::vector<Cooldown> rows;
    for (const saved::Cooldown& row : cooldowns)
        rows.push_back({decoder.required_saved_id<ActionId>(row.action()), row.until()});
    return rows;
}

}  // namespace hearsay::store
