#pragma once

#include "core/math/position.hpp"

namespace hearsay {
class Terrain;
}

namespace hearsay::store {

/// A position that was saved with no z. On tiles it has none. On a mesh it comes from store format 1, which kept the
/// height in the six lowest bits of x and of y, in eighths of a metre and modulo 512 m.
Position position_without_z(Vec2 saved, const Terrain& terrain);

}  // namespace hearsay::store
