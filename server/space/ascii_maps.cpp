#include "space/ascii_maps.hpp"

#include <array>

#include "space/map_text.hpp"

namespace hearsay {
namespace {

class Legend {
public:
    Legend(std::string_view floor, std::string_view low, std::string_view wall, std::string_view in_words)
        : in_words_(in_words) {
        for (const unsigned char letter : floor) tiles_[letter] = Tile::floor;
        for (const unsigned char letter : low) tiles_[letter] = Tile::low;
        for (const unsigned char letter : wall) tiles_[letter] = Tile::wall;
    }

    /// Appends the row that `lines` has just given.
    void read(std::string_view row, size_t width, const NonBlankLines& lines, std::vector<Tile>& tiles) const {
        for (size_t x = 0; x < row.size(); ++x) {
            const auto letter = static_cast<unsigned char>(row[x]);
            const std::optional<Tile> tile = tiles_[letter];
            if (!tile) {
                const std::string_view character = row.substr(x, std::max(std::countl_one(letter), 1));
                throw InputError(lines.where(x, character.size()),
                                 in_quotes(character) + " is not a tile; " + std::string(in_words_));
            }
            tiles.push_back(*tile);
        }
        if (row.size() != width) {
            throw InputError(lines.where(), "this row has " + std::to_string(row.size()) + " tiles, but the map is " +
                                                std::to_string(width) + " wide");
        }
    }

private:
    std::array<std::optional<Tile>, 256> tiles_;
    std::string_view in_words_;
};

/// Reads up to the line `map`, and gives the width and the height.
TileCoord read_moving_ai_header(NonBlankLines& lines, const Limits& limits) {
    std::optional<double> width;
    std::optional<double> height;
    while (const auto line = lines.next()) {
        const std::string key = lower_case(line->substr(0, line->find_first_of(" \t")));
        if (key == "map" && width && height) return {static_cast<int>(*width), static_cast<int>(*height)};
        if (key == "type") continue;
        if (key != "width" && key != "height") break;
        std::optional<double>& side = key == "width" ? width : height;
        if (side) throw InputError(lines.where(), "the " + key + " is given twice");
        side = number_in<double>(trimmed(line->substr(key.size())));
        if (!side || *side != std::floor(*side))
            throw InputError(lines.where(), "the " + key + " must be a whole number of tiles");
        if (width && height) check_map_size(*width, *height, limits, lines.where());
    }
    throw InputError(lines.where(),
                     "a Moving AI map begins with the lines 'type octile', 'height H', 'width W' and 'map'");
}

}  // namespace

Terrain read_rows(std::string_view rows, const MapSource& source, const Limits& limits) {
    NonBlankLines counted(rows, source.where);
    const size_t width = counted.next().value_or("").size();
    size_t height = width == 0 ? 0 : 1;
    while (counted.next()) ++height;
    check_map_size(static_cast<double>(width), static_cast<double>(height), limits, source.where);

    const Legend legend(".", "~", "#", "'.' is floor, '#' is a wall and '~' stops walking only");
    std::vector<Tile> tiles;
    NonBlankLines lines(rows, source.where);
    while (const auto row = lines.next()) legend.read(*row, width, lines, tiles);
    return {static_cast<int>(width), static_cast<int>(height), source.tile_size_m, std::move(tiles)};
}

Terrain read_moving_ai(const MapSource& source, Files& files) {
    const std::string text = files.text(source.file, source.where);
    NonBlankLines lines(text, {source.file, 1, 1});
    const auto [width, height] = read_moving_ai_header(lines, files.limits());

    const Legend legend(".GSgs", "Ww", "@OTot",
                        "'.', 'G' and 'S' are floor, 'W' is water, and '@', 'O' and 'T' are walls");
    const std::string promised = "the header gives a height of " + std::to_string(height);
    std::vector<Tile> tiles;
    tiles.reserve(std::min(static_cast<size_t>(width) * height, text.size()));
    for (int y = 0; y < height; ++y) {
        const auto row = lines.next();
        if (!row) throw InputError(lines.where(), "the map ends after " + std::to_string(y) + " rows, but " + promised);
        legend.read(*row, width, lines, tiles);
    }
    if (lines.next()) throw InputError(lines.where(), "this row is one too many: " + promised);
    return {width, height, source.tile_size_m, std::move(tiles)};
}

}  // namespace hearsay
