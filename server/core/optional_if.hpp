#pragma once

#include <optional>

namespace hearsay {

/// For a message's field that may be left out.
template <class Value>
std::optional<Value> optional_if(bool is_given, Value value) {
    return is_given ? std::optional(value) : std::nullopt;
}

}  // namespace hearsay
