#include "cluster/zone_options.hpp"

#include "core/math/hasher.hpp"
#include "sim/zone_transfer_state.hpp"

namespace hearsay::cluster {

uint32_t default_zone_number(std::string_view name) {
    const size_t stem = name.find_last_not_of("0123456789") + 1;
    Hasher hasher;
    for (const char letter : name.substr(0, stem)) hasher.add(static_cast<unsigned char>(letter));
    uint64_t ordinal = 0;
    for (const char digit : name.substr(stem))
        ordinal = (ordinal * 10 + static_cast<uint64_t>(digit - '0')) % last_zone_number;
    return 1 + static_cast<uint32_t>((hasher.value() % last_zone_number + ordinal) % last_zone_number);
}

std::string without_secrets(std::string_view urls) {
    // A password may hold a comma or an @, so nothing before the last @ can be shown.
    const size_t at = urls.rfind('@');
    return std::string(at == std::string_view::npos ? urls : urls.substr(at + 1));
}

}  // namespace hearsay::cluster
