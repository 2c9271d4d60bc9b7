#pragma once

#include <cstdint>
#include <vector>

#include "core/files.hpp"
#include "core/map_source.hpp"
#include "space/mesh/level_geometry.hpp"

namespace hearsay {

/// At least two by two.
struct HeightSamples {
    size_t columns = 0, rows = 0;
    std::vector<uint16_t> samples;  ///< Row by row.
};

/// Decodes a PNG or a RAW file. Throws InputError.
HeightSamples read_height_samples(const MapPart& part, Files& files);

/// Adds two triangles for each square of samples. Throws InputError.
void read_heightmap(const MapPart& part, Files& files, const Transform& to_world, LevelGeometry& geometry);

}  // namespace hearsay
