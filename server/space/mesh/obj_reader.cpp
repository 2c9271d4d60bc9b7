#include "space/mesh/obj_reader.hpp"

#include <algorithm>

#include "core/text/diagnostic.hpp"
#include "core/text/unicode.hpp"
#include "space/map_text.hpp"
#include "space/mesh/triangulation.hpp"

namespace hearsay {
namespace {

constexpr size_t max_corners = 1024;

/// OBJ statements that do not affect solid geometry.
constexpr auto ignored_statements = std::to_array<std::string_view>(
    {"vt",   "vn",    "vp",       "vc",       "s",          "mg",        "l",     "p",     "mtllib", "usemap", "maplib",
     "lod",  "bevel", "c_interp", "d_interp", "shadow_obj", "trace_obj", "ctech", "stech", "cstype", "deg",    "bmat",
     "step", "curv",  "curv2",    "parm",     "trim",       "hole",      "scrv",  "sp",    "end",    "con"});

/// Tokenizes an OBJ file, statement by statement. A backslash at the end of a line continues it.
class ObjWords {
public:
    ObjWords(std::string_view text, const std::string& path) : text_(text), path_(path) {}

    bool at_end() const { return at_ >= text_.size(); }

    /// Empty at the end of the statement.
    std::string_view next() {
        for (skip_blanks(); joins_lines(at_); skip_blanks()) at_ = std::min(line_end(at_) + 1, text_.size());
        if (!at_end() && text_[at_] == '#') at_ = line_end(at_);
        const size_t first = at_;
        while (!at_end() && !is_blank(text_[at_]) && text_[at_] != '\n' && text_[at_] != '#' && !joins_lines(at_))
            ++at_;
        return text_.substr(first, at_ - first);
    }

    /// The rest of the line, as one name.
    std::string_view rest() const { return trimmed(text_.substr(at_, line_end(at_) - at_)); }

    /// Goes to the next statement. It ignores line continuations, since a name or a path may end in a backslash.
    void skip_line() { at_ = std::min(line_end(at_) + 1, text_.size()); }

    [[noreturn]] void fail(std::string_view word, std::string message) const {
        const std::string_view before = text_.substr(0, static_cast<size_t>(word.data() - text_.data()));
        throw InputError({path_, static_cast<int>(std::ranges::count(before, '\n')) + 1,
                          character_count(before.substr(before.rfind('\n') + 1)) + 1, character_count(word)},
                         std::move(message));
    }

private:
    static bool is_blank(char letter) { return letter == ' ' || letter == '\t' || letter == '\r'; }
    size_t line_end(size_t from) const { return std::min(text_.find('\n', from), text_.size()); }
    void skip_blanks() {
        while (!at_end() && is_blank(text_[at_])) ++at_;
    }
    bool joins_lines(size_t at) const {
        if (at >= text_.size() || text_[at] != '\\') return false;
        const size_t next = text_.find_first_not_of(" \t\r", at + 1);
        return next == std::string_view::npos || text_[next] == '\n';
    }

    std::string_view text_;
    const std::string& path_;
    size_t at_ = 0;
};

std::string_view without_plus(std::string_view word) { return word.starts_with('+') ? word.substr(1) : word; }
std::string quoted_start(std::string_view word) { return in_quotes(word.substr(0, 40)); }

class ObjReader {
public:
    ObjReader(std::string_view text, const std::string& path, const Transform& to_world, LevelGeometry& geometry)
        : words_(text, path), to_world_(to_world), geometry_(geometry) {}

    void read() {
        for (; !words_.at_end(); words_.skip_line())
            if (const std::string_view keyword = words_.next(); !keyword.empty()) read_statement(keyword);
        add_triangles();
    }

private:
    struct Corner {
        size_t vertex;
        std::string_view word;
    };

    struct Face {
        size_t corners_end;
        LevelGeometry::Labels labels;
    };

    /// `g` may list several groups, each of which is taken to lie within the one before.
    void read_groups() {
        labels_.node = object_;
        for (std::string_view rest = words_.rest(); !rest.empty();) {
            const std::string_view name = rest.substr(0, rest.find_first_of(" \t"));
            labels_.node = geometry_.add_label(name, labels_.node);
            rest = trimmed(rest.substr(name.size()));
        }
    }

