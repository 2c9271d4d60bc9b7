#include "cli/output/explanation_json.hpp"

#include <charconv>
#include <cstring>
#include <nlohmann/json.hpp>

#include "hearsay/v1/calls.pb.h"

namespace hearsay::cli {
namespace {

/// The float's shortest digits: 0.1, where widening it would print 0.10000000149.
Json as_json(float value) {
    std::array<char, 32> digits{};
    const char* const end = std::to_chars(digits.begin(), digits.end(), value).ptr;
    double widened = 0;
    std::from_chars(digits.begin(), end, widened);
    return widened;
}

/// `gate` for VERDICT_GATE.
Json enum_word(const std::string& name) {
    if (name.empty() || name.ends_with("_UNSPECIFIED")) return nullptr;
    std::string word = name.substr(name.find('_') + 1);
    for (char& letter : word) letter = static_cast<char>(std::tolower(letter));
    return word;
}

template <class Message>
Json as_json(const google::protobuf::RepeatedPtrField<Message>& messages);

Json as_json(const v1::Vec3& position) {
    Json listed = Json::array({as_json(position.x()), as_json(position.y())});
    if (position.z() != 0) listed.push_back(as_json(position.z()));
    return listed;
}

Json as_json(const v1::Who& who) {
    if (who.id() == 0) return nullptr;
    Json listed{{"id", who.id()}, {"kind", who.kind()}, {"name", who.name()}};
    if (!who.truly().empty()) listed["truly"] = who.truly();
    return listed;
}

Json as_json(const v1::Telling& telling) {
    return {{"teller", as_json(telling.teller())},
            {"source", enum_word(v1::Source_Name(telling.source()))},
            {"age_s", as_json(telling.age_s())},
            {"invented", telling.invented()},
            {"misheard", telling.misheard()},
            {"said", telling.said()},
            {"trust", telling.trust()}};
}

Json as_json(const v1::Memory& memory) {
    return {{"concept", memory.concept_name()},
            {"actor", as_json(memory.actor())},
            {"target", as_json(memory.target())},
            {"place", as_json(memory.place())},
            {"strength", as_json(memory.strength())},
            {"age_s", as_json(memory.age_s())},
            {"source", enum_word(v1::Source_Name(memory.source()))},
            {"tellers", as_json(memory.tellers())},
            {"invented", memory.invented()},
            {"misheard", memory.misheard()}};
}

Json as_json(const v1::Belief& belief) {
    return {{"who", as_json(belief.who())},
            {"place", as_json(belief.place())},
            {"true_place", belief.has_true_place() ? as_json(belief.true_place()) : Json()},
            {"action", belief.action()},
            {"age_s", as_json(belief.age_s())},
            {"in_sight", belief.in_sight()},
            {"shared", belief.shared()},
            {"missing", belief.missing()},
            {"holder", as_json(belief.holder())},
            {"informant", as_json(belief.informant())},
            {"trail", as_json(belief.trail())}};
}

Json as_json(const v1::Factor& factor) {
    return {{"name", factor.name()}, {"input", as_json(factor.input())}, {"output", as_json(factor.output())}};
}

Json as_json(const v1::ScoredPoint& point) {
    return {{"place", as_json(point.place())},
            {"score", as_json(point.score())},
            {"verdict", enum_word(v1::PointVerdict_Name(point.verdict()).substr(std::strlen("POINT_")))}};
}

Json as_json(const v1::OptionScore& option) {
    return {{"name", option.name()},
            {"does", option.does()},
            {"target", as_json(option.target())},
            {"candidates", option.candidates()},
            {"weight", as_json(option.weight())},
            {"weight_rule", option.weight_rule()},
            {"score", as_json(option.score())},
            {"running", option.running()},
            {"verdict", enum_word(v1::Verdict_Name(option.verdict()))},
            {"reason", option.reason()},
            {"factors", as_json(option.factors())},
            {"points", as_json(option.points())},
            {"memories", as_json(option.memories())},
            {"beliefs", as_json(option.beliefs())}};
}

Json as_json(const v1::Level& level) {
    return {{"behavior", level.behavior()},
            {"on_stack", level.on_stack()},
            {"secondary", level.secondary()},
            {"options", as_json(level.options())}};
}

template <class Message>
Json as_json(const google::protobuf::RepeatedPtrField<Message>& messages) {
    Json list = Json::array();
    for (const Message& message : messages) list.push_back(as_json(message));
    return list;
}

}  // namespace

Json explanation_as_json(const v1::Because& because) {
    const v1::Explanation& explanation = because.explanation();
    return {{"agent", as_json(explanation.agent())},
            {"time_s", as_json(explanation.time_s())},
            {"action", explanation.action()},
            {"target", as_json(explanation.target())},
            {"ordered", explanation.ordered()},
            {"task", explanation.task()},
            {"levels", as_json(explanation.levels())},
            {"notes", std::vector<std::string>(explanation.notes().begin(), explanation.notes().end())},
            {"text", because.text()}};
}

}  // namespace hearsay::cli
