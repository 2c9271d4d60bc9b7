#pragma once

#include "core/fields/fields.hpp"
#include "core/ids.hpp"
#include "rules/names.hpp"

namespace hearsay {

/// An entity that may be known by no more than its id and kind.
struct EntityRef {
    EntityId id = invalid_entity;
    KindId kind = none<KindId>;

    friend bool operator==(EntityRef, EntityRef) = default;

    HEARSAY_FIELDS(id, kind)
};

}  // namespace hearsay
