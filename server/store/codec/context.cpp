#include "store/codec/context.hpp"
#include "model/rule_id_remap.hpp"

#include <algorithm>
#include <map>

namespace hearsay::store {
namespace {

template <class Id, class Row>
std::vector<Id> ids_of(const Messages<std::string>& names, const Table<Id, Row>& table, const Rulebook& rules) {
    std::map<std::string, Id> by_name;
    for (const Row& row : table) by_name.emplace(full_name(row, rules), table.id_of(row));
    std::vector<Id> ids;
    for (const std::string& name : names) {
        const auto found = by_name.find(name);
        ids.push_back(found == by_name.end() ? none<Id> : found->second);
    }
    return ids;
}

}  // namespace

void write_names(const Rulebook& rules, saved::Names& names) {
    const auto list = [&](const auto& table, Messages<std::string>* out) {
        for (const auto& row : table) out->Add(full_name(row, rules));
    };
    list(rules.kinds, names.mutable_kinds());
    list(rules.stats, names.mutable_stats());
    list(rules.concepts, names.mutable_concepts());
    list(rules.actions, names.mutable_actions());
    list(rules.options, names.mutable_options());
    list(rules.tasks, names.mutable_tasks());
    list(rules.labels, names.mutable_labels());
    list(rules.spawn_names, names.mutable_spawn_names());
    for (const StatId stat : rules.visible_stats) names.add_visible_stats(rules.stats[stat].name);
}

Decoder::Decoder(const saved::Names& names, const Rulebook& rulebook, Tick tick)
    : rules(rulebook),
      now(tick),
      ids_(ids_of(names.kinds(), rules.kinds, rules), ids_of(names.stats(), rules.stats, rules),
           ids_of(names.concepts(), rules.concepts, rules), ids_of(names.actions(), rules.actions, rules),
           ids_of(names.options(), rules.options, rules), ids_of(names.tasks(), rules.tasks, rules),
           ids_of(names.labels(), rules.labels, rules), ids_of(names.spawn_names(), rules.spawn_names, rules)),
      saved_visible_stats_(names.visible_stats_size()) {
    const Messages<std::string>& columns = names.visible_stats();
    for (const StatId stat : rules.visible_stats) {
        const auto found = std::find(columns.begin(), columns.end(), rules.stats[stat].name);
        visible_columns_.push_back(found == columns.end() ? -1 : static_cast<int>(found - columns.begin()));
    }
}

ActionId Decoder::action_or_idle(uint32_t number) const {
    const auto action = name<ActionId>(number);
    return action == none<ActionId> ? builtin::idle : action;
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
        // One that was at a bound is still at it, though the bound has more digits than a float.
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

ItemDetails read(const saved::ItemDetails& details) {
    return {read(details.home()), read(details.heading()), EntityId{details.holder()}};
}

void write(const Encoder& encoder, const std::vector<Cooldown>& cooldowns, Messages<saved::Cooldown>* out) {
    for (const Cooldown& cooldown : cooldowns) {
        saved::Cooldown& row = *out->Add();
        row.set_action(Encoder::name(cooldown.action));
        row.set_until(encoder.time(cooldown.until));
    }
}

std::vector<Cooldown> read(const Decoder& decoder, const Messages<saved::Cooldown>& cooldowns) {
    std::vector<Cooldown> known;
    for (const saved::Cooldown& row : cooldowns)
        if (const auto action = decoder.name<ActionId>(row.action()); action != none<ActionId>)
            known.push_back({action, decoder.time(row.until())});
    return known;
}

}  // namespace hearsay::store
