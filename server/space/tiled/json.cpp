#include <nlohmann/json.hpp>
#include <sstream>

#include "core/text/user_text.hpp"
#include "space/tiled/element.hpp"

namespace hearsay::tiled {
namespace {

/// The XML's name for an object that JSON keeps in the array `key`.
std::string tag_in_array(const std::string& key, const Element& element) {
    if (key == "layers") return element.get("type") == "tilelayer" ? "layer" : std::string(element.get("type"));
    if (key == "properties") return "property";
    return key.ends_with('s') ? key.substr(0, key.size() - 1) : key;
}

/// Before Tiled 1.2, properties were the keys of one object.
void add_old_properties(Element& owner, const Element& properties) {
    for (const auto& [name, value] : properties.attributes)
        owner.children.push_back({"property", {{"name", name}, {"value", value}}, {}, {}, owner.file, properties.line});
}

void add_array(Element& parent, Element array) {
    if (array.tag == "data") {
        parent.text = std::move(array.text);
    } else if (array.tag == "polygon" || array.tag == "polyline") {
        std::string points;
        for (const Element& point : array.children)
            points.append(point.get("x")).append(",").append(point.get("y")) += ' ';
        array.children.clear();
        array.attributes = {{"points", std::move(points)}};
        parent.children.push_back(std::move(array));
    } else {
        for (Element& item : array.children) {
            item.tag = tag_in_array(array.tag, item);
            if (item.tag.empty() && array.tag == "layers") item.refuse("this layer has no 'type'");
            parent.children.push_back(std::move(item));
        }
    }
}

void add_object(Element& parent, Element object) {
    if (object.tag == "properties") {
        add_old_properties(parent, object);
    } else if (object.tag == "tileproperties") {
        for (const Element& properties : object.children) {
            parent.children.push_back({"tile", {{"id", properties.tag}}, {}, {}, parent.file, properties.line});
            add_old_properties(parent.children.back(), properties);
        }
    } else if (object.tag == "tiles") {
        // Before Tiled 1.2, these too were keyed by id.
        for (const Element& tile : object.children)
            if (const Element* shapes = tile.child("objectgroup"))
                parent.children.push_back({"tile", {{"id", tile.tag}}, {*shapes}, {}, parent.file, tile.line});
    } else {
        parent.children.push_back(std::move(object));
    }
}

/// A SAX handler that builds elements, because a parsed nlohmann::json has no line numbers.
class JsonEvents {
public:
    explicit JsonEvents(SourceText& source) : source_(source), stream_(std::string(source.text())) {}

    Element parse() {
        nlohmann::json::sax_parse(stream_, this);
        root_.tag = root_.get("type");
        // Older versions wrote no type.
        if (root_.tag.empty() && root_.has("tilewidth")) root_.tag = root_.has("orientation") ? "map" : "tileset";
        return std::move(root_);
    }

    bool null() { return !open_.back().is_array || scalar("null"); }
    bool boolean(bool value) { return scalar(value ? "true" : "false"); }
    bool number_integer(int64_t value) { return scalar(std::to_string(value)); }
    bool number_unsigned(uint64_t value) { return scalar(std::to_string(value)); }
    bool number_float(double /*value*/, const std::string& written) { return scalar(written); }
    bool string(const std::string& value) { return scalar(value); }
    static bool binary(const nlohmann::json::binary_t& /*value*/) { return false; }
    bool start_object(size_t /*size*/) { return start(false); }
    bool start_array(size_t /*size*/) { return start(true); }
    bool end_object() { return end(); }
    bool end_array() { return end(); }

    bool key(const std::string& name) {
        key_ = name;
        return true;
    }

    bool parse_error(size_t position, const std::string& /*token*/, const std::exception& error) {
        const std::string_view what = error.what();
        const size_t cause = what.find(" - ");
        const std::string_view reason = what.substr(cause == std::string_view::npos ? what.find(' ') + 1 : cause + 3);
        source_.refuse(position - 1, "this is not well-formed JSON: " + printable(reason));
    }

private:
    struct Open {
        Element element;
        bool is_array;
    };

    bool start(bool is_array) {
        const bool is_named = !open_.empty() && !open_.back().is_array;
        const std::streamoff offset = stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
        open_.push_back({source_.start_element(is_named ? key_ : "", offset, open_.size() + 1), is_array});
        return true;
    }

    bool end() {
        Open closed = std::move(open_.back());
        open_.pop_back();
        if (open_.empty())
            root_ = std::move(closed.element);
        else
            (closed.is_array ? add_array : add_object)(open_.back().element, std::move(closed.element));
        return true;
    }

    bool scalar(const std::string& value) {
        Element& element = open_.back().element;
        if (open_.back().is_array)
            element.text.append(value).push_back(',');
        else if (key_ == "data")
            element.text = value;
        else if ((key_ == "ellipse" || key_ == "point" || key_ == "capsule") && value == "true")
            element.children.push_back({.tag = key_, .file = element.file, .line = element.line});
        else
            element.attributes.emplace_back(key_, value);
        return true;
    }

    SourceText& source_;
    std::istringstream stream_;
    std::vector<Open> open_;
    std::string key_;
    Element root_;
};

}  // namespace

Element parse_json(SourceText& source) { return JsonEvents(source).parse(); }

}  // namespace hearsay::tiled
