#pragma once

#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "core/map_object.hpp"

namespace hearsay::loading {

/// A map's objects, for the routes that refer to them. It points into them.
struct MapObjectIndex {
    explicit MapObjectIndex(std::span<const MapObject> objects) : all(objects) {
        for (const MapObject& object : objects) {
            by_id.emplace(object.id, &object);
            if (!object.line.empty()) polylines[object.name].push_back(&object);
        }
    }

    std::span<const MapObject> all;
    std::map<int64_t, const MapObject*> by_id;
    std::map<std::string_view, std::vector<const MapObject*>> polylines;  ///< By name.
};

}  // namespace hearsay::loading
