#include "cli/commands.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <array>
#include <iostream>

#include "cli/output/logging.hpp"
#include "cli/output/output.hpp"
#include "core/text/user_text.hpp"
#include "examples/examples.hpp"

namespace hearsay::cli {
namespace {

struct Subcommand {
    const char* name;
    int (*run)(Flags&);
    const char* summary;
};

constexpr std::array subcommands = {
    Subcommand{"serve", serve_command, "Run a world for clients, with the viewer."},
    Subcommand{"new", new_command, "Write a small commented world with a scenario."},
    Subcommand{"check", check_command, "Report every error and warning in a world or a map."},
    Subcommand{"bake", bake_command, "Build a 3D level's navigation mesh ahead of time, into the cache."},
    Subcommand{"test", test_command, "Run scenarios."},
    Subcommand{"run", run_command, "Simulate a world at full speed, with no network."},
    Subcommand{"path", path_command, "Find paths on a map."},
    Subcommand{"train", train_command, "Train the nets that a kind steers by, or measure them."},
    Subcommand{"why", why_command, "Explain an agent's decision."},
    Subcommand{"reload", reload_command, "Have a running server read its files again."},
    Subcommand{"health", health_command, "Ask a running server whether it is well."},
    Subcommand{"backup", backup_command, "Copy a saved world, even while it is served."},
    Subcommand{"replay", replay_command, "Run a saved world's past again, to check, explain or watch it."},
    Subcommand{"bots", bots_command, "Play many clients against a server, and measure it."},
    Subcommand{"token", token_command, "Mint a login token."},
};

void print_overview(std::ostream& out) {
    out << "Hearsay runs NPCs that see, remember and decide.\n\nUsage: hearsay COMMAND [ARGUMENTS]\n\nCommands:\n";
    for (const Subcommand& command : subcommands) out << fmt::format("  {:<9}{}\n", command.name, command.summary);
    out << "\nExample worlds:";
    for (const std::string& name : example_names()) out << ' ' << name;
    out << "\n\n'hearsay COMMAND --help' lists a command's flags; 'hearsay --version' prints the version.\n";
}

int run_reporting_errors(const Subcommand& command, std::vector<std::string> arguments) {
    const std::string title = std::string("hearsay ") + command.name;
    try {
        Flags flags(command.name, command.summary, std::move(arguments));
        const int status = command.run(flags);
        if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");
        return status;
    } catch (const HelpShown&) {
        return exit_ok;
    } catch (const UsageError& error) {
        print_problem(title + ": " + error.what() + "\nSee '" + title + " --help'.");
        return exit_usage;
    } catch (const InputError& error) {
        for (const Diagnostic& fault : error.diagnostics())
            print_problem((fault.where.file.empty() ? title + ": " : "") + describe(fault),
                          fault.severity == Severity::warning);
    } catch (const std::bad_alloc&) {
        print_problem(title + ": error: out of memory");
    } catch (const std::exception& error) {
        print_problem(title + ": error: " + error.what());
    }
    return exit_failed;
}

int run_named(const std::string& name, std::vector<std::string> arguments) {
    std::vector<std::string> names;
    for (const Subcommand& command : subcommands) {
        if (name == command.name) return run_reporting_errors(command, std::move(arguments));
        names.emplace_back(command.name);
    }
    std::cerr << "hearsay: there is no command '" << printable(name) << "'" << suggestion(name, names)
              << "\nSee 'hearsay --help'.\n";
    return exit_usage;
}

}  // namespace

int dispatch(const std::vector<std::string>& arguments) {
    if (arguments.empty()) {
        print_overview(std::cerr);
        return exit_usage;
    }
    const std::string& first = arguments[0];
    if (first == "--version") {
        std::cout << "hearsay " HEARSAY_VERSION "\n";
        return exit_ok;
    }
    if (first == "help" || first == "--help" || first == "-h") {
        if (arguments.size() > 1) return run_named(arguments[1], {"--help"});
        print_overview(std::cout);
        return exit_ok;
    }
    return run_named(first, {arguments.begin() + 1, arguments.end()});
}

}  // namespace hearsay::cli
