#include "space/pathfinding/path_cases.hpp"

#include <array>

#include "space/map_text.hpp"

namespace hearsay {
namespace {

/// The numbers that end a case. They are read from the right, since the map's name before them may hold spaces.
std::array<double, 7> numbers_of_case(std::string_view line, const NonBlankLines& lines) {
    constexpr std::array names{"map width", "map height", "start x", "start y", "goal x", "goal y", "length"};
    std::array<double, names.size()> numbers{};
    for (size_t field = names.size(); field-- > 0;) {
        const size_t start = line.find_last_of(" \t") + 1;
        const std::string_view written = line.substr(start);
        const std::optional<double> number = number_in<double>(written);
        const bool is_length = field + 1 == names.size();
        if (!number || !std::isfinite(*number) || (!is_length && *number != std::floor(*number))) {
            throw InputError(lines.where(start, written.size()),
                             std::string("expected the ") + names[field] +
                                 (is_length ? ", a number" : ", a whole number") +
                                 "; a case is: bucket, map, width, height, start x, start y, goal x, goal y, length");
        }
        numbers[field] = *number;
        line = trimmed(line.substr(0, start));
    }
    if (line.find_first_of(" \t") == std::string_view::npos)
        throw InputError(lines.where(), "a case begins with its bucket and its map's name");
    return numbers;
}

PathCase read_path_case(std::string_view line, const NonBlankLines& lines, const Terrain& terrain) {
    const auto [width, height, from_x, from_y, to_x, to_y, length] = numbers_of_case(line, lines);
    const std::string size = std::to_string(terrain.width()) + " by " + std::to_string(terrain.height());
    if (width != terrain.width() || height != terrain.height())
        throw InputError(lines.where(), "this case is for a map of another size; the map given is " + size);
    const auto centre = [&](double x, double y, const std::string& name) {
        if (x < 0 || y < 0 || x >= terrain.width() || y >= terrain.height())
            throw InputError(lines.where(), "the " + name + " lies outside the map, which is " + size);
        return Position::on_tiles(Vec2{static_cast<float>(x + 0.5), static_cast<float>(y + 0.5)} *
                                  terrain.tile_size_m());
    };
    return {centre(from_x, from_y, "start"), centre(to_x, to_y, "goal"), length * terrain.tile_size_m()};
}

}  // namespace

std::vector<PathCase> read_path_cases(const std::string& path, const Terrain& terrain, Files& files) {
    const std::string text = files.text(path);
    NonBlankLines lines(text, {path, 1, 1});
    const std::string header = lower_case(lines.next().value_or(""));
    if (!header.starts_with("version") || number_in<double>(trimmed(std::string_view(header).substr(7))) != 1.)
        throw InputError(lines.where(), "a Moving AI scenario file begins with the line 'version 1'");
    std::vector<PathCase> cases;
    while (const auto line = lines.next()) cases.push_back(read_path_case(*line, lines, terrain));
    return cases;
}

}  // namespace hearsay
