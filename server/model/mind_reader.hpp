#pragma once

#include <optional>

#include "model/percepts.hpp"
#include "rules/expression.hpp"

namespace hearsay {

/// Lets an effect or an expectation ask what an agent thinks. Asking changes nothing.
class MindReader {
public:
    virtual ~MindReader() = default;

    /// `about` stands for the question's subject. Empty when the entity has no mind.
    virtual std::optional<double> ask(Slot agent, const Node& query, Vec2 operands, EntityRef about) const = 0;
};

}  // namespace hearsay
