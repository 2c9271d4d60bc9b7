#include "space/mesh/bake_cache.hpp"

#include <recastnavigation/DetourNavMesh.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <fstream>

#include "core/math/hasher.hpp"

namespace hearsay {
namespace {

namespace fs = std::filesystem;

/// Raise it when baking changes.
constexpr int baking_version = 2;
constexpr std::string_view cache_suffix = ".navmesh";

// File format: each nav tile preceded by its size, then a checksum of the key and all earlier bytes.

void append_word(std::string& bytes, uint64_t word) {
    bytes.append(std::bit_cast<std::array<char, sizeof word>>(word).data(), sizeof word);
}

/// What is missing counts as zeros.
uint64_t take_word(std::string_view& bytes) {
    uint64_t word = 0;
    const size_t size = std::min(bytes.size(), sizeof word);
    std::memcpy(&word, bytes.data(), size);
    bytes.remove_prefix(size);
    return word;
}

uint64_t checksum_of(uint64_t key, std::string_view bytes) {
    Hasher hasher;
    hasher.add(key, bytes.size());
    while (!bytes.empty()) hasher.add(take_word(bytes));
    return hasher.value();
}

void drop_least_used(const fs::path& folder) {
    std::vector<std::pair<fs::file_time_type, fs::path>> files;
    std::error_code error;
    for (fs::directory_iterator it(folder, error); !error && it != fs::directory_iterator(); it.increment(error))
        if (it->path().filename().string().find(cache_suffix) != std::string::npos)
            files.emplace_back(it->last_write_time(error), it->path());
    std::ranges::sort(files, std::greater{});
    for (size_t at = BakeCache::max_files; at < files.size(); ++at) fs::remove(files[at].second, error);
}

}  // namespace

uint64_t baking_key(std::span<const Triangle> triangles, const MeshSettings& settings) {
    Hasher hasher;
    hasher.add(baking_version, DT_NAVMESH_VERSION, sizeof(dtPolyRef), settings.radius_m, settings.height_m,
               settings.climb_m, settings.slope_degrees, settings.cell_m);
    for (const auto& [a, b, c] : triangles) hasher.add(a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z);
    return hasher.value();
}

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

fs::path BakeCache::file_for(uint64_t key) const { return folder_ / (std::to_string(key) + std::string(cache_suffix)); }

std::optional<NavTileData> BakeCache::find(uint64_t key) const {
    constexpr uintmax_t largest = uintmax_t{1} << 30U;
    if (folder_.empty()) return std::nullopt;
    std::error_code error;
    const uintmax_t size = fs::file_size(file_for(key), error);  // Fails for all but a regular file.
    if (error || size < sizeof(uint64_t) || size > largest) return std::nullopt;
    std::string bytes(size, '\0');
    if (!std::ifstream(file_for(key), std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size)))
        return std::nullopt;
    std::string_view rest = std::string_view(bytes).substr(0, size - sizeof(uint64_t));
    if (std::string_view seal = std::string_view(bytes).substr(rest.size()); take_word(seal) != checksum_of(key, rest))
        return std::nullopt;
    NavTileData blocks;
    while (!rest.empty()) {
        const uint64_t length = take_word(rest);
        if (length > rest.size()) return std::nullopt;
        blocks.emplace_back(rest.substr(0, length));
        rest.remove_prefix(length);
    }
    fs::last_write_time(file_for(key), fs::file_time_type::clock::now(), error);
    return blocks;
}

void BakeCache::keep(uint64_t key, const NavTileData& blocks) const {
    if (folder_.empty()) return;
    std::string bytes;
    for (const std::string& block : blocks) {
        append_word(bytes, block.size());
        bytes += block;
    }
    append_word(bytes, checksum_of(key, bytes));

    std::error_code error;
    fs::create_directories(folder_, error);
    // Write a temporary file and rename it, so that another server never reads a partial file.
    std::string temporary_path = file_for(key).string() + ".XXXXXX";
    const int file = mkstemp(temporary_path.data());
    if (file < 0) return;
    const bool wrote_all = write(file, bytes.data(), bytes.size()) == static_cast<ssize_t>(bytes.size());
    if (close(file) == 0 && wrote_all) fs::rename(temporary_path, file_for(key), error);
    fs::remove(temporary_path, error);
    drop_least_used(folder_);
}

}  // namespace hearsay
