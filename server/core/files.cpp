#include "core/files.hpp"

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>
#include <utility>

#include "core/text/unicode.hpp"
#include "core/text/user_text.hpp"

namespace hearsay {
namespace {

[[noreturn]] void refuse_file(const std::string& path, const Location& asked_at, const std::string& reason) {
    throw InputError(asked_at.file.empty() ? Location{.file = path} : asked_at,
                     "cannot read '" + printable(path) + "': " + reason);
}

void check_file_size(const std::string& path, const Location& asked_at, uint64_t size, const Limits& limits) {
    if (size <= limits.file_bytes) return;
    refuse_file(path, asked_at.file.empty() ? Location{.file = path, .line = 1} : asked_at,
                "it has " + std::to_string(size) + " bytes, over the limit of " + std::to_string(limits.file_bytes) +
                    "; raise it with --max-file-bytes");
}

std::string similar_file(const std::filesystem::path& missing) {
    constexpr size_t max_listed = 2000;
    std::vector<std::string> names;
    std::error_code error;
    std::filesystem::directory_iterator entry(missing.has_parent_path() ? missing.parent_path() : ".", error);
    for (; !error && entry != std::filesystem::directory_iterator() && names.size() < max_listed;
         entry.increment(error))
        names.push_back(entry->path().filename().string());
    std::ranges::sort(names);
    return suggestion(missing.filename().string(), names);
}

std::string read_from_disk(const std::string& path, const Location& asked_at, const Limits& limits) {
    using Type = std::filesystem::file_type;
    std::error_code error;
    const Type type = std::filesystem::status(path, error).type();
    if (type == Type::not_found) refuse_file(path, asked_at, "there is no such file" + similar_file(path));
    if (error) refuse_file(path, asked_at, error.message());
    if (type == Type::directory) refuse_file(path, asked_at, "it is a folder, not a file");
    // Opening a pipe would wait for a writer, and a device may never end.
    if (type != Type::regular) refuse_file(path, asked_at, "it is a pipe, socket or device, not a regular file");
    const uint64_t size = std::filesystem::file_size(path, error);
    if (error) refuse_file(path, asked_at, error.message());
    check_file_size(path, asked_at, size, limits);

    std::ifstream stream(path, std::ios::binary);
    if (!stream) refuse_file(path, asked_at, std::generic_category().message(errno));
    std::string bytes(size, '\0');
    stream.read(bytes.data(), static_cast<std::streamsize>(size));
    if (stream.bad()) refuse_file(path, asked_at, "reading it failed");
    bytes.resize(static_cast<size_t>(stream.gcount()));
    return bytes;
}

std::string_view line_of(std::string_view text, int line) {
    for (; line > 1; --line) {
        const size_t end = text.find('\n');
        if (end == std::string_view::npos) return {};
        text.remove_prefix(end + 1);
    }
    return text.substr(0, text.find('\n'));
}

}  // namespace

Files::Files(Limits limits) : limits_(limits), on_disk_(true) {}

Files::Files(FileContents contents, Limits limits)
    : limits_(limits), on_disk_(false), available_(std::move(contents)) {}

const std::string& Files::bytes(const std::string& path, const Location& asked_at) {
    if (const auto kept = read_.find(path); kept != read_.end()) return kept->second;
    if (path.find('\0') != std::string::npos) refuse_file(path, asked_at, "there is no such file");
    if (on_disk_) return read_.emplace(path, read_from_disk(path, asked_at, limits_)).first->second;

    const auto found = available_.find(path);
    if (found == available_.end()) refuse_file(path, asked_at, "there is no such file");
    check_file_size(path, asked_at, found->second.size(), limits_);
    return read_.insert(available_.extract(found)).position->second;
}

const std::string& Files::bytes_beside(const std::string& from, const std::string& path) {
    namespace fs = std::filesystem;
    const auto leads_out = [](const fs::path& relative) {
        return relative.empty() || relative.is_absolute() || *relative.begin() == "..";
    };
    if (leads_out(fs::path(path).lexically_normal()))
        refuse_file(path, {from}, "it is outside this file's folder; move it into the folder");
    const std::string resolved = resolve_relative_path(from, path);
    if (on_disk_) {
        std::error_code error;
        const fs::path folder = fs::canonical(fs::path(from).parent_path() / ".", error);
        const fs::path target =
            error ? fs::path() : fs::weakly_canonical(folder / fs::path(path).lexically_normal(), error);
        if (error) refuse_file(resolved, {from}, error.message());
        if (leads_out(target.lexically_relative(folder)))
            refuse_file(resolved, {from}, "a symbolic link leads outside this file's folder; copy it into the folder");
    }
    return bytes(resolved, {from});
}

std::string Files::text(const std::string& path, const Location& asked_at) {
    DecodedText decoded = decode_text(bytes(path, asked_at));
    if (decoded.problem.empty()) return std::move(decoded.text);
    const std::string_view good = decoded.text;
    const auto line = static_cast<int>(std::ranges::count(good, '\n')) + 1;
    throw InputError({path, line, character_count(good.substr(good.rfind('\n') + 1)) + 1}, decoded.problem);
}

std::vector<std::string> Files::list(const std::string& folder, std::string_view suffix) const {
    namespace fs = std::filesystem;
    const auto inside = [&](const fs::path& file) {
        return (folder / file.filename()).lexically_normal().generic_string();
    };
    std::vector<std::string> paths;
    if (on_disk_) {
        std::error_code error;
        for (fs::directory_iterator it(folder, error); !error && it != fs::directory_iterator(); it.increment(error))
            if (it->path().native().ends_with(suffix)) paths.push_back(inside(it->path()));
    } else {
        for (const FileContents* contents : {&available_, &read_})
            for (const auto& [path, held] : *contents)
                if (path.ends_with(suffix) && inside(path) == path) paths.push_back(path);
    }
    std::ranges::sort(paths);
    return paths;
}

void Files::quote(std::vector<Diagnostic>& diagnostics) const {
    std::map<std::string, std::string> texts;
    for (Diagnostic& diagnostic : diagnostics) {
        const auto file = read_.find(diagnostic.where.file);
        if (file == read_.end() || diagnostic.where.line <= 0 || !diagnostic.source_line.empty()) continue;
        const auto [text, is_new] = texts.try_emplace(file->first);
        if (is_new) text->second = decode_text(file->second).text;
        diagnostic.source_line = line_of(text->second, diagnostic.where.line);
    }
}

std::string resolve_relative_path(std::string_view from, std::string_view path) {
    return (std::filesystem::path(from).parent_path() / path).lexically_normal().generic_string();
}

}  // namespace hearsay
