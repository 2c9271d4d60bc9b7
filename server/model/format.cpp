#include "model/format.hpp"

#include <fmt/core.h>
#include <cmath>
#include <set>

#include "core/text/user_text.hpp"
#include "space/terrain.hpp"

namespace hearsay {
namespace {

std::string with_decimals(double value, int decimals) {
    std::string text = fmt::format("{:.{}f}", value, decimals);
    if (decimals > 0) {
        text.erase(text.find_last_not_of('0') + 1);
        if (text.back() == '.') text.pop_back();
    }
    return text == "-0" ? "0" : text;
}

}  // namespace

std::string format_number(double value) {
    if (std::isnan(value)) return "not a number";
    if (std::isinf(value)) return value > 0 ? "infinity" : "-infinity";
    int decimals = 3;
    while (value != 0 && decimals < 12 && with_decimals(value / 10, decimals) == "0") ++decimals;
    return with_decimals(value, decimals);
}

std::string format_seconds(float seconds) {
    if (seconds >= 7200) return with_decimals(seconds / 3600, 1) + " h";
    if (seconds >= 120) return with_decimals(seconds / 60, 1) + " min";
    return with_decimals(seconds, seconds < 1 ? 2 : 1) + " s";
}

std::string format_point(Vec3 point) {
    return "[" + with_decimals(point.x, 1) + ", " + with_decimals(point.y, 1) + ", " + with_decimals(point.z, 1) + "]";
}

std::string format_position(Position position, const Terrain* terrain) {
    if (terrain != nullptr && terrain->mesh() != nullptr) return format_point(position.point());
    return "[" + with_decimals(position.x, 1) + ", " + with_decimals(position.y, 1) + "]";
}

std::string format_who(const why::Who& who) {
    if (who.id == invalid_entity) return "nobody";
    const std::string plain = (who.kind.empty() ? "entity" : who.kind) + " " + std::to_string(raw(who.id));
    if (!who.truly.empty()) return plain + " (truly " + who.truly + ")";
    return who.name.empty() ? plain : printable(who.name) + " (" + plain + ")";
}

std::string format_values(const Expression& expression, EvalContext& eval_context) {
    std::string values;
    std::set<std::string_view> formatted;
    for (const Node& node : expression.nodes) {
        if ((!is_query(node.op) && node.op != Op::same_entity) || node.op == Op::place) continue;
        const auto text = std::string_view(expression.text).substr(node.text_from, node.text_to - node.text_from);
        if (node.op == Op::same_entity) {
            if (!values.empty()) values += ", ";
            values.append(text).append(" compares ids " + std::to_string(raw(eval_context.entity(node.subject))) +
                                       " and " + std::to_string(raw(eval_context.entity(node.second))));
        } else if (formatted.insert(text).second) {
            if (!values.empty()) values += ", ";
            values.append(text).append(" = " + format_number(evaluate(expression, node, eval_context)));
        }
    }
    return values;
}

}  // namespace hearsay
