#include "cli/flags/number_flags.hpp"

#include <cmath>

#include "core/math/precision.hpp"
#include "space/map_text.hpp"

namespace hearsay::cli {
namespace {

/// Splits the text and trims each part.
std::vector<std::string> parts_between(char separator, std::string_view text) {
    std::vector<std::string> parts;
    for (size_t start = 0; start <= text.size();) {
        const size_t end = std::min(text.find(separator, start), text.size());
        std::string& part = parts.emplace_back(text.substr(start, end - start));
        part.erase(part.find_last_not_of(' ') + 1);
        part.erase(0, part.find_first_not_of(' '));
        start = end + 1;
    }
    return parts;
}

std::vector<float> point_in(const std::string& text) {
    const std::vector<std::string> parts = parts_between(',', text);
    std::vector<float> point;
    for (const std::string& part : parts)
        if (const std::optional<float> metres = finite_number_in(part)) point.push_back(*metres);
    if (point.size() != parts.size() || point.size() < 2 || point.size() > 3)
        throw UsageError("expected a place in metres, such as 3.5,1.5");
    return point;
}

}  // namespace

std::optional<float> finite_number_in(std::string_view text) {
    const std::optional<float> number = number_in<float>(trimmed(text));
    return number && std::isfinite(*number) ? number : std::nullopt;
}

void add_point_flag(Flags& flags, std::string name, std::vector<float>& into, std::string help) {
    flags.custom(std::move(name), "X,Y[,Z]", std::move(help),
                 [&into](const std::string& text) { into = point_in(text); });
}

void add_points_flag(Flags& flags, std::string name, std::vector<std::vector<float>>& into, std::string help) {
    const auto take = [&into](const std::string& text) { into.push_back(point_in(text)); };
    flags.custom(std::move(name), "X,Y[,Z]", std::move(help), take).takes = Flag::Takes::many;
}

void add_stats_flag(Flags& flags, std::string name, std::map<std::string, double>& into, std::string help) {
    const auto take = [&into](const std::string& text) {
        for (const std::string& part : parts_between(',', text)) {
            const std::vector<std::string> sides = parts_between('=', part);
            const std::optional<double> value = sides.size() == 2 ? number_in<double>(trimmed(sides[1])) : std::nullopt;
            if (!value || !(std::abs(*value) <= largest_stat) || sides[0].empty())
                throw UsageError("expected stats and numbers, such as life=80,gold=5");
            if (!into.emplace(sides[0], *value).second) throw UsageError("expected each stat only once");
        }
    };
    flags.custom(std::move(name), "STAT=N,...", std::move(help), take).takes = Flag::Takes::many;
}

void add_names_flag(Flags& flags, std::string name, std::string placeholder, std::vector<std::string>& into,
                    std::string help) {
    const auto take = [&into](const std::string& text) {
        for (std::string& part : parts_between(',', text)) {
            if (part.empty()) throw UsageError("expected names, with a comma between them");
            into.push_back(std::move(part));
        }
    };
    flags.custom(std::move(name), std::move(placeholder) + ",...", std::move(help), take).takes = Flag::Takes::many;
}

}  // namespace hearsay::cli
