#include "rules/yaml/tree_builder.hpp"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <sstream>
#include <utility>

#include "rules/yaml/syntax_hints.hpp"

namespace hearsay::loading {
namespace {

/// yaml-cpp gives up a little beyond this, whatever our own limit is.
constexpr uint64_t parser_depth = 400;

InputError nested_too_deeply(const SourceFile& file, size_t offset, const Limits& limits) {
    return {file.locate(offset, offset + 1),
            limits.nesting_depth < parser_depth
                ? "the nesting here is " + over_limit(limits.nesting_depth, "--max-nesting-depth")
                : "the nesting here is deeper than the " + std::to_string(parser_depth) + " levels that can be read"};
}

/// yaml-cpp buffers a whole bracketed value before it emits any event, so extreme nesting must be caught first.
void refuse_bracket_flood(const SourceFile& file, const Limits& limits) {
    constexpr size_t flood = 20'000;
    const std::string_view text = file.text();
    size_t depth = 0;
    for (size_t at = 0; at < text.size(); ++at) {
        if ((text[at] == '[' || text[at] == '{') && ++depth > flood) throw nested_too_deeply(file, at, limits);
        if ((text[at] == ']' || text[at] == '}') && depth > 0) --depth;
    }
}

/// Builds the tree from yaml-cpp's events, since its own tree hides duplicate keys and the size of aliases.
class TreeBuilder final : public YAML::EventHandler {
public:
    TreeBuilder(const SourceFile& file, std::deque<YamlNode>& nodes, const Limits& limits, DiagnosticSink& sink)
        : file_(file), nodes_(nodes), limits_(limits), sink_(sink) {}

    /// Null when what was built would only cause misleading errors.
    const YamlNode* root() {
        if (misread_) return nullptr;
        return root_ != nullptr ? root_ : &add(YamlNode::Type::nothing, 0);
    }

    void OnDocumentStart(const YAML::Mark& mark) override {
        if (root_ != nullptr) fail(offset_of(mark), "a file holds one YAML document, and that one ended before here");
    }
    void OnDocumentEnd() override {}

    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        // The mark is that of whatever comes next, perhaps lines later.
        const size_t before = file_.text().substr(0, offset_of(mark)).find_last_not_of(" \t\n");
        const YamlNode* key = open_.empty() ? nullptr : open_.back().key;
        const size_t offset = key != nullptr ? key->offset : before;
        finish({&add(YamlNode::Type::nothing, offset == std::string_view::npos ? 0 : offset)}, anchor);
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        const auto found = anchored_.find(anchor);
        if (found == anchored_.end()) fail(offset_of(mark), "this alias is inside the value that it stands for");
        aliased_nodes_ += found->second.size;
        if (aliased_nodes_ > limits_.alias_nodes)
            fail(offset_of(mark),
                 "the nodes that aliases expand to are " + over_limit(limits_.alias_nodes, "--max-alias-nodes"));
        check_depth(mark, found->second.height);
        finish(found->second, YAML::NullAnchor);
    }

    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  const std::string& value) override {
        YamlNode& node = add(YamlNode::Type::scalar, after_properties(mark, tag));
        node.text = value;
        node.is_quoted = tag == "!";
        if (node.is_quoted) {
            skip_opening(node);
        } else {
            check_not_cut(node);
        }
        finish({&node}, anchor);
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value style) override {
        open(YamlNode::Type::list, mark, tag, anchor, style);
    }
    void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value style) override {
        open(YamlNode::Type::mapping, mark, tag, anchor, style);
    }
    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override { close(); }

