#include "model/explanation.hpp"

#include <algorithm>

#include "core/text/diagnostic.hpp"
#include "core/text/user_text.hpp"
#include "model/format.hpp"
#include "space/terrain.hpp"

namespace hearsay::why {
namespace {

std::string how_learnt(Source source) {
    switch (source) {
        case Source::did:
            return "did it";
        case Source::felt:
            return "was its target";
        case Source::seen:
            return "saw it";
        case Source::heard:
            return "heard it";
        case Source::told:
            return "was told";
        case Source::planted:
            break;
    }
    return "had it planted";
}

std::string ago(float age_s) { return age_s == 0 ? "just now" : format_seconds(age_s) + " ago"; }

std::string memory_lines(const Memory& memory, const std::string& indent, const Terrain* terrain) {
    std::string text = indent + "remembers " + memory.concept_name + " (" + format_number(memory.strength) +
                       "): " + (memory.actor.id == invalid_entity ? "someone" : format_who(memory.actor));
    if (memory.target.id != invalid_entity && memory.target.id != memory.actor.id)
        text += " on " + format_who(memory.target);
    text += " at " + format_position(memory.position, terrain) + "\n" + indent + "  " + how_learnt(memory.source) +
            " " + ago(memory.age_s);
    Provenance untraced = memory.provenance;
    for (const Telling& step : memory.tellers) {
        text += " by " + (step.teller.id == invalid_entity ? "someone unseen" : format_who(step.teller));
        if (!step.trust.empty()) text += ", trusting it at `" + step.trust + "`";
        if (step.misheard) text += ", and misheard " + (step.said.empty() ? "it" : "it: that was " + step.said);
        text += ",\n" + indent + "  " + (step.misheard || !step.trust.empty() ? "and the teller " : "who ");
        if (step.invented) {
            text += "invented it";
        } else {
            text +=
                step.source ? how_learnt(*step.source) + " " + ago(step.age_s) : "is no longer here, or has forgotten";
        }
        untraced = {untraced.invented && !step.invented, untraced.misheard && !step.misheard};
    }
    if (untraced.misheard) text += "; it was misheard before that";
    if (untraced.invented) text += "; it began as a lie";
    return text + "\n";
}

std::string belief_line(const Belief& belief, const std::string& indent, const Terrain* terrain) {
    const std::string who = format_who(belief.who);
    const std::string location_text = format_position(belief.position, terrain);
    if (belief.missing) return indent + "found " + who + " gone from " + location_text + " " + ago(belief.age_s) + "\n";
    std::string text =
        indent + (belief.in_sight ? "sees " + who + " at " : "believes " + who + " is at ") + location_text;
    if (belief.holder.id != invalid_entity) text += ", held by " + format_who(belief.holder);
    if (belief.in_sight) return text + "\n";
    text += belief.shared ? ", from common knowledge" : ", as of " + ago(belief.age_s);
    if (belief.informant.id != invalid_entity) text += ", told by " + format_who(belief.informant);
    constexpr float stale_m = 1;
    const DistanceMetric metric = terrain == nullptr ? DistanceMetric{} : terrain->metric();
    if (!belief.true_position) {
        text += "; stale: it is gone";
    } else if (metric(*belief.true_position, belief.position) > stale_m) {
        text += "; stale: it is at " + format_position(*belief.true_position, terrain);
    }
    return text + "\n";
}

std::string points_line(const std::vector<ScoredPoint>& points, const Terrain* terrain) {
    const auto count = [&](PointVerdict verdict) {
        return std::to_string(std::ranges::count(points, verdict, &ScoredPoint::verdict));
    };
    std::string text = std::to_string(points.size()) + " points: " + count(PointVerdict::gate) + " fail the gate, " +
                       count(PointVerdict::unreachable) + " are cut off or taken";
    if (const ScoredPoint& best = points.front(); best.verdict == PointVerdict::chosen)
        text += ", and the best is " + format_position(best.position, terrain) + " with " + format_number(best.score);
    return text + "\n";
}

std::string option_lines(const OptionScore& option, size_t name_width, const std::string& indent,
                         const Terrain* terrain) {
    const bool chosen = option.verdict == Verdict::chosen;
    std::string score = option.score > 0 ? format_number(option.score) : "out";
    score.resize(std::max<size_t>(score.size(), 5), ' ');
    std::string text = indent + (chosen ? "> " : "  ") + option.name +
                       std::string(name_width - option.name.size(), ' ') + "  " + score + "  ";
    std::string does = option.does + (option.target.id == invalid_entity ? "" : " " + format_who(option.target));
    if (option.candidates > 1 && option.score > 0) does += ", best of " + std::to_string(option.candidates);
    text += chosen ? does + (option.running ? " (running: x 1.25)" : "") : option.reason;
    text += "\n";

    const std::string deeper = indent + "      ";
    if (!chosen && option.target.id != invalid_entity && !option.factors.empty())
        text += deeper + "would " + does + "\n";
    if (!option.weight_rule.empty()) {
        text += deeper + "weight " + format_number(option.weight) + ", from `" + option.weight_rule + "`\n";
    } else if (!option.factors.empty() && option.weight != 1) {
        text += deeper + "weight " + format_number(option.weight) + "\n";
    }
    for (const Factor& factor : option.factors)
        text +=
            deeper + factor.name + ": " + format_number(factor.input) + " -> " + format_number(factor.output) + "\n";
    if (!option.points.empty()) text += deeper + points_line(option.points, terrain);
    for (const Belief& belief : option.beliefs) text += belief_line(belief, deeper, terrain);
    for (const Memory& memory : option.memories) text += memory_lines(memory, deeper, terrain);
    return text;
}

std::string headline(const Explanation& explanation) {
    std::string text =
        format_who(explanation.agent) + " at " + format_number(explanation.time_s) + " s: " + explanation.action;
    if (explanation.target.id != invalid_entity) text += " " + format_who(explanation.target);
    if (explanation.ordered) text += ", by order. Its own choice would be as below";
    std::string stack;
    for (const Level& level : explanation.levels) {
        if (!level.on_stack || level.secondary) continue;
        const auto chosen = std::ranges::find(level.options, Verdict::chosen, &OptionScore::verdict);
        if (chosen != level.options.end()) stack += (stack.empty() ? "" : " > ") + level.behavior + "." + chosen->name;
    }
    text += "\nstack: " + (stack.empty() ? "empty, with nothing to do" : stack) + "\n";
    for (const std::string& note : explanation.notes) text += note + "\n";
    return explanation.task.empty() ? text : text + "task: " + explanation.task + "\n";
}

}  // namespace

std::string describe(const Explanation& explanation) {
    std::string text = headline(explanation);
    const char* const secondary = explanation.ordered ? " (secondary, which goes on during the order)" : " (secondary)";
    for (const Level& level : explanation.levels) {
        text += "\n" + level.behavior + (level.secondary ? secondary : "") +
                (level.on_stack ? "" : " (had nothing to do)") + "\n";
        size_t name_width = 0;
        for (const OptionScore& option : level.options) name_width = std::max(name_width, option.name.size());
        for (const OptionScore& option : level.options)
            text += option_lines(option, name_width, "  ", explanation.terrain.get());
    }
    return text;
}

std::string describe_not(const Explanation& explanation, const std::string& option) {
    std::string scored;
    std::string unreached;
    std::vector<std::string> names;
    for (const Level& level : explanation.levels) {
        for (const OptionScore& it : level.options) {
            const std::string path = level.behavior + "." + it.name;
            const bool chosen = it.verdict == Verdict::chosen;
            if (it.name == option || path == option)
                scored += path + (chosen ? " was not kept out: it was chosen" : " was kept out: " + it.reason) + "\n" +
                          option_lines(it, it.name.size(), "  ", explanation.terrain.get());
            if (!chosen && std::ranges::find(it.below, option) != it.below.end())
                unreached += option + " was never scored, since it lies under " + path +
                             ", which was kept out: " + it.reason + "\n" +
                             option_lines(it, it.name.size(), "  ", explanation.terrain.get());
            names.push_back(it.name);
            names.insert(names.end(), it.below.begin(), it.below.end());
        }
    }
    if (scored.empty() && unreached.empty())
        throw InputError({}, format_who(explanation.agent) + " has no option named '" + printable(option) + "'" +
                                 suggestion(option, names));
    return headline(explanation) + "\n" + (scored.empty() ? unreached : scored);
}

}  // namespace hearsay::why
