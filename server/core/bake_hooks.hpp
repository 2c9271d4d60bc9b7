#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include "core/parallel_for.hpp"

namespace hearsay {

/// How far the baking of a 3D level has come, in nav tiles of all body sizes together.
struct BakeProgress {
    size_t baked = 0, to_bake = 0;
    size_t cached = 0;  ///< Taken from the cache, and not counted in `to_bake`.
    bool is_finished = false;
    std::string cache_file;  ///< Once finished, the file that holds the result. Empty if none could be written.
};

/// What a host may give to the loader of a 3D level. Neither changes the result.
struct BakeHooks {
    ParallelFor parallel_for = serial_for;
    /// Called after each baked tile and once at the end, by one thread at a time.
    std::function<void(const BakeProgress&)> on_progress = [](const BakeProgress&) {};
};

}  // namespace hearsay
