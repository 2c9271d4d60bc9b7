#include "scenario/emitted.hpp"

#include <optional>
#include <string_view>

#include "rules/functions/dispatch.hpp"

namespace hearsay {
namespace {

/// What a descriptor's `on_history` is given.
struct HistoryCall {
    const Node& node;
    const EmissionCounts& emitted;
    const Expression& expression;
    std::optional<EntityId> entity;

    std::string_view event() const { return event_name(expression, node); }
};

}  // namespace

double EmittedEvalContext::answer(const Node& query, Vec3 operands) {
    if (functions::info_of(query.op).context != functions::Context::history) return present_.answer(query, operands);
    const auto on_history = []<class Descriptor>(Descriptor /*function*/, const HistoryCall& call) -> double {
        if constexpr (Descriptor::info.context == functions::Context::history)
            return Descriptor::on_history(call);
        else
            functions::fail_out_of_context(call.node);
    };
    HistoryCall history{query, emitted_, expression_, std::nullopt};
    if (query.subject.who != Subject::Who::absent) history.entity = entity(query.subject);
    return functions::visit_query(history, on_history);
}

}  // namespace hearsay
