#include "space/mesh/bake_cache.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <unordered_map>

#include "core/math/hasher.hpp"

namespace hearsay {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view cache_suffix = ".navmesh";

/// A file is a series of these, each followed by a tile's polygons and its detail.
struct CacheEntry {
    uint64_t key = 0, checksum = 0;
    uint32_t polygons = 0, triangles = 0;

    uint64_t tile_bytes() const { return polygons * sizeof(BakedPolygon) + triangles * sizeof(Triangle); }
};
static_assert(sizeof(BakedPolygon) == 112, "padding would put arbitrary bytes in the file");

template <class Item>
std::string_view bytes_of(std::span<Item> items) {
    return {reinterpret_cast<const char*>(items.data()), items.size_bytes()};
}

template <class Item>
bool read_into(std::istream& in, std::span<Item> items) {
    return in.read(reinterpret_cast<char*>(items.data()), static_cast<std::streamsize>(items.size_bytes())).good();
}

uint64_t checksum_of(uint64_t key, const NavTile& tile) {
    Hasher hasher;
    hasher.add(key, tile.polygons.size(), tile.detail.size());
    for (const std::string_view bytes : {bytes_of(std::span(tile.polygons)), bytes_of(std::span(tile.detail))}) {
        for (size_t at = 0; at < bytes.size(); at += sizeof(uint64_t)) {
            uint64_t word = 0;
            std::memcpy(&word, &bytes[at], std::min(bytes.size() - at, sizeof word));
            hasher.add(word);
        }
    }
    return hasher.value();
}

using WantedTiles = std::unordered_map<uint64_t, CachedTile*>;

/// Moves the file's undamaged tiles into `wanted`, and removes them from it. Returns whether it held nothing else.
bool take_tiles(const fs::path& file, WantedTiles& wanted) {
    std::error_code error;
    uint64_t left = fs::file_size(file, error);  // Fails for all but a regular file.
    if (error) return false;
    std::ifstream in(file, std::ios::binary);
    bool took_all = true;
    for (CacheEntry entry; left > 0 && !wanted.empty(); left -= sizeof entry + entry.tile_bytes()) {
        if (!read_into(in, std::span(&entry, 1)) || sizeof entry + entry.tile_bytes() > left) return false;
        const auto found = wanted.find(entry.key);
        if (found == wanted.end()) {
            in.ignore(static_cast<std::streamsize>(entry.tile_bytes()));
            took_all = false;
            continue;
        }
        NavTile tile{std::vector<BakedPolygon>(entry.polygons), std::vector<Triangle>(entry.triangles)};
        if (read_into(in, std::span(tile.polygons)) && read_into(in, std::span(tile.detail)) &&
            checksum_of(entry.key, tile) == entry.checksum) {
            found->second->tile = std::move(tile);
            wanted.erase(found);
        }
    }
    return took_all && left == 0;
}

/// The most recently used first.
std::vector<fs::path> cache_files_in(const fs::path& folder) {
    std::vector<std::pair<fs::file_time_type, fs::path>> dated;
    std::error_code error;
    for (fs::directory_iterator it(folder, error); !error && it != fs::directory_iterator(); it.increment(error))
        if (it->path().filename().string().find(cache_suffix) != std::string::npos)
            dated.emplace_back(it->last_write_time(error), it->path());
    std::ranges::sort(dated, std::greater{});
    std::vector<fs::path> files(dated.size());
    std::ranges::transform(dated, files.begin(), [](const auto& it) { return it.second; });
    return files;
}

/// Writes a temporary file and renames it, so that another server never reads a partial file.
bool replace_cache_file(const fs::path& path, std::string_view bytes) {
    std::string temporary_path = path.string() + ".XXXXXX";
    const int file = mkstemp(temporary_path.data());
    if (file < 0) return false;
    fchmod(file, S_IRUSR | S_IWUSR | S_IRGRP | S_IROTH);  // An image may be built by one user and run by another.
    const bool wrote_all = write(file, bytes.data(), bytes.size()) == static_cast<ssize_t>(bytes.size());
    const bool is_kept = close(file) == 0 && wrote_all && std::rename(temporary_path.c_str(), path.c_str()) == 0;
    if (!is_kept) unlink(temporary_path.c_str());
    return is_kept;
}

}  // namespace

BakeCache BakeCache::of_user() {
    // NOLINTBEGIN(concurrency-mt-unsafe): nothing in the program sets a variable.
    const char* chosen = std::getenv("HEARSAY_CACHE");
    const char* caches = std::getenv("XDG_CACHE_HOME");
    const char* home = std::getenv("HOME");
    // NOLINTEND(concurrency-mt-unsafe)
    if (chosen != nullptr) return BakeCache(*chosen == '\0' ? fs::path() : fs::path(chosen) / "levels");
    if (caches != nullptr && *caches == '/') return BakeCache(fs::path(caches) / "hearsay/levels");
    return BakeCache(home != nullptr && *home == '/' ? fs::path(home) / ".cache/hearsay/levels" : fs::path());
}

fs::path BakeCache::file_for(std::span<const CachedTile> tiles) const {
    Hasher hasher;
    for (const CachedTile& tile : tiles) hasher.add(tile.key);
    return folder_ / (std::to_string(hasher.value()) + std::string(cache_suffix));
}

std::string BakeCache::find(std::span<CachedTile> tiles) const {
    if (folder_.empty()) return {};
    WantedTiles wanted;
    for (CachedTile& tile : tiles) wanted.emplace(tile.key, &tile);
    const fs::path own = file_for(tiles);
    if (take_tiles(own, wanted) && wanted.empty()) {
        std::error_code read_only;
        fs::last_write_time(own, fs::file_time_type::clock::now(), read_only);
        return own;
    }
    for (const fs::path& file : cache_files_in(folder_)) take_tiles(file, wanted);
    return {};
}

std::string BakeCache::keep(std::span<const CachedTile> tiles) const {
    if (folder_.empty()) return {};
    std::string bytes;
    for (const auto& [key, tile] : tiles) {
        const CacheEntry entry{key, checksum_of(key, *tile), static_cast<uint32_t>(tile->polygons.size()),
                               static_cast<uint32_t>(tile->detail.size())};
        bytes += bytes_of(std::span(&entry, 1));
        bytes += bytes_of(std::span(tile->polygons));
        bytes += bytes_of(std::span(tile->detail));
    }
    std::error_code error;
    fs::create_directories(folder_, error);
    const fs::path own = file_for(tiles);
    if (!replace_cache_file(own, bytes)) return {};
    const std::vector<fs::path> files = cache_files_in(folder_);
    for (size_t at = max_files; at < files.size(); ++at) fs::remove(files[at], error);
    return own;
}

}  // namespace hearsay
