#include "fuzz/targets.hpp"

#include <stdexcept>

namespace hearsay::fuzz {

Bundle::Bundle(std::string_view input) {
    while (input.starts_with('\f')) {
        const size_t name_end = input.find('\n');
        if (name_end == std::string_view::npos) return;
        const size_t end = std::min(input.find("\n\f", name_end), input.size() - 1) + 1;
        const std::string name(input.substr(1, name_end - 1));
        if (contents.empty()) first = name;
        contents.emplace(name, input.substr(name_end + 1, end - name_end - 1));
        input.remove_prefix(end);
    }
}

const WorldAsset& yard() {
    static const WorldAsset asset = [] {
        Files files(small_limits);
        return load_asset(HEARSAY_FUZZ_FOLDER "/yard.yaml", files);
    }();
    return asset;
}

void check_bodies(const Simulation& simulation) {
    for (const Body& body : simulation.scene().bodies)
        if (body.id != invalid_entity && !(is_finite(body.position) && is_finite(body.velocity)))
            throw std::logic_error("entity " + std::to_string(raw(body.id)) + " has no finite place or velocity");
}

}  // namespace hearsay::fuzz
