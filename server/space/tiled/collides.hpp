#pragma once

#include <map>
#include <optional>
#include <string>

#include "space/tiled/element.hpp"
#include "space/tiled/warnings.hpp"

namespace hearsay::tiled {

/// What the name of a layer or a class says about collision.
enum class NameHint : uint8_t {
    none,
    collides,  ///< `Colliders`, `OnCollide`
    denies,    ///< `NoCollision`
    senses,    ///< `Collider triggers`
    obstacle   ///< `Wall`, which may be only decoration
};

NameHint hint_in(std::string_view name);

/// The element's own property `collides`: true when it is anything but false or 0.
std::optional<bool> own_collides(const Element& element);

/// The first of `names` that is among the properties, in any letter case, and is anything but false or 0.
const std::string* true_property(const NamedValues& properties, const std::vector<std::string>& names);

/// The name of a true property that may be meant as `collides`, such as `solid`. Empty when there is none.
std::string property_like_collides(const Element& element);

/// The defaults of the custom classes, which Tiled keeps in the project's file and not in the map.
class Classes {
public:
    /// Reads the nearest projects in the map's folder or the three above it. One that cannot be read gets a warning.
    Classes(const Element& map, Files& files, Documents& documents, Warnings& warnings);

    /// Whether a layer, tileset, tile or object is said to collide: by a property, or else by its class.
    std::optional<bool> collides(const Element& element) const;

private:
    std::optional<bool> default_of(std::string_view class_name) const;
    /// Looks in the members of properties whose type is a class.
    std::optional<bool> member_collides(const Element& owner) const;

    std::map<std::string, bool, std::less<>> defaults_;
};

}  // namespace hearsay::tiled
