#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace hearsay {

/// A hash of each definition (`kind wolf`) and setting (`players`) as written, whatever its layout, comments or file.
using Digests = std::map<std::string, uint64_t>;

/// `added kind wolf`, `changed players`, `removed stat life`.
std::vector<std::string> list_edits(const Digests& before, const Digests& after);

struct MapObject;
struct Rulebook;

namespace loading {
class WorldFiles;
Digests digest_world(const WorldFiles& world);

/// Routes may be drawn in the map, where no other digest would notice an edit.
void digest_routes(const Rulebook& rules, Digests& digests);

/// Digests of the script and the map's objects, which affect only future events and spawns.
Digests digest_future(const WorldFiles& world, std::span<const MapObject> objects);
}  // namespace loading

}  // namespace hearsay
