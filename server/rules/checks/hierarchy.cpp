#include "rules/checks/hierarchy.hpp"

#include <algorithm>

namespace hearsay::loading {
namespace {

/// A depth-first search with an explicit stack, since nothing bounds the depth yet.
class HierarchyWalk {
public:
    HierarchyWalk(const Hierarchy& hierarchy, DiagnosticSink& sink)
        : hierarchy_(hierarchy), sink_(sink), visits_(hierarchy.parts.size()) {}

    void from(size_t root) {
        if (visits_[root].state == State::unseen) enter(root);
        while (!path_.empty()) step();
    }

    std::optional<std::vector<size_t>> order() const { return is_sound_ ? std::optional(order_) : std::nullopt; }

private:
    enum class State : uint8_t { unseen, open, done };

    struct Visit {
        State state = State::unseen;
        size_t next_use = 0;
        uint64_t depth = 0, size = 0;
        bool is_excessive = false;  ///< Reported already, so those that use it are not.
    };

    void enter(size_t part) {
        visits_[part] = {
            .state = State::open, .depth = hierarchy_.parts[part].depth, .size = hierarchy_.parts[part].size};
        path_.push_back(part);
    }

    void step() {
        const Hierarchy::Part& part = hierarchy_.parts[path_.back()];
        Visit& visit = visits_[path_.back()];
        if (visit.next_use == part.uses.size()) {
            visit.state = State::done;
            order_.push_back(path_.back());
            path_.pop_back();
            return;
        }
        const Hierarchy::Use& use = part.uses[visit.next_use];
        const Visit& used = visits_[use.part];
        if (used.state == State::unseen) {
            enter(use.part);
            return;
        }
        ++visit.next_use;
        if (used.state == State::open) {
            report_cycle(use);
        } else if (visit.is_excessive || used.is_excessive) {
            visit.is_excessive = true;
        } else {
            visit.depth = std::max(visit.depth, part.depth + used.depth);
            visit.size += used.size;
            visit.is_excessive = visit.depth > hierarchy_.max_depth || visit.size > hierarchy_.largest;
            if (visit.is_excessive)
                report(use, visit.depth > hierarchy_.max_depth ? hierarchy_.too_deep : hierarchy_.too_large);
        }
    }

    void report_cycle(const Hierarchy::Use& closing) {
        constexpr ptrdiff_t max_named = 12;
        const auto first = std::ranges::find(path_, closing.part);
        std::string loop;
        for (auto part = first; part != path_.end() && part - first < max_named; ++part)
            loop.append(hierarchy_.parts[*part].name).append(" -> ");
        if (path_.end() - first > max_named) loop += "... -> ";
        loop += hierarchy_.parts[closing.part].name;
        report(closing, "these " + hierarchy_.members + " " + hierarchy_.relation + " each other in a cycle: " + loop);
    }

    void report(const Hierarchy::Use& use, const std::string& message) {
        is_sound_ = false;
        sink_.error(use.where, message);
    }

    const Hierarchy& hierarchy_;
    DiagnosticSink& sink_;
    std::vector<Visit> visits_;
    std::vector<size_t> path_, order_;
    bool is_sound_ = true;
};

}  // namespace

std::optional<std::vector<size_t>> check_hierarchy(const Hierarchy& hierarchy, DiagnosticSink& sink) {
    HierarchyWalk walk(hierarchy, sink);
    if (hierarchy.roots) {
        for (const size_t root : *hierarchy.roots) walk.from(root);
    } else {
        for (size_t part = 0; part < hierarchy.parts.size(); ++part) walk.from(part);
    }
    return walk.order();
}

}  // namespace hearsay::loading
