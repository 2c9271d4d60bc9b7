#include <pugixml.hpp>

#include "space/map_text.hpp"
#include "space/tiled/element.hpp"

namespace hearsay::tiled {
namespace {

void copy_xml_into(Element& element, const pugi::xml_node& node, SourceText& source, size_t depth) {
    const std::string_view name = node.name();
    for (const pugi::xml_attribute& attribute : node.attributes())
        element.attributes.emplace_back(attribute.name(), attribute.value());
    for (const pugi::xml_node& child : node.children()) {
        const auto offset = static_cast<size_t>(child.offset_debug());
        const std::string_view tag = child.name();
        if (child.type() != pugi::node_element) {
            if (element.text.empty()) element.text_line = source.line_at(offset);
            element.text += child.value();
        } else if (tag == "tile" && (name == "data" || name == "chunk")) {
            element.text.append(child.attribute("gid").as_string("0")).push_back(',');
        } else {
            Element inner = source.start_element(std::string(tag), offset, depth + 1);
            const bool is_wrapper = tag == "properties" || tag == "data";
            copy_xml_into(is_wrapper ? element : inner, child, source, depth + 1);
            if (!is_wrapper) element.children.push_back(std::move(inner));
        }
    }
}

}  // namespace

Element parse_xml(SourceText& source) {
    pugi::xml_document document;
    const pugi::xml_parse_result result =
        document.load_buffer(source.text().data(), source.text().size(), pugi::parse_default, pugi::encoding_utf8);
    if (!result) source.refuse(result.offset, "this is not well-formed XML: " + lower_case(result.description()));
    const pugi::xml_node node = document.document_element();
    Element root = source.start_element(node.name(), node.offset_debug(), 1);
    copy_xml_into(root, node, source, 1);
    return root;
}

}  // namespace hearsay::tiled
