#pragma once

#include <map>
#include <set>

#include "rules/checks/interval.hpp"
#include "rules/rulebook.hpp"

namespace hearsay::loading {

/// Those that some kind's synthesis remembers.
std::set<ConceptId> concepts_created(const Rulebook& rules);

/// Static analysis of what could ever be true in one kind's thoughts. A "no" is certain; a "yes" is not.
class StaticAnalyzer {
public:
    StaticAnalyzer(const Kind& kind, const Rulebook& rules, const std::set<ConceptId>& created)
        : kind_(kind), rules_(rules), created_(created) {}

    bool may_hold(const Expression& condition);
    bool may_fit(LabelId label);

private:
    const Kind& kind_;
    const Rulebook& rules_;
    const std::set<ConceptId>& created_;
    std::map<LabelId, bool> fits_;
};

}  // namespace hearsay::loading
