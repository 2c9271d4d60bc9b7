#include <numeric>
#include "rules/sections/sections.hpp"

namespace hearsay::loading {
namespace {

/// In an attached entity's effects, `target` is the entity that it is attached to.
Scope with_bearer(Scope scope, const Kind& kind) {
    scope.has_target = kind.attached;
    return scope;
}

void read_every(const Value& every, Kind& kind, RulesBuilder& builder) {
    const bool is_list = every.is(YamlNode::Type::list);
    for (const Value& body : is_list ? every.list() : std::vector{every}) {
        const Fields fields = body.fields(keys_of("every"));
        // A parent may leave either key to its children, which cannot add to an item of a list.
        if (is_list || !builder.parents.contains(builder.rules.kinds.id_of(kind))) {
            fields.required("time");
            fields.required("effects");
        }
        Timer timer{builder.ticks(fields["time"], TimeConstraint::positive_or_forever, forever),
                    builder.effects(fields["effects"], with_bearer(scopes::every, kind))};
        if (timer.period == forever) continue;
        kind.every = kind.every == forever ? timer.period : std::gcd(kind.every, timer.period);
        kind.timers.push_back(std::move(timer));
    }
}

/// Empty if it is left out or can never hold.
Expression read_switch(const Value& text, const Scope& scope, RulesBuilder& builder) {
    Expression condition = builder.expression(text, scope);
    const bool is_off = !condition.empty() && condition.root().op == Op::constant && !is_true(condition.root().value);
    return is_off ? Expression{} : condition;
}

void read_appearance(const Fields& fields, Kind& kind, RulesBuilder& builder) {
    kind.hidden_when = read_switch(fields["hidden_when"], scopes::hidden_when, builder);
    for (const Value& body : fields["appears_as"].list()) {
        const Fields entry = body.fields(keys_of("disguise"));
        kind.appears_as.push_back({builder.expression(entry["if"], scopes::own("'appears_as'")),
                                   builder.id<KindId>(SymbolKind::kind, entry.required("kind"))});
    }
    FeaturesUsed& uses = builder.rules.uses;
    uses.hiding |= !kind.hidden_when.empty();
    uses.disguises |= !kind.appears_as.empty();
    uses.stealth |= uses.hiding || uses.disguises;
}

void read_blocks(const Fields& fields, Kind& kind, RulesBuilder& builder) {
    if (const auto size = fields["size"].numbers(3, {0.01, 1000}, "[x, y, z] in metres"); !size.empty())
        kind.size = {size[0], size[1], size[2]};
    kind.blocks = read_switch(fields["blocks"], scopes::own("'blocks'"), builder);
    if (kind.blocks.empty()) return;
    builder.rules.uses.blocks = true;
    if (kind.speed > 0) fields.forbid({"blocks"}, "would wall in a kind that has 'speed'");
    if (kind.attached) fields.forbid({"blocks"}, "would wall in whoever this kind is attached to");
}

void read_solid(const Fields& fields, Kind& kind, RulesBuilder& builder) {
    kind.solid = fields["solid"].flag(false);
    if (!kind.solid) return;
    builder.rules.uses.solid = true;
    if (kind.speed > 0) kind.is_always_near = true;  // Paths go round only those whose position is up to date.
    if (kind.radius_m == 0) fields.forbid({"solid"}, "keeps others out of the kind's 'radius', which is 0");
    if (kind.attached) fields.forbid({"solid"}, "would trap whoever this kind is attached to");
}

void read_body(const Fields& fields, Kind& kind, RulesBuilder& builder) {
    kind.radius_m = fields["radius"].number({0, 1000}, kind.radius_m);
    if (fields["radius"]) kind.body_size.radius_m = kind.radius_m;
    if (fields["height"]) kind.body_size.height_m = fields["height"].number({0.01, 1000}, 1.8F);
    kind.attached = fields["attached"].flag(false);
    kind.is_always_near = fields["detail"].choice({"by_distance", "near"}) == 1;
    kind.dies_when = builder.expression(fields["dies_when"], scopes::dies_when);
    kind.on_death = builder.effects(fields["on_death"], with_bearer(scopes::on_death, kind));
    kind.lifetime = builder.ticks(fields["lifetime"], TimeConstraint::positive_or_forever, forever);
}

void read_item(const Fields& fields, Kind& kind, RulesBuilder& builder) {
    kind.known = static_cast<Known>(fields["known"].choice({"on_sight", "common", "at_start"}).value_or(0));
    kind.portable = fields["portable"].flag(false);
    kind.use_time = builder.ticks(fields["use_time"], TimeConstraint::finite, 0);
    kind.stand_at = fields["stand_at"].point().value_or(Vec2{});
    kind.on_use = builder.effects(fields["on_use"], scopes::effects);
}

Rays read_rays(const Value& body) {
    const Fields fields = body.fields(keys_of("rays"));
    const Rays usual;
    return {.fov_degrees = fields["fov"].number({1, 360}, usual.fov_degrees),
            .offset_degrees = fields["offset"].number({0, 180}, usual.offset_degrees),
            .range_m = fields["range"].number({0.01, 1e6}, usual.range_m),
            .count = fields["count"].integer({1, 180}, usual.count)};
}

Steering read_steering(const Value& body, bool is_parent, const RulesBuilder& builder) {
    const Fields fields = body.fields(keys_of("steering"));
    const Steering usual;
    Steering steering{.turn_rate_degrees = fields["turn_rate"].number({0, 36'000}, usual.turn_rate_degrees),
                      .acceleration = fields["acceleration"].number({0, 10'000}, usual.acceleration),
                      .food = builder.id<LabelId>(SymbolKind::group, fields["food"]),
                      .avoid = builder.id<LabelId>(SymbolKind::group, fields["avoid"]),
                      .predator = builder.id<LabelId>(SymbolKind::group, fields["predator"]),
                      .where = body.where()};
    const Value net = is_parent ? fields["net"] : fields.required("net");
    if (const auto name = net.text("a file's name")) {
        steering.net_file = resolve_relative_path(net.node().file->path(), *name);
        steering.where = net.where();
    }
    return steering;
}

void read_kind(const Value& body, Kind& kind, RulesBuilder& builder) {
    const Fields fields = body.fields(keys_of("kind"));
    read_kind_numbers(fields, kind, builder);
    read_body(fields, kind, builder);
    read_item(fields, kind, builder);
    read_solid(fields, kind, builder);
    read_blocks(fields, kind, builder);
    read_every(fields["every"], kind, builder);
    read_appearance(fields, kind, builder);
    kind.client = read_client(fields["client"]);
    if (kind.attached && (kind.speed > 0 || kind.portable))
        fields.forbid({"attached"}, "keeps it with another entity, so the kind cannot have 'speed' or be 'portable'");
    read_spots(fields, kind, builder);
    read_mind(fields, kind, builder);
    read_on_touch(fields, kind, builder);
    read_travels(fields["travels"], kind, builder);
    read_avoids(fields["avoids"], kind, builder);
    if (fields["rays"]) kind.rays = read_rays(fields["rays"]);
    if (fields["steering"]) {
        // A parent may leave it to its children to complete what it gives.
        const bool is_parent = builder.parents.contains(builder.rules.kinds.id_of(kind));
        kind.steering = read_steering(fields["steering"], is_parent, builder);
        if (!kind.rays && !is_parent) fields.forbid({"steering"}, "steers by the kind's 'rays', and it has none");
    }
}

}  // namespace

void read_kinds(std::span<const KindSource> sources, RulesBuilder& builder) {
    std::vector<Kind>& kinds = builder.rules.kinds.rows;
    for (size_t index = 0; index < sources.size(); ++index) read_kind(sources[index].merged, kinds[index], builder);
    for (size_t index = 0; index < sources.size(); ++index)
        if (kinds[index].is_prop && !kinds[index].spots.empty())
            sources[index].merged.peek("spots").error(in_quotes(kinds[index].name) +
                                                      " is a prop, so it cannot have spots of its own");
}

}  // namespace hearsay::loading
