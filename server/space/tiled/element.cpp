#include "space/tiled/element.hpp"

#include <algorithm>
#include <cmath>

#include "core/text/user_text.hpp"
#include "space/map_text.hpp"

namespace hearsay::tiled {

void Element::refuse(const std::string& message) const { throw InputError(where(), message); }

const Element* Element::child(std::string_view child_tag) const {
    const auto found = std::ranges::find(children, child_tag, &Element::tag);
    return found == children.end() ? nullptr : &*found;
}

bool Element::has(std::string_view name) const {
    return std::ranges::any_of(attributes, [&](const auto& attribute) { return attribute.first == name; });
}

std::string_view Element::get(std::string_view name) const {
    for (const auto& [key, value] : attributes)
        if (key == name) return value;
    return {};
}

double Element::number(std::string_view name, std::optional<double> fallback) const {
    if (!has(name)) {
        if (!fallback) refuse("this " + printable(tag) + " has no " + in_quotes(name));
        return *fallback;
    }
    const std::optional<double> value = number_in<double>(trimmed(get(name)));
    if (!value || std::isnan(*value)) refuse(in_quotes(name) + " must be a number, not " + in_quotes(get(name)));
    if (std::abs(*value) > max_number) refuse(in_quotes(name) + " is out of range: " + printable(get(name)));
    return *value;
}

int64_t Element::integer(std::string_view name, std::optional<int64_t> fallback) const {
    const double value = number(name, fallback);
    if (value != std::floor(value)) refuse(in_quotes(name) + " must be a whole number, not " + in_quotes(get(name)));
    return static_cast<int64_t>(value);
}

std::string_view Element::class_name() const { return trimmed(get(get("class").empty() ? "type" : "class")); }

NamedValues Element::properties() const {
    NamedValues values;
    for (const Element& property : children)
        if (property.tag == "property" && property.get("type") != "class" && property.get("type") != "list")
            values.emplace_back(property.get("name"), property.has("value") ? property.get("value") : property.text);
    return values;
}

void override_values(NamedValues& into, const NamedValues& values) {
    std::map<std::string, size_t> indexes;
    for (size_t i = 0; i < into.size(); ++i) indexes.emplace(into[i].first, i);
    for (const auto& value : values) {
        const auto [entry_at, is_new] = indexes.emplace(value.first, into.size());
        if (is_new) into.emplace_back();
        into[entry_at->second] = value;
    }
}

const Element& Documents::open(const std::string& path, std::string_view kind, const Location& asked_at) {
    const auto [entry, is_new] = roots_.try_emplace(path);
    Element& root = entry->second;
    const std::string wanted = "a Tiled " + std::string(kind);
    if (is_new) {
        const std::string text = files_.text(path, asked_at);
        SourceText source(entry->first, text, files_.limits());
        const std::string_view filled = trimmed(text);
        if (filled.empty()) source.refuse(0, "the file is empty; it should hold " + wanted);
        if (filled[0] != '<' && filled[0] != '{')
            source.refuse(filled.data() - text.data(), "this is not " + wanted + ", which is XML or a JSON object");
        root = filled[0] == '<' ? parse_xml(source) : parse_json(source);
        if (root.tag.empty() && path.ends_with(project_suffix)) root.tag = "project";
    }
    if (root.tag != kind)
        root.refuse("this is not " + wanted + (root.tag.empty() ? "" : " but a " + in_quotes(root.tag)));
    return root;
}

const Element& Documents::follow(const Element& from, std::string_view attribute, std::string_view kind) {
    std::string path(from.get(attribute));
    std::ranges::replace(path, '\\', '/');
    return open(resolve_relative_path(*from.file, path), kind, from.where());
}

int SourceText::line_at(size_t offset) {
    offset = std::min(offset, text_.size());
    const auto [low, high] = std::minmax(offset, counted_to_);
    const auto between = static_cast<int>(std::ranges::count(text_.substr(low, high - low), '\n'));
    line_ += offset > counted_to_ ? between : -between;
    counted_to_ = offset;
    return line_;
}

Element SourceText::start_element(std::string tag, size_t offset, size_t depth) {
    if (depth > limits_.nesting_depth) {
        refuse(offset, "this is nested deeper than the limit of " + std::to_string(limits_.nesting_depth) +
                           "; raise it with --max-nesting-depth");
    }
    return {.tag = std::move(tag), .file = &file_, .line = line_at(offset)};
}

void SourceText::refuse(size_t offset, const std::string& message) {
    throw InputError({file_, line_at(offset)}, message);
}

}  // namespace hearsay::tiled
