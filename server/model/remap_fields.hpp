#pragma once

#include <ranges>
#include <string>
#include <utility>

#include "core/fields/fields.hpp"
#include "model/state_remap.hpp"

namespace hearsay {

template <class T, class... Candidates>
concept OneOf = (std::is_same_v<T, Candidates> || ...);

template <class T>
concept RuleId = OneOf<T, KindId, StatId, ConceptId, ActionId, OptionId, TaskId, LabelId, SpawnNameId>;

/// Carries a value over by its field lists, all but its columns, which are remapped slot by slot. Returns false when
/// a rule that it requires is gone. A container drops such elements.
template <FieldTag tag = FieldTag::untagged, class T>
bool remap_fields(T& value, const StateRemap& remap);

template <FieldTag tag, class T>
bool remap_scalar(T& value, const StateRemap& remap) {
    static_assert(!OneOf<T, BehaviorId, ActivityTagId>, "StateRemap has no names for these ids");
    static_assert(!std::is_class_v<T> || OneOf<T, Position, Vec2, Vec3, std::string>,
                  "list its members with HEARSAY_FIELDS");
    if constexpr (tag == FieldTag::or_idle) {
        value = remap.action_or_idle(value);
    } else if constexpr (RuleId<T>) {
        const T old = std::exchange(value, remap(value));
        return tag != FieldTag::required || old == none<T> || value != none<T>;
    } else if constexpr (tag == FieldTag::stamp) {
        value = static_cast<uint32_t>(remap.tick(static_cast<int32_t>(value)));
    } else if constexpr (std::is_same_v<T, Tick>) {
        static_assert(tag == FieldTag::tick, "list it with as_tick or as_plain");
        value = remap.tick(value);
    } else if constexpr (std::is_same_v<T, Ticks>) {
        static_assert(tag == FieldTag::duration, "list it with as_duration or as_plain");
        value = remap.duration(value);
    } else if constexpr (std::is_same_v<T, Position>) {
        static_assert(tag == FieldTag::position, "list it with as_position or as_plain");
        value = remap.position(value);
    } else {
        static_assert(!std::is_same_v<T, Vec2>, "list it with as_plain, or make it a Position");
    }
    return true;
}

template <FieldTag tag, class Container>
void remap_elements(Container& elements, const StateRemap& remap) {
    static_assert(!requires { elements.rows; }, "a Table is indexed by rule id, so it needs a custom_remap");
    if constexpr (requires { typename Container::mapped_type; }) {
        static_assert(!RuleId<typename Container::key_type>, "a map by rule id needs a custom_remap");
        for (auto entry = elements.begin(); entry != elements.end();)
            entry = remap_fields<tag>(entry->second, remap) ? std::next(entry) : elements.erase(entry);
    } else if constexpr (requires { typename Container::key_type; }) {
        for (auto element : std::exchange(elements, {}))
            if (remap_fields<tag>(element, remap)) elements.insert(elements.end(), std::move(element));
    } else if constexpr (requires { elements.clear(); }) {
        auto kept = elements.begin();
        for (auto& element : elements)
            if (remap_fields<tag>(element, remap)) std::swap(*kept++, element);
        elements.erase(kept, elements.end());
    } else {
        for (auto& element : elements) remap_fields<tag>(element, remap);
    }
}

template <FieldTag tag, class T>
bool remap_fields(T& value, const StateRemap& remap) {
    bool is_kept = true;
    if constexpr (tag == FieldTag::plain || tag == FieldTag::custom_remap || tag == FieldTag::derived ||
                  IsColumnField<T>) {
        // Left as it is.
    } else if constexpr (IsTaggedField<T>) {
        is_kept = remap_fields<T::tag>(value.value, remap);
    } else if constexpr (HasFields<T>) {
        constexpr FieldTag inherited = tag == FieldTag::required ? tag : FieldTag::untagged;
        value.visit_fields([&](auto&&... fields) { ((is_kept &= remap_fields<inherited>(fields, remap)), ...); });
    } else if constexpr (std::ranges::range<T> && !std::is_same_v<T, std::string>) {
        remap_elements<tag>(value, remap);
    } else if constexpr (requires { value.has_value(); }) {
        if (value.has_value() && !remap_fields<tag>(*value, remap)) value.reset();
    } else if constexpr (requires { value.second; }) {
        is_kept = remap_fields<tag>(value.first, remap) && remap_fields<tag>(value.second, remap);
    } else {
        is_kept = remap_scalar<tag>(value, remap);
    }
    return is_kept;
}

}  // namespace hearsay
