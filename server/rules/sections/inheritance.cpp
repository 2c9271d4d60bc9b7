#include <algorithm>
#include <set>

#include "rules/checks/hierarchy.hpp"
#include "rules/sections/sections.hpp"

namespace hearsay::loading {
namespace {

/// Gives the kinds with every parent before its children. Throws InputError when there is no such order.
std::vector<size_t> link_parents(std::span<const KindSource> sources, RulesBuilder& builder) {
    std::vector<Kind>& kinds = builder.rules.kinds.rows;
    Hierarchy ancestry = Hierarchy::of_extends("kinds", builder.limits.nesting_depth);
    for (size_t index = 0; index < kinds.size(); ++index) {
        const Value extends = sources[index].own.peek("extends");
        kinds[index].parent = builder.id<KindId>(SymbolKind::kind, extends);
        ancestry.parts.push_back({.name = kinds[index].name});
        if (kinds[index].parent != none<KindId>)
            ancestry.parts.back().uses.push_back({raw(kinds[index].parent), extends.where()});
    }
    const std::optional<std::vector<size_t>> order = check_hierarchy(ancestry, builder.sink);
    if (!order) builder.sink.stop_on_errors();
    return order.value_or(std::vector<size_t>{});
}

void add_tags(const Value& list, Kind& kind, RulesBuilder& builder) {
    std::set<std::string> has(kind.tags.begin(), kind.tags.end());
    for (const Value& tag : list.list()) {
        if (!check_name(tag)) continue;
        const std::string& name = tag.node().text;
        if (has.insert(name).second) kind.tags.push_back(name);
        if (builder.names.add(SymbolKind::label, name, builder.rules.labels.size()))
            builder.add_row(builder.rules.labels, Label{.name = name}, tag);
    }
}

void declare_criteria(const Value& criteria, RulesBuilder& builder) {
    for (const Definition& entry : criteria.definitions()) {
        if (!check_name(entry.key)) continue;
        if (const auto label = builder.names.find(SymbolKind::label, entry.name())) {
            if (!builder.rules.labels[LabelId{*label}].is_criterion)
                entry.key.error(in_quotes(entry.name()) + " is already a kind or tag; give the criterion another name");
        } else {
            builder.names.add(SymbolKind::label, entry.name(), builder.rules.labels.size());
            builder.add_row(builder.rules.labels, Label{.name = entry.name(), .is_criterion = true}, entry.key);
        }
    }
}

void fill_labels(RulesBuilder& builder) {
    Rulebook& rules = builder.rules;
    for (const Kind& kind : rules.kinds) {
        const KindId id = rules.kinds.id_of(kind);
        for (KindId ancestor = id; ancestor != none<KindId>; ancestor = rules.kinds[ancestor].parent)
            rules.labels[rules.kinds[ancestor].label].kinds.add(id);
        for (const std::string& tag : kind.tags)
            if (const auto label = builder.names.find(SymbolKind::label, tag))
                rules.labels[LabelId{*label}].kinds.add(id);
    }
}

/// Each kind has a row for every name, so that a think needs no search. Those tables grow quadratically.
void refuse_huge_tables(const Value& last_kind, RulesBuilder& builder) {
    constexpr uint64_t max_bytes = uint64_t{4} << 30U;
    const Rulebook& rules = builder.rules;
    const uint64_t bytes_per_kind = rules.labels.size() * sizeof(Criterion) +
                                    rules.actions.size() * sizeof(std::vector<SynthesisRule>) +
                                    rules.stats.size() * sizeof(std::optional<double>) + rules.behaviors.size() * 2;
    if (rules.kinds.size() * bytes_per_kind <= max_bytes) return;
    last_kind.error("the tables of " + std::to_string(rules.kinds.size()) +
                    " kinds would take over 4 GiB; use fewer kinds, and vary them with a spawn's 'stats'");
    builder.sink.stop_on_errors();
}

}  // namespace

std::vector<KindSource> declare_kinds(const WorldFiles& world, RulesBuilder& builder) {
    Rulebook& rules = builder.rules;
    std::vector<KindSource> sources;
    for (const Definition& entry : world.definitions("kinds")) {
        const LabelId label = builder.add_row(rules.labels, Label{.name = entry.name()}, entry.key);
        const KindId id = rules.kinds.add({.name = entry.name(), .label = label, .where = entry.key.where()});
        builder.names.add(SymbolKind::kind, entry.name(), raw(id));
        builder.names.add(SymbolKind::label, entry.name(), raw(label));
        entry.value.fields(keys_of("kind"));
        sources.push_back({entry.value, entry.value});
    }
    for (const size_t index : link_parents(sources, builder)) {
        Kind& kind = rules.kinds.rows[index];
        KindSource& source = sources[index];
        if (kind.parent != none<KindId>) {
            builder.parents.insert(kind.parent);
            kind.tags = rules.kinds[kind.parent].tags;
            const YamlNode& inherited = sources[raw(kind.parent)].merged.node();
            source.merged = source.own.holding(builder.documents.merge(&inherited, &source.own.node()));
        }
        add_tags(source.own.peek("tags"), kind, builder);
    }
    for (const KindSource& source : sources) declare_criteria(source.own.peek("criteria"), builder);
    if (!sources.empty()) refuse_huge_tables(sources.back().own, builder);
    fill_labels(builder);
    return sources;
}

}  // namespace hearsay::loading