private:
    /// With its size and height as if every alias were written out.
    struct Subtree {
        YamlNode* node = nullptr;
        uint64_t size = 1, height = 0;
    };

    struct Collection {
        Subtree tree;
        YAML::anchor_t anchor = YAML::NullAnchor;
        bool in_brackets = false;
        const YamlNode* key = nullptr;  ///< Still waiting for its value.
        std::map<std::string_view, const YamlNode*> keys;
    };

    size_t offset_of(const YAML::Mark& mark) const {
        return std::min(static_cast<size_t>(std::max(mark.pos, 0)), file_.text().size());
    }

    [[noreturn]] void fail(size_t offset, std::string message) const {
        throw InputError(file_.locate(offset, offset + 1), std::move(message));
    }

    YamlNode& add(YamlNode::Type type, size_t offset) {
        return nodes_.emplace_back(YamlNode{.type = type, .file = &file_, .offset = offset});
    }

    void check_depth(const YAML::Mark& mark, uint64_t height) const {
        if (open_.size() + height > std::min(limits_.nesting_depth, parser_depth))
            throw nested_too_deeply(file_, offset_of(mark), limits_);
    }

    /// Skips an anchor, and refuses a tag.
    size_t after_properties(const YAML::Mark& mark, const std::string& tag) const {
        const std::string_view text = file_.text();
        size_t offset = offset_of(mark);
        if (text.substr(offset).starts_with('&'))
            offset = std::min(text.find_first_not_of(" \t\n", text.find_first_of(" \t\n", offset)), text.size());
        if ((tag != "?" && tag != "!") || text.substr(offset).starts_with('!'))
            fail(offset, "'!' starts a YAML tag, which a world cannot have; in a condition, write 'not'");
        return offset;
    }

    void skip_opening(YamlNode& node) const {
        const std::string_view text = file_.text();
        const std::string_view rest = text.substr(node.offset);
        if (rest.starts_with('|') || rest.starts_with('>')) {
            node.offset = std::min(text.find('\n', node.offset), text.size());
        } else if (rest.starts_with('"') || rest.starts_with('\'')) {
            if (closing_quote(text, node.offset) == std::string_view::npos)
                fail(node.offset, "this quote is not closed");
            ++node.offset;
        }
    }

    void check_not_cut(const YamlNode& node) {
        if (open_.empty() || !open_.back().in_brackets) return;
        if (std::ranges::count(node.text, '(') <= std::ranges::count(node.text, ')')) return;
        const size_t next = file_.text().find_first_of(",:]}", node.offset);
        if (next == std::string_view::npos || file_.text()[next] == ']' || file_.text()[next] == '}') return;
        sink_.error(node.where(), "inside {} or [], YAML ends " + in_quotes(node.text) + " at the '" +
                                      file_.text()[next] + "'; put quotes around the whole expression");
        misread_ = true;
    }

    void open(YamlNode::Type type, const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
              YAML::EmitterStyle::value style) {
        check_depth(mark, 1);
        open_.push_back({.tree = {&add(type, after_properties(mark, tag)), 1, 1},
                         .anchor = anchor,
                         .in_brackets = style == YAML::EmitterStyle::Flow});
    }

    void close() {
        const Collection done = std::move(open_.back());
        open_.pop_back();
        finish(done.tree, done.anchor);
    }

    void finish(Subtree child, YAML::anchor_t anchor) {
        if (anchor != YAML::NullAnchor) anchored_[anchor] = child;
        if (open_.empty()) {
            root_ = child.node;
            return;
        }
        Collection& parent = open_.back();
        parent.tree.size += child.size;
        parent.tree.height = std::max(parent.tree.height, child.height + 1);
        if (parent.tree.node->type == YamlNode::Type::list) {
            parent.tree.node->entries.push_back({.value = child.node});
        } else if (parent.key == nullptr) {
            parent.key = child.node;
        } else if (const YamlNode* key = std::exchange(parent.key, nullptr); accepts_key(parent, *key)) {
            parent.tree.node->entries.push_back({key, child.node});
        }
    }

    bool accepts_key(Collection& mapping, const YamlNode& key) {
        if (key.type != YamlNode::Type::scalar) fail(key.offset, "a key must be a name");
        if (key.text == "<<") {
            sink_.error(key.where(), "YAML's merge key '<<' is not supported; a kind inherits with 'extends'");
            return false;
        }
        const auto [first, is_first] = mapping.keys.emplace(key.text, &key);
        if (!is_first && !misread_)
            sink_.error(key.where(), "duplicate key " + in_quotes(key.text) + "; it is already on line " +
                                         std::to_string(first->second->where().line));
        return is_first;
    }

    const SourceFile& file_;
    std::deque<YamlNode>& nodes_;
    const Limits& limits_;
    DiagnosticSink& sink_;
    std::vector<Collection> open_;
    std::map<YAML::anchor_t, Subtree> anchored_;
    uint64_t aliased_nodes_ = 0;
    const YamlNode* root_ = nullptr;
    bool misread_ = false;
};

}  // namespace

const YamlNode* build_tree(const SourceFile& file, std::deque<YamlNode>& nodes, const Limits& limits,
                           DiagnosticSink& sink) {
    try {
        refuse_bracket_flood(file, limits);
        std::istringstream stream{std::string(file.text())};
        YAML::Parser parser(stream);
        TreeBuilder builder(file, nodes, limits, sink);
        // The builder refuses a second document. Do not loop here: yaml-cpp may report documents without end.
        if (parser.HandleNextDocument(builder)) parser.HandleNextDocument(builder);
        return builder.root();
    } catch (const YAML::Exception& error) {
        const size_t offset = error.mark.is_null() ? file.text().size() : static_cast<size_t>(error.mark.pos);
        Diagnostic explained = explain_syntax_error(file, offset, error.msg);
        sink.error(std::move(explained.where), std::move(explained.message));
    } catch (const InputError& error) {
        sink.add(error);
    }
    return nullptr;
}

}  // namespace hearsay::loading
