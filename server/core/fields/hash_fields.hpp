#pragma once

#include <ranges>
#include <string>

#include "core/fields/fields.hpp"
#include "core/math/hasher.hpp"

namespace hearsay {

/// Eight at a time, since a zone's outbox may hold megabytes.
inline void hash_bytes(Hasher& hasher, const std::string& bytes) {
    hasher.add(bytes.size());
    for (size_t at = 0; at < bytes.size(); at += sizeof(uint64_t)) {
        uint64_t word = 0;
        bytes.copy(reinterpret_cast<char*>(&word), sizeof(word), at);
        hasher.add(word);
    }
}

/// Hashes a value by its field lists, all but its columns, which are hashed slot by slot. A type whose layout may
/// differ between equal states has a `hash_into` of its own.
template <FieldTag tag = FieldTag::untagged, class T>
void hash_fields(Hasher& hasher, const T& value) {
    if constexpr (tag == FieldTag::derived || tag == FieldTag::pending || IsColumnField<T>) {
        return;
    } else if constexpr (IsTaggedField<T>) {
        hash_fields<T::tag>(hasher, value.value);
    } else if constexpr (tag == FieldTag::sparse) {
        for (size_t index = 0; index < value.size(); ++index)
            if (value[index] != typename T::value_type{}) hash_fields(hasher, std::pair{index, value[index]});
    } else if constexpr (requires { value.hash_into(hasher); }) {
        value.hash_into(hasher);
    } else if constexpr (HasFields<T>) {
        value.visit_fields([&](const auto&... fields) { (hash_fields(hasher, fields), ...); });
    } else if constexpr (std::is_same_v<T, std::string>) {
        hash_bytes(hasher, value);
    } else if constexpr (std::ranges::range<const T>) {
        hasher.add(value.size());
        for (const auto& element : value) hash_fields(hasher, element);
    } else if constexpr (requires { value.has_value(); }) {
        hasher.add(value.has_value());
        if (value.has_value()) hash_fields(hasher, *value);
    } else if constexpr (requires { value.second; }) {
        hash_fields(hasher, value.first);
        hash_fields(hasher, value.second);
    } else {
        hasher.add(value);
    }
}

}  // namespace hearsay
