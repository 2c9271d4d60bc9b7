#include "rules/sections/sections.hpp"

namespace hearsay::loading {
namespace {

constexpr double max_slots = 65'535;

void read_kind_sight(const Value& body, Kind& kind, RulesBuilder& builder) {
    const Fields fields = body.fields(keys_of("sight"));
    // A parent may leave the range to its children.
    if (!builder.parents.contains(builder.rules.kinds.id_of(kind))) fields.required("range");
    const SightOverride given = read_sight(fields, builder);
    Sight& sight = kind.sight;
    sight.range_rule = given.range_rule;
    sight.range_m = given.range_rule.empty()
                        ? given.range_m.value_or(0)
                        : std::min(estimate_of(given.range_rule, kind), static_cast<float>(metres.high));
    sight.angle_degrees = given.angle_degrees.value_or(sight.angle_degrees);
    sight.merge_m = given.merge_m.value_or(sight.merge_m);
    sight.attention = given.attention.value_or(sight.attention);
    sight.shares = given.shares;
    sight.gain = given.gain;
    sight.forget = given.forget.value_or(builder.rules.ticks(30));
    sight.trails = given.trails.value_or(KindSet{});
    if (given.notices) {
        sight.notices = *given.notices;
    } else {
        for (const Kind& other : builder.rules.kinds) sight.notices.add(builder.rules.kinds.id_of(other));
    }
}

void read_memory(const Value& body, Kind& kind) {
    const Fields fields = body.fields(keys_of("memory"));
    kind.sighting_slots = fields["sightings"].integer({1, max_slots}, kind.sighting_slots);
    kind.association_slots = fields["associations"].integer({0, max_slots}, kind.association_slots);
    kind.common_candidates = fields["common"].integer({1, max_slots}, kind.common_candidates);
    kind.forget_removed = fields["forget_removed"].flag(false);
}

FarThink read_far_think(const Value& body) {
    const Fields fields = body.fields(keys_of("far_think"));
    return {.beyond_m = fields.required("beyond").number(metres, 0),
            .rate = fields.required("rate").number(thinks_per_second, 1)};
}

Criterion read_criterion(const Value& body, RulesBuilder& builder) {
    if (!body.is(YamlNode::Type::mapping)) return {.condition = builder.expression(body, scopes::thought)};
    const Fields fields = body.fields(keys_of("criterion"));
    return {.condition = builder.expression(fields.required("if"), scopes::thought),
            .cache = builder.ticks(fields["cache"], TimeConstraint::finite, 0)};
}

void read_criteria(const Value& criteria, Kind& kind, RulesBuilder& builder) {
    if (kind.is_agent || criteria) kind.criteria.rows.resize(builder.rules.labels.size());
    for (const Definition& entry : criteria.definitions()) {
        Criterion criterion = read_criterion(entry.value, builder);
        const std::optional<uint16_t> label = builder.names.find(SymbolKind::label, entry.name());
        if (!label || !builder.rules.labels[LabelId{*label}].is_criterion) continue;
        kind.criteria[LabelId{*label}] = std::move(criterion);
        builder.criteria_at[{builder.rules.kinds.id_of(kind), LabelId{*label}}] = entry.key.where();
    }
}

SynthesisRule read_synthesis_rule(const Value& body, const Scope& scope, RulesBuilder& builder) {
    const Fields fields = body.fields(keys_of("synthesis_rule"));
    SynthesisRule rule{.condition = builder.expression(fields["if"], scope),
                       .remember = builder.id<ConceptId>(SymbolKind::concept_name, fields.required("remember")),
                       .about_target = fields["about"].choice({"actor", "target"}) == 1U};
    const float usual = rule.remember == none<ConceptId> ? 1 : builder.rules.concepts[rule.remember].strength;
    NumberOrExpression strength = builder.amount(fields["strength"], {0, 1e6}, usual, scope);
    rule.strength = static_cast<float>(strength.constant);
    rule.strength_rule = std::move(strength.rule);
    return rule;
}

/// The actions that a key of `synthesis` stands for. A world's own action named `any` keeps that name.
std::vector<ActionId> actions_meant(const Definition& entry, const RulesBuilder& builder) {
    std::vector<ActionId> meant;
    if (entry.name() == "any" && !builder.names.find(SymbolKind::action, "any")) {
        for (const Action& action : builder.rules.actions)
            if (action.traits.is_performed() || action.traits.cause == ActionTraits::Cause::periodic_effect)
                meant.push_back(builder.rules.actions.id_of(action));
    } else if (const auto action = builder.id<ActionId>(SymbolKind::action, entry.key); action != none<ActionId>) {
        meant.push_back(action);
    }
    return meant;
}

void read_synthesis(const Value& synthesis, Kind& kind, RulesBuilder& builder) {
    if (kind.is_agent || synthesis) kind.synthesis.rows.resize(builder.rules.actions.size());
    for (const Definition& entry : synthesis.definitions()) {
        const std::vector<ActionId> actions = actions_meant(entry, builder);
        for (const Value& body : entry.value.list()) {
            const SynthesisRule rule = read_synthesis_rule(body, scopes::synthesis, builder);
            if (rule.remember == none<ConceptId>) continue;
            for (const ActionId action : actions) kind.synthesis[action].push_back(rule);
        }
    }
}

void read_told(const Value& told, Kind& kind, RulesBuilder& builder) {
    if (told) kind.told.rows.resize(builder.rules.concepts.size());
    for (const Definition& entry : told.definitions()) {
        std::vector<SynthesisRule> rules;
        for (const Value& body : entry.value.list()) {
            SynthesisRule& rule = rules.emplace_back(read_synthesis_rule(body, scopes::told, builder));
            // The concept's own strength would make a rumour stronger than its source.
            if (!body.peek("strength"))
                rule.strength_rule =
                    Compiler("offered", {builder.rules, builder.names, builder.limits}, scopes::told, 0)
                        .whole_expression();
        }
        const auto heard = builder.id<ConceptId>(SymbolKind::concept_name, entry.key);
        if (heard == none<ConceptId>) continue;
        builder.concepts_read.insert(heard);
        kind.told[heard] = std::move(rules);
    }
}

void read_attention(const Value& attention, SightOverride& given, const RulesBuilder& builder) {
    if (!attention.is(YamlNode::Type::mapping)) {
        given.attention = attention.integer({1, max_slots}, 1);
        return;
    }
    if (attention.node().entries.empty())
        attention.error("'attention' needs a share or more, as in {wolf: 4, grass: 4}");
    KindSet taken;
    int sum = 0;
    for (const Definition& entry : attention.definitions()) {
        AttentionQuota share{.name = entry.name(), .attention = entry.value.integer({0, max_slots}, 1)};
        const auto label = builder.id<LabelId>(SymbolKind::group, entry.key);
        if (label == none<LabelId>) continue;
        for (const KindId kind : builder.rules.labels[label].kinds.members()) {
            if (!taken.has(kind)) share.kinds.add(kind);
            taken.add(kind);
        }
        if (share.kinds.empty())
            entry.key.error("the shares before it take all that is " + in_quotes(entry.name()) +
                            "; put this one first");
        sum = std::min(sum + share.attention, static_cast<int>(max_slots));
        given.shares.push_back(std::move(share));
    }
    given.attention = sum;
}

void read_replace(const Value& replace, Kind& kind, const RulesBuilder& builder) {
    if (kind.is_agent || replace)
        for (const Behavior& behavior : builder.rules.behaviors)
            kind.replace.add(builder.rules.behaviors.id_of(behavior));
    for (const Definition& entry : replace.definitions()) {
        const auto from = builder.id<BehaviorId>(SymbolKind::behavior, entry.key);
        const auto to = builder.id<BehaviorId>(SymbolKind::behavior, entry.value);
        if (from != none<BehaviorId> && to != none<BehaviorId>) kind.replace[from] = to;
    }
}

}  // namespace

SightOverride read_sight(const Fields& sight, RulesBuilder& builder) {
    SightOverride given;
    if (sight["range"]) {
        NumberOrExpression range = builder.amount(sight["range"], metres, 0, scopes::own("'range'"));
        given.range_m = static_cast<float>(range.constant);
        given.range_rule = std::move(range.rule);
        if (!given.range_rule.empty()) builder.rules.uses.varying_sight = true;
    }
    given.gain = builder.expression(sight["gain"], scopes::gain);
    if (!given.gain.empty()) builder.rules.uses.gain = builder.rules.uses.stealth = true;
    if (sight["angle"]) given.angle_degrees = sight["angle"].number({0, 360}, 0);
    if (sight["merge"]) given.merge_m = sight["merge"].number(metres, 0);
    if (sight["notices"]) given.notices = builder.kinds(sight["notices"]);
    if (sight["trails"]) given.trails = builder.kinds(sight["trails"]);
    if (sight["attention"]) read_attention(sight["attention"], given, builder);
    if (sight["forget"]) given.forget = builder.ticks(sight["forget"], TimeConstraint::or_forever, 0);
    return given;
}

void read_mind(const Fields& fields, Kind& kind, RulesBuilder& builder) {
    kind.is_agent = fields["sight"] || fields["rays"] || fields["behavior"] || fields["secondary"];
    read_kind_sight(fields["sight"], kind, builder);
    read_memory(fields["memory"], kind);
    kind.think_rate = fields["think_rate"].number(thinks_per_second, kind.think_rate);
    if (fields["far_think"]) kind.far_think = read_far_think(fields["far_think"]);
    read_criteria(fields["criteria"], kind, builder);
    read_synthesis(fields["synthesis"], kind, builder);
    read_told(fields["told"], kind, builder);
    kind.behavior = builder.id<BehaviorId>(SymbolKind::behavior, fields["behavior"]);
    kind.secondary = builder.id<BehaviorId>(SymbolKind::behavior, fields["secondary"]);
    read_replace(fields["replace"], kind, builder);
}

}  // namespace hearsay::loading
