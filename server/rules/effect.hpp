#pragma once

#include <string>
#include <vector>

#include "rules/expression.hpp"

namespace hearsay {

struct Effect {
    enum class Type : uint8_t { set, add, subtract, remove, spawn, teleport, announce, reveal };

    Type type = Type::set;
    Subject subject;
    Subject agent;  ///< Who a `reveal` tells.
    StatId stat{};
    KindId kind{};
    Expression value;  ///< The right-hand side, or a teleport's x.
    Expression y;
    std::string text;
};

using Effects = std::vector<Effect>;

}  // namespace hearsay
