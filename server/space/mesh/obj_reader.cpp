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
    {"vt",         "vn",        "vp",     "vc",     "o",      "g",   "s",     "mg",       "l",
     "p",          "usemtl",    "mtllib", "usemap", "maplib", "lod", "bevel", "c_interp", "d_interp",
     "shadow_obj", "trace_obj", "ctech",  "stech",  "cstype", "deg", "bmat",  "step",     "curv",
     "curv2",      "parm",      "trim",   "hole",   "scrv",   "sp",  "end",   "con"});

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
    ObjReader(std::string_view text, const std::string& path, const MeshSettings& settings)
        : words_(text, path), settings_(settings) {}

    std::vector<Triangle> read() {
        for (; !words_.at_end(); words_.skip_line())
            if (const std::string_view keyword = words_.next(); !keyword.empty()) read_statement(keyword);
        return triangles();
    }

private:
    struct Corner {
        size_t vertex;
        std::string_view word;
    };

    void read_statement(std::string_view word) {
        const std::string keyword = lower_case(word);
        if (keyword == "v") return read_vertex(word);
        if (keyword == "f" || keyword == "fo") return read_face(word);
        if (keyword == "surf") words_.fail(word, "free-form surfaces are not read; export the level as polygons");
        if (std::ranges::find(ignored_statements, keyword) == ignored_statements.end())
            words_.fail(word, quoted_start(word) + " is not a statement of an OBJ file, such as 'v' or 'f'");
    }

    float read_coordinate(std::string_view keyword) {
        const std::string_view word = words_.next();
        if (word.empty()) words_.fail(keyword, "a vertex needs three numbers");
        const std::optional<double> number = number_in<double>(without_plus(word));
        if (!number || !std::isfinite(*number))
            words_.fail(word, quoted_start(word) + " is not a number" +
                                  (word.find(',') == std::string_view::npos ? "" : "; write decimals with a point"));
        const double metres = *number * settings_.scale;
        if (std::abs(metres) > heights::max_distance_m)
            words_.fail(word,
                        "this is more than 2048 m from the origin; move the level nearer to it, or if the file "
                        "is not in metres, set the map's 'scale'");
        return static_cast<float>(metres);
    }

    /// A weight or a colour may follow, and is ignored.
    void read_vertex(std::string_view keyword) {
        Vec3 vertex{read_coordinate(keyword), read_coordinate(keyword), read_coordinate(keyword)};
        if (settings_.up == MeshSettings::Up::y) std::swap(vertex.y, vertex.z);
        vertices_.push_back(vertex);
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
        face_ends_.push_back(corners_.size());
    }

    /// Only at the end, since a face may name vertices that come after it.
    std::vector<Triangle> triangles() const {
        if (!corners_.empty() && furthest_.vertex >= vertices_.size())
            words_.fail(furthest_.word, "there is no vertex " + std::to_string(furthest_.vertex + 1) +
                                            "; the file has " + std::to_string(vertices_.size()));
        std::vector<Triangle> all;
        std::vector<Vec3> face;
        size_t at = 0;
        for (const size_t end : face_ends_) {
            for (face.clear(); at < end; ++at) face.push_back(vertices_[corners_[at]]);
            // Swapping two axes mirrors the level, so reverse the winding order too.
            if (settings_.up == MeshSettings::Up::y) std::reverse(face.begin() + 1, face.end());
            triangulate(face, all);
        }
        return all;
    }

    ObjWords words_;
    const MeshSettings& settings_;
    std::vector<Vec3> vertices_;
    std::vector<size_t> corners_, face_ends_;
    Corner furthest_{};
};

}  // namespace

std::vector<Triangle> read_obj(std::string_view text, const std::string& path, const MeshSettings& settings) {
    std::vector<Triangle> triangles = ObjReader(text, path, settings).read();
    if (triangles.empty())
        throw InputError({path, 1}, "the file has no faces, which are the lines that start with 'f'");
    return triangles;
}

}  // namespace hearsay
