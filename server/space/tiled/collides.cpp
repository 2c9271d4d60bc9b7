#include "space/tiled/collides.hpp"

#include <algorithm>

#include "space/map_text.hpp"

namespace hearsay::tiled {
namespace {

/// "OnCollide_2" has "on" and "collide".
std::vector<std::string> words_in_name(std::string_view name) {
    std::vector<std::string> words;
    bool after_letter = false;
    bool after_small = false;
    for (const char letter : name) {
        const bool is_small = letter >= 'a' && letter <= 'z';
        const bool is_capital = letter >= 'A' && letter <= 'Z';
        if ((is_small || is_capital) && (!after_letter || (is_capital && after_small))) words.emplace_back();
        if (is_small || is_capital) words.back() += static_cast<char>(letter | ' ');
        after_letter = is_small || is_capital;
        after_small = is_small;
    }
    return words;
}

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

bool is_collides_key(std::string_view name) { return lower_case(trimmed(name)) == "collides"; }
bool is_true_value(std::string_view value) { return !is_one_of(lower_case(trimmed(value)), {"false", "0"}); }

std::optional<bool> collides_in(const NamedValues& values) {
    std::optional<bool> said;
    for (const auto& [name, value] : values)
        if (is_collides_key(name)) said = is_true_value(value);
    return said;
}

std::vector<std::string> nearest_projects(const std::string& map, const Files& files) {
    for (const char* folder : {".", "..", "../..", "../../.."})
        if (auto found = files.list(resolve_relative_path(map, folder), project_suffix); !found.empty()) return found;
    return {};
}

}  // namespace

NameHint hint_in(std::string_view name) {
    const std::vector<std::string> words = words_in_name(name);
    const auto has_any = [&](std::initializer_list<std::string_view> wanted) {
        return std::ranges::find_first_of(words, wanted) != words.end();
    };
    for (size_t at = 0; at < words.size(); ++at) {
        const size_t stem = std::min(words[at].find("collid"), words[at].find("collis"));
        if (stem == std::string::npos) continue;
        const std::string before = stem == 0 && at > 0 ? words[at - 1] : words[at].substr(0, stem);
        if (is_one_of(before, {"no", "non", "not", "un", "without", "ignore"})) return NameHint::denies;
        return has_any({"trigger", "triggers", "sensor", "sensors", "event", "events"}) ? NameHint::senses
                                                                                        : NameHint::collides;
    }
    const bool is_obstacle = words.size() == 1 && has_any({"wall", "walls", "solid", "obstacle", "obstacles"});
    return is_obstacle ? NameHint::obstacle : NameHint::none;
}

std::optional<bool> own_collides(const Element& element) { return collides_in(element.properties()); }

const std::string* true_property(const NamedValues& properties, const std::vector<std::string>& names) {
    for (const std::string& wanted : names)
        for (const auto& [name, value] : properties)
            if (lower_case(trimmed(name)) == lower_case(wanted) && is_true_value(value)) return &wanted;
    return nullptr;
}

std::string property_like_collides(const Element& element) {
    for (const auto& [name, value] : element.properties())
        if (value == "true" && (hint_in(name) == NameHint::collides || hint_in(name) == NameHint::obstacle))
            return name;
    return {};
}

Classes::Classes(const Element& map, Files& files, Documents& documents, Warnings& warnings) {
    for (const std::string& path : nearest_projects(*map.file, files)) {
        try {
            for (const Element& type : documents.open(path, "project", map.where()).children)
                for (const Element& member : type.children)
                    if (member.tag == "member" && is_collides_key(member.get("name")))
                        defaults_.emplace(type.get("name"), is_true_value(member.get("value")));
        } catch (const InputError& error) {
            const Diagnostic& fault = error.diagnostics().front();
            warnings.add(fault.where, fault.message + "; the project's classes are not read");
        }
    }
}

std::optional<bool> Classes::collides(const Element& element) const {
    for (const std::optional<bool> said :
         {own_collides(element), member_collides(element), default_of(element.class_name())})
        if (said.has_value()) return said;
    return hint_in(element.class_name()) == NameHint::collides ? std::optional(true) : std::nullopt;
}

std::optional<bool> Classes::default_of(std::string_view class_name) const {
    const auto found = defaults_.find(class_name);
    return found == defaults_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<bool> Classes::member_collides(const Element& owner) const {
    for (const Element& property : owner.children) {
        if (property.tag != "property" || property.get("type") != "class") continue;
        // XML has the members as properties, and JSON as the keys of `value`.
        const Element* value = property.child("value");
        for (const std::optional<bool> said :
             {value != nullptr ? collides_in(value->attributes) : own_collides(property),
              default_of(property.get("propertytype"))})
            if (said.has_value()) return said;
    }
    return std::nullopt;
}

}  // namespace hearsay::tiled
