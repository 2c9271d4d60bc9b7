#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>

#include "space/mesh/nav_tile.hpp"

namespace hearsay {

struct CachedTile {
    uint64_t key = 0;  ///< A hash of all that it is baked from.
    std::optional<NavTile> tile;
};

/// A disk cache of nav tiles, with a file for each level. Any failure only means that tiles are baked again.
class BakeCache {
public:
    static constexpr size_t max_files = 32;

    /// With an empty path it keeps nothing.
    explicit BakeCache(std::filesystem::path folder) : folder_(std::move(folder)) {}
    /// In HEARSAY_CACHE if that is set, or else in the user's cache folder.
    static BakeCache of_user();

    /// Fills in each of a level's tiles that any file holds, such as that of the level before an edit. Returns the
    /// level's own file if that is whole, and otherwise nothing.
    std::string find(std::span<CachedTile> tiles) const;
    /// Writes the level's file and returns it, or nothing on failure. Evicts the least recently used beyond
    /// `max_files`.
    std::string keep(std::span<const CachedTile> tiles) const;

private:
    std::filesystem::path file_for(std::span<const CachedTile> tiles) const;

    std::filesystem::path folder_;
};

}  // namespace hearsay
