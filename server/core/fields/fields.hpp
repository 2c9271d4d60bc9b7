// Each struct of the simulation's state lists its members once, with HEARSAY_FIELDS. Hashing, remapping and the upkeep
// of per-entity columns are visitors of those lists. docs/development.md says how to add a field.
#pragma once

#include <boost/preprocessor/repetition/enum_params.hpp>
#include <boost/preprocessor/variadic/size.hpp>
#include <cstdint>
#include <span>
#include <type_traits>

/// Lists every data member of the enclosing struct, each bare or in one of the `field_tags`. The structured binding
/// fails to compile when the struct has more members than the list.
#define HEARSAY_FIELDS(...)                                                                                        \
    template <class Visit>                                                                                         \
    void visit_fields(Visit&& visit) {                                                                             \
        using namespace field_tags;                                                                                \
        visit(__VA_ARGS__);                                                                                        \
    }                                                                                                              \
    template <class Visit>                                                                                         \
    void visit_fields(Visit&& visit) const {                                                                       \
        using namespace field_tags;                                                                                \
        [[maybe_unused]] const auto& [BOOST_PP_ENUM_PARAMS(BOOST_PP_VARIADIC_SIZE(__VA_ARGS__), listed_)] = *this; \
        visit(__VA_ARGS__);                                                                                        \
    }

namespace hearsay {

template <class T>
concept HasFields = requires(const T& value) { value.visit_fields(0); };

/// What a field's type does not say. Rule ids and entity ids have types of their own, and need no tag.
enum class FieldTag : uint8_t {
    untagged,
    tick,
    stamp,
    duration,
    position,
    plain,
    required,
    or_idle,
    custom_remap,
    sparse,
    pending,
    derived,
};

template <FieldTag field_tag, class T>
struct TaggedField {
    static constexpr FieldTag tag = field_tag;
    T& value;
};

enum class ColumnKind : uint8_t { carried, local, stats };

/// A vector that is indexed by slot.
template <ColumnKind column_kind, FieldTag field_tag, class Vector>
struct ColumnField {
    static constexpr ColumnKind kind = column_kind;
    static constexpr FieldTag tag = field_tag;
    Vector& values;

    static size_t width(size_t stat_count) { return kind == ColumnKind::stats ? stat_count : 1; }

    /// One slot's values.
    auto row(size_t slot, size_t stat_count) const {
        return std::span(values.data() + slot * width(stat_count), width(stat_count));
    }
};

template <class T>
concept IsTaggedField = requires(T field) {
    T::tag;
    field.value;
};

template <class T>
concept IsColumnField = requires(T field) {
    T::tag;
    field.values;
};

/// A tag on a container holds for its elements.
namespace field_tags {

template <FieldTag tag>
struct AddTag {
    template <class T>
    TaggedField<tag, T> operator()(T& value) const {
        return {value};
    }
};

template <ColumnKind kind>
struct MakeColumn {
    template <class Vector>
    ColumnField<kind, FieldTag::untagged, Vector> operator()(Vector& values) const {
        return {values};
    }
    template <FieldTag tag, class Vector>
    ColumnField<kind, tag, Vector> operator()(TaggedField<tag, Vector> field) const {
        return {field.value};
    }
};

// A Tick, Ticks, Position or Vec2 needs one of these five, or its remap fails to compile.
inline constexpr AddTag<FieldTag::tick> as_tick;
inline constexpr AddTag<FieldTag::stamp> as_stamp;  ///< The low 32 bits of a tick.
inline constexpr AddTag<FieldTag::duration> as_duration;
inline constexpr AddTag<FieldTag::position> as_position;
inline constexpr AddTag<FieldTag::plain> as_plain;  ///< The same in any world, such as a direction or a count.

// A rule id that the new rules lack becomes `none`, unless it has one of these two.
inline constexpr AddTag<FieldTag::required> as_required;  ///< The element that holds it is dropped from its container.
inline constexpr AddTag<FieldTag::or_idle> or_idle;

inline constexpr AddTag<FieldTag::custom_remap> custom_remap;  ///< Its migration is written by hand.
inline constexpr AddTag<FieldTag::sparse> as_sparse;           ///< A vector whose default elements count as absent.
inline constexpr AddTag<FieldTag::pending> as_pending;  ///< Lasts only within a tick, so it is not saved or hashed.
inline constexpr AddTag<FieldTag::derived> as_derived;  ///< Follows from the rest. Not saved, hashed or remapped.

inline constexpr MakeColumn<ColumnKind::carried> carried_column;  ///< Goes with its entity to another zone.
inline constexpr MakeColumn<ColumnKind::local> local_column;      ///< Starts afresh in another zone.
inline constexpr MakeColumn<ColumnKind::stats>
    stat_column;  ///< A value for each stat. Its migration is written by hand.

}  // namespace field_tags
}  // namespace hearsay
