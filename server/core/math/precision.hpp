#pragma once

#include <limits>

// True stats are doubles. Beliefs, and the `value` fields of messages, are floats.
namespace hearsay {

/// 2^53. A double holds every whole number up to this.
constexpr double largest_exact_whole = 9'007'199'254'740'992;

/// No stat goes beyond this, so that it is finite as a float too.
constexpr double largest_stat = std::numeric_limits<float>::max();

/// The number that a float was most likely written as: 0.1, and not 0.10000000149. It rounds back to the same float.
double widened(float value);

/// For a message that has a float `value` and a double `exact_value`.
template <class Message>
void write_exact_value(double value, Message& out) {
    out.set_value(static_cast<float>(value));
    out.set_exact_value(value);
}

template <class Message>
double read_exact_value(const Message& from) {
    return from.has_exact_value() ? from.exact_value() : widened(from.value());
}

}  // namespace hearsay
