#pragma once

#include <cstdint>
#include <vector>

#include "space/tiled/element.hpp"

namespace hearsay::tiled {

/// A global tile id without the bits that flip or turn the tile.
constexpr uint32_t unflipped(uint32_t gid) { return gid & 0x0fffffffU; }

/// The `count` global tile ids of a layer, or of one of its chunks. Never unpacks more than that. Throws InputError.
std::vector<uint32_t> read_tile_ids(const Element& layer, const Element& chunk, size_t count);

}  // namespace hearsay::tiled