    void read_statement(std::string_view word) {
        const std::string keyword = lower_case(word);
        if (keyword == "v") return read_vertex(word);
        if (keyword == "f" || keyword == "fo") return read_face(word);
        if (keyword == "g") return read_groups();
        if (keyword == "surf") words_.fail(word, "free-form surfaces are not read; export the level as polygons");
        if (keyword == "o") {
            labels_.node = object_ = geometry_.add_label(words_.rest());
        } else if (keyword == "usemtl") {
            labels_.material = geometry_.add_label(words_.rest());
        } else if (std::ranges::find(ignored_statements, keyword) == ignored_statements.end()) {
            words_.fail(word, quoted_start(word) + " is not a statement of an OBJ file, such as 'v' or 'f'");
        }
    }

    double coordinate_in(std::string_view word, std::string_view keyword) const {
        if (word.empty()) words_.fail(keyword, "a vertex needs three numbers");
        const std::optional<double> number = number_in<double>(without_plus(word));
        if (!number || !std::isfinite(*number))
            words_.fail(word, quoted_start(word) + " is not a number" +
                                  (word.find(',') == std::string_view::npos ? "" : "; write decimals with a point"));
        return *number;
    }

    /// A weight or a colour may follow, and is ignored.
    void read_vertex(std::string_view keyword) {
        Transform::Point point{};
        std::array<std::string_view, 3> written;
        for (size_t axis = 0; axis < point.size(); ++axis) {
            written[axis] = words_.next();
            point[axis] = coordinate_in(written[axis], keyword);
        }
        const std::optional<Vec3> vertex = level_point(to_world_(point));
        if (!vertex) {
            const auto largest = std::ranges::max_element(point, {}, [](double it) { return std::abs(it); });
            words_.fail(written[largest - point.begin()], "this " + std::string(too_far_from_origin));
        }
        vertices_.push_back(*vertex);
        while (!words_.next().empty()) {
        }
    }

    Corner read_corner(std::string_view word) const {
        const std::optional<int64_t> number = number_in<int64_t>(without_plus(word.substr(0, word.find('/'))));
        const auto so_far = static_cast<int64_t>(vertices_.size());
        if (!number) words_.fail(word, quoted_start(word) + " is not the number of a vertex");
        if (*number == 0) words_.fail(word, "there is no vertex 0; they count from 1");
        if (*number < -so_far)
            words_.fail(word,
                        "this counts back past the first vertex; there are " + std::to_string(so_far) + " so far");
        return {static_cast<size_t>(*number < 0 ? so_far + *number : *number - 1), word};
    }

    void read_face(std::string_view keyword) {
        const size_t first = corners_.size();
        for (std::string_view word = words_.next(); !word.empty(); word = words_.next()) {
            if (corners_.size() - first == max_corners)
                words_.fail(word, "a face can have at most 1024 corners; export the level as triangles");
            const Corner corner = read_corner(word);
            corners_.push_back(corner.vertex);
            if (corner.vertex >= furthest_.vertex) furthest_ = corner;
        }
        if (corners_.size() - first < 3) words_.fail(keyword, "a face needs at least three corners");
        faces_.push_back({corners_.size(), labels_});
    }

    /// Only at the end, since a face may name vertices that come after it.
    void add_triangles() {
        if (!corners_.empty() && furthest_.vertex >= vertices_.size())
            words_.fail(furthest_.word, "there is no vertex " + std::to_string(furthest_.vertex + 1) +
                                            "; the file has " + std::to_string(vertices_.size()));
        std::vector<Vec3> face;
        size_t at = 0;
        for (const auto& [end, labels] : faces_) {
            for (face.clear(); at < end; ++at) face.push_back(vertices_[corners_[at]]);
            if (to_world_.mirrors()) std::reverse(face.begin() + 1, face.end());
            geometry_.label_next_triangles(labels);
            triangulate(face, geometry_.triangles);
        }
    }

    ObjWords words_;
    const Transform& to_world_;
    LevelGeometry& geometry_;
    std::vector<Vec3> vertices_;
    std::vector<size_t> corners_;
    std::vector<Face> faces_;
    Corner furthest_{};
    LevelGeometry::Labels labels_;
    uint32_t object_ = LevelGeometry::no_label;
};

}  // namespace

void read_obj(std::string_view text, const std::string& path, const Transform& to_world, LevelGeometry& geometry) {
    const size_t earlier = geometry.triangles.size();
    ObjReader(text, path, to_world, geometry).read();
    if (geometry.triangles.size() == earlier)
        throw InputError({path, 1}, "the file has no faces, which are the lines that start with 'f'");
}

}  // namespace hearsay
