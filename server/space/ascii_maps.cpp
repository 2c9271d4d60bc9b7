#include "space/ascii_maps.hpp"

#include <array>

#include "space/map_text.hpp"

namespace hearsay {
namespace {

/// Turns rows of letters into a Terrain.
class RowReader {
public:
    RowReader(std::string_view floor, std::string_view low, std::string_view wall, std::string_view in_words,
              const MapSource& source)
        : source_(source), in_words_(in_words) {
        for (const unsigned char letter : floor) legend_[letter] = Tile::floor;
        for (const unsigned char letter : low) legend_[letter] = Tile::low;
        for (const unsigned char letter : wall) legend_[letter] = Tile::wall;
        const std::vector<TerrainType>& types = source.terrains.rows;
        for (size_t id = 0; id < types.size(); ++id)
            for (const std::string& letter : types[id].drawn_as) add_letter(letter, static_cast<TerrainId>(id));
    }

    /// Appends the row that `lines` has just given.
    void read(std::string_view row, size_t width, const NonBlankLines& lines) {
        for (size_t x = 0; x < row.size(); ++x) {
            const auto letter = static_cast<unsigned char>(row[x]);
            const std::optional<Tile> tile = legend_[letter];
            if (!tile) {
                const std::string_view character = row.substr(x, std::max(std::countl_one(letter), 1));
                throw InputError(lines.where(x, character.size()),
                                 in_quotes(character) + " is not a tile; " + in_words_);
            }
            tiles_.push_back(*tile);
        }
        if (source_.terrains.has_named())
            for (const unsigned char letter : row) ids_.push_back(terrains_[letter]);
        if (row.size() != width) {
            throw InputError(lines.where(), "this row has " + std::to_string(row.size()) + " tiles, but the map is " +
                                                std::to_string(width) + " wide");
        }
    }

    Terrain finish(int width, int height) {
        return Terrain::with_terrains(width, height, source_.tile_size_m, std::move(tiles_), std::move(ids_),
                                      source_.terrains.low());
    }

private:
    void add_letter(const std::string& text, TerrainId id) {
        const TerrainType& type = source_.terrains.rows[id];
        const auto letter = static_cast<unsigned char>(text.front());
        if (text.size() != 1 || letter <= ' ' || letter > '~')
            throw InputError(type.where, in_quotes(text) +
                                             " cannot mark a terrain on this map; use one ASCII letter, "
                                             "digit or symbol, or a list of them");
        if (legend_[letter] == Tile::wall)
            throw InputError(type.where, in_quotes(text) + " is a wall, so it cannot be a terrain");
        if (legend_[letter] == Tile::low && !type.is_low)
            throw InputError(type.where,
                             in_quotes(text) + " stops walking, so list " + type.name + " in the map's 'low'");
        legend_[letter] = Tile::floor;
        terrains_[letter] = id;
        in_words_ += "; " + in_quotes(text) + " is " + type.name;
    }

    const MapSource& source_;
    std::array<std::optional<Tile>, 256> legend_;
    std::array<TerrainId, 256> terrains_{};
    std::string in_words_;
    std::vector<Tile> tiles_;
    std::vector<TerrainId> ids_;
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

    RowReader reader(".", "~", "#", "'.' is floor, '#' is a wall and '~' stops walking only", source);
    NonBlankLines lines(rows, source.where);
    while (const auto row = lines.next()) reader.read(*row, width, lines);
    return reader.finish(static_cast<int>(width), static_cast<int>(height));
}

Terrain read_moving_ai(const MapSource& source, Files& files) {
    const std::string text = files.text(source.file, source.where);
    NonBlankLines lines(text, {source.file, 1, 1});
    const auto [width, height] = read_moving_ai_header(lines, files.limits());

    RowReader reader(".GSgs", "Ww", "@OTot", "'.', 'G' and 'S' are floor, 'W' is water, and '@', 'O' and 'T' are walls",
                     source);
    const std::string promised = "the header gives a height of " + std::to_string(height);
    for (int y = 0; y < height; ++y) {
        const auto row = lines.next();
        if (!row) throw InputError(lines.where(), "the map ends after " + std::to_string(y) + " rows, but " + promised);
        reader.read(*row, width, lines);
    }
    if (lines.next()) throw InputError(lines.where(), "this row is one too many: " + promised);
    return reader.finish(width, height);
}

}  // namespace hearsay
