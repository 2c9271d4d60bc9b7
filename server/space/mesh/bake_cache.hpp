#pragma once

#include <filesystem>
#include <optional>

#include "space/mesh/baking.hpp"

namespace hearsay {

/// A hash of every input of navmesh baking.
uint64_t baking_key(std::span<const Triangle> triangles, const MeshSettings& settings);

/// A disk cache of baked navmeshes. Any failure only means that the level is baked again.
class BakeCache {
public:
    static constexpr size_t max_files = 32;

    /// With an empty path it keeps nothing.
    explicit BakeCache(std::filesystem::path folder) : folder_(std::move(folder)) {}
    /// In HEARSAY_CACHE if that is set, or else in the user's cache folder.
    static BakeCache of_user();

    std::optional<NavTileData> find(uint64_t key) const;
    /// Also evicts the least recently used files beyond `max_files`.
    void keep(uint64_t key, const NavTileData& blocks) const;

private:
    std::filesystem::path file_for(uint64_t key) const;

    std::filesystem::path folder_;
};

}  // namespace hearsay
