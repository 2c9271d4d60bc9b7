#include "space/tiled/layer_names.hpp"

#include <algorithm>

#include "core/text/user_text.hpp"

namespace hearsay::tiled {

std::string name_list(const std::vector<std::string>& names) {
    std::string list;
    for (size_t i = 0; i < std::min(names.size(), max_names_listed); ++i)
        list += (i > 0 ? ", " : "") + in_quotes(names[i]);
    return names.size() > max_names_listed ? list + " and others" : list;
}

std::vector<std::string> layer_and_group_names(const Layout& layout) {
    std::vector<std::string_view> names;
    for (const Layer& layer : layout.layers())
        for (const Element* element : layer.ancestry) names.push_back(element->get("name"));
    std::ranges::sort(names);
    return {names.begin(), std::unique(names.begin(), names.end())};
}

void check_layers_exist(std::span<const std::string> names, const Layout& layout, const Location& where) {
    if (names.empty()) return;
    const std::vector<std::string> known = layer_and_group_names(layout);
    for (const std::string& name : names) {
        if (std::ranges::binary_search(known, name)) continue;
        const std::string near = suggestion(name, known);
        const std::string hint = near.empty() && !known.empty() ? "; it has " + name_list(known) : near;
        throw InputError(where, "the map has no layer named " + in_quotes(name) + hint);
    }
}

}  // namespace hearsay::tiled
