#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace hearsay {

/// A hash of each definition (`kind wolf`) and setting (`players`) as written, whatever its layout, comments or file.
using Digests = std::map<std::string, uint64_t>;

/// `added kind wolf`, `changed players`, `removed stat life`.
std::vector<std::string> list_edits(const Digests& before, const Digests& after);

namespace loading {
class WorldFiles;
Digests digest_world(const WorldFiles& world);
}  // namespace loading

}  // namespace hearsay
