#include "mind/scoring/term_batch.hpp"

#include <algorithm>
#include <tuple>

#include "rules/functions/descriptor.hpp"

namespace hearsay {
namespace {

bool can_batch(const Term& term) {
    return term.shape < Term::Shape::other && !term.is_cached && is_query(term.root.op) &&
           term.root.operand_count == 0 && !functions::is_costly(term.root);
}

/// The index of the first pass of the term's shape that has the lane free. It may be one past the last.
size_t pass_for(const Term& term, size_t lane, const std::vector<TermBatch::Pass>& passes) {
    const auto found = std::ranges::find_if(passes, [&](const TermBatch::Pass& pass) {
        return pass.shape == term.shape && pass.power == term.power && pass.used[lane] == 0;
    });
    return static_cast<size_t>(found - passes.begin());
}

void set_lane(TermBatch::Pass& pass, size_t lane, const Term& term) {
    pass.from[lane] = term.from;
    pass.scale[lane] = term.scale;
    pass.lift[lane] = term.lift;
    pass.lift_and_one[lane] = term.lift_and_one;
    pass.slope[lane] = term.slope;
    pass.shift_x[lane] = term.shift_x;
    pass.shift_y[lane] = term.shift_y;
    pass.used[lane] = 1;
    pass.power = term.power;
    pass.shape = term.shape;
}

}  // namespace

TermBatch::TermBatch(std::span<CompiledOption> options) {
    for (size_t lane = 0; lane < std::min(options.size(), width); ++lane) {
        CompiledOption& compiled = options[lane];
        weights[lane] = compiled.weight;
        if (!compiled.option->weight_rule.empty()) continue;

        // A product is taken in the order of the passes, whether here or one term at a time.
        std::vector<std::pair<size_t, Term>> ordered;
        for (const Term& term : compiled.terms) {
            const size_t pass = can_batch(term) ? pass_for(term, lane, passes) : max_passes;
            ordered.emplace_back(pass, term);
            if (pass == max_passes) continue;
            if (pass == passes.size()) passes.emplace_back();
            set_lane(passes[pass], lane, term);
            const auto at = static_cast<uint16_t>(pass * width + lane);
            if (term.root.op == Op::stat && term.root.subject.who == Subject::Who::me) {
                own_stats.push_back({at, term.root.name});
            } else if (term.root.op == Op::random) {
                draws.push_back({at, random_key_of(compiled.id, term.root.name)});
            } else {
                queries.push_back({term.root, at, compiled.id});
            }
        }
        std::ranges::stable_sort(ordered, {}, [](const auto& it) { return it.first; });
        compiled.terms.clear();
        for (const auto& [pass, term] : ordered)
            (pass < max_passes ? compiled.batched_terms : compiled.terms).push_back(term);
        compiled.is_batched = !compiled.batched_terms.empty();
    }
    const auto call_of = [](const Query& query) {
        const Node& node = query.node;
        return std::tuple{node.op, node.name, node.position_type, node.subject.who, node.subject.owned};
    };
    std::ranges::stable_sort(queries, {}, call_of);
    for (size_t at = 1; at < queries.size(); ++at)
        queries[at].repeats = call_of(queries[at]) == call_of(queries[at - 1]);
}

}  // namespace hearsay
