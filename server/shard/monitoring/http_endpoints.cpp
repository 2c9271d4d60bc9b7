#include "shard/monitoring/http_endpoints.hpp"

#include <algorithm>

namespace hearsay::shard {
namespace {

std::string content_type_of(std::string_view path) {
    constexpr std::pair<std::string_view, std::string_view> types[] = {{".html", "text/html; charset=utf-8"},
                                                                       {".js", "text/javascript; charset=utf-8"},
                                                                       {".css", "text/css; charset=utf-8"},
                                                                       {".json", "application/json"},
                                                                       {".svg", "image/svg+xml"},
                                                                       {".png", "image/png"},
                                                                       {".woff2", "font/woff2"},
                                                                       {".txt", "text/plain; charset=utf-8"}};
    for (const auto& [extension, type] : types)
        if (path.ends_with(extension)) return std::string(type);
    return "application/octet-stream";
}

}  // namespace

void HttpEndpoints::enter(Stage stage) {
    note_update();
    stage_ = stage;
}

net::HttpResponse HttpEndpoints::respond(std::string_view path, const net::TrafficStats& traffic) const {
    if (path == "/metrics")
        return {200, metrics_.text(traffic, options_, health_response("/readyz").status == 200),
                "text/plain; version=0.0.4; charset=utf-8"};
    return path == "/healthz" || path == "/readyz" ? health_response(path) : viewer_response(path);
}

net::HttpResponse HttpEndpoints::health_response(std::string_view path) const {
    const Stage stage = stage_;
    const bool is_stalled =
        stage == Stage::serving && net::seconds_between(last_update_, options_.gateway.now()) > stalled_after_s;
    if (is_stalled) return {503, "ticks have stopped\n"};
    if (path == "/readyz" && stage != Stage::serving)
        return {503, stage == Stage::loading ? "loading\n" : "draining\n"};
    if (path == "/readyz" && !can_save_) return {503, "cannot save\n"};
    if (path == "/readyz" && !has_lease_) return {503, "the zone cannot renew its lease\n"};
    return {200, "ok\n"};
}

net::HttpResponse HttpEndpoints::viewer_response(std::string_view path) const {
    if (path == "/" && options_.viewer.empty())
        return {200, "This is a Hearsay server. The viewer was left out of this build; `./dev build` includes it.\n"};
    const std::string_view wanted = path == "/" ? "index.html" : path.substr(std::min<size_t>(path.size(), 1));
    const auto file = std::ranges::find(options_.viewer, wanted, &EmbeddedFile::path);
    if (file == options_.viewer.end()) return {404, "There is no such page.\n"};
    return {200, std::string(file->bytes), content_type_of(file->path)};
}

}  // namespace hearsay::shard
