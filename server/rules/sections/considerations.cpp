#include "rules/sections/sections.hpp"

namespace hearsay::loading {
namespace {

Curve::Type read_curve_type(const Value& name) {
    static const std::vector<std::string> types{"linear", "polynomial", "logistic", "logit", "normal", "sine"};
    return static_cast<Curve::Type>(name.choice(types).value_or(0));
}

Curve read_drawn_curve(const Value& list) {
    Curve curve{.type = Curve::Type::points};
    const std::vector<Value> points = list.list();
    if (points.size() < 2 && !list.is(YamlNode::Type::scalar))
        list.must_be("at least two points, as in [[0, 0], [1, 1]]");
    for (const Value& written : points) {
        const std::optional<Vec2> point = written.point();
        if (!point) continue;
        if (!curve.points.empty() && point->x <= curve.points.back().x)
            written.error("each point's x must be greater than the one before");
        curve.points.push_back(*point);
    }
    return curve;
}

Curve read_curve(const Value& body) {
    if (!body.is(YamlNode::Type::mapping)) return {.type = read_curve_type(body)};
    const Fields fields = body.fields(keys_of("curve"));
    if (fields["points"]) {
        fields.forbid({"type", "slope", "power", "shift_x", "shift_y"}, "has no meaning beside 'points'");
        return read_drawn_curve(fields["points"]);
    }
    constexpr Range parameter{-1e6, 1e6};
    return {.type = read_curve_type(fields["type"]),
            .slope = fields["slope"].number(parameter, 1),
            .power = fields["power"].number(parameter, 1),
            .shift_x = fields["shift_x"].number(parameter, 0),
            .shift_y = fields["shift_y"].number(parameter, 0)};
}

/// An end of an input's range is a number, or a time for inputs such as last_seen.
std::optional<float> read_range_end(const Value& end) {
    const std::optional<double> time_s = parse_seconds(end.node().text);
    const std::optional<double> number = time_s && *time_s <= any_amount.high ? time_s : end.number(any_amount);
    return number ? std::optional(static_cast<float>(*number)) : std::nullopt;
}

void read_input_range(const Value& range, Consideration& consideration) {
    if (!range.is(YamlNode::Type::list) || range.node().entries.size() != 2) {
        range.must_be("[from, to]");
        return;
    }
    const std::vector<Value> ends = range.list();
    const std::optional<float> from = read_range_end(ends[0]);
    const std::optional<float> to = read_range_end(ends[1]);
    if (!from || !to) return;
    if (*from == *to) range.error("the two ends of 'range' must differ");
    consideration.from = *from;
    consideration.to = *to;
}

}  // namespace

Consideration read_consideration(const Value& body, const Scope& scope, RulesBuilder& builder) {
    const Fields fields = body.fields(keys_of("consideration"));
    Consideration consideration{.input = builder.expression(fields.required("input"), scope),
                                .curve = read_curve(fields["curve"]),
                                .cache = builder.ticks(fields["cache"], TimeConstraint::finite, 0)};
    if (scope.has_candidate)
        fields.forbid({"cache"}, "has no meaning in a position query, whose points differ each time");
    read_input_range(fields["range"], consideration);
    return consideration;
}

}  // namespace hearsay::loading
