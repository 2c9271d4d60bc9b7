#include <iostream>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/flags/shared_flags.hpp"
#include "cli/output/output.hpp"
#include "cli/remote_server.hpp"
#include "core/text/user_text.hpp"
#include "hearsay/client.hpp"

namespace hearsay::cli {
namespace {

void print_reload_json(const v1::ReloadReport& report) {
    Json diagnostics = Json::array();
    for (const v1::Diagnostic& diagnostic : report.diagnostics())
        diagnostics.push_back({{"severity", diagnostic.warning() ? "warning" : "error"},
                               {"file", diagnostic.file()},
                               {"line", diagnostic.line()},
                               {"column", diagnostic.column()},
                               {"message", diagnostic.message()}});
    print_json({{"ok", report.ok()},
                {"tick", report.tick()},
                {"changes", std::vector(report.changes().begin(), report.changes().end())},
                {"diagnostics", diagnostics}});
}

void print_reload_text(const v1::ReloadReport& report) {
    if (!report.ok()) {
        std::cout << "Not reloaded: the old rules stay.\n";
        return;
    }
    std::cout << "Reloaded at tick " << report.tick() << ".\n";
    for (const std::string& change : report.changes()) std::cout << "  " << change << '\n';
}

}  // namespace

int reload_command(Flags& flags) {
    RemoteServer remote(flags);
    bool json = false;
    add_json_flag(flags, json);
    flags.parse();

    v1::Request request;
    request.mutable_reload();
    const v1::Response response = remote.call(client::Role::host, request);
    if (!response.has_reload()) throw std::runtime_error(escaped(response.message()));
    for (const v1::Diagnostic& diagnostic : response.reload().diagnostics()) std::cerr << diagnostic.text() << '\n';
    (json ? print_reload_json : print_reload_text)(response.reload());
    return response.reload().ok() ? exit_ok : exit_failed;
}

}  // namespace hearsay::cli
