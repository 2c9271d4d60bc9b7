// The only file that includes CLI11, which is slow to compile.
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <iostream>

#include "cli/flags/flags.hpp"
#include "core/text/user_text.hpp"

namespace hearsay::cli {
namespace {

std::string help_line(const Flag& flag) {
    std::string line = flag.help;
    if (!flag.default_text.empty() && !flag.is_required) line += " Default: " + flag.default_text + ".";
    // CLI11 indents the lines after the first, but does not break them.
    constexpr size_t width = 88;
    for (size_t start = 0; line.size() - start > width;) {
        const size_t space = line.rfind(' ', start + width);
        if (space == std::string::npos || space < start) break;
        line[space] = '\n';
        start = space + 1;
    }
    return line;
}

CLI::Option* declare(CLI::App& app, const Flag& flag) {
    if (flag.takes == Flag::Takes::nothing)
        return app.add_flag(flag.name)->description(help_line(flag))->group(flag.heading);
    const bool positional = !flag.name.starts_with('-');
    CLI::Option* option = app.add_option(flag.name)->description(help_line(flag))->group(flag.heading);
    if (!positional) option->type_name(flag.placeholder);
    if (!positional && flag.takes == Flag::Takes::many) option->option_text(flag.placeholder);
    if (flag.takes == Flag::Takes::many) option->expected(1, -1)->allow_extra_args(positional)->take_all();
    return option;
}

UsageError unexpected(const std::string& argument, const std::deque<Flag>& flags) {
    if (!argument.starts_with('-')) return UsageError{"unexpected argument '" + printable(argument) + "'"};
    std::vector<std::string> names;
    for (const Flag& flag : flags)
        if (flag.name.starts_with('-')) names.push_back(flag.name);
    const std::string name = argument.substr(0, argument.find('='));
    return UsageError{"there is no flag '" + printable(name) + "'" + suggestion(name, names)};
}

}  // namespace

std::vector<std::vector<std::string>> Flags::split_arguments() const {
    CLI::App app(summary_, "hearsay " + command_);
    app.allow_extras();
    app.set_help_flag("-h,--help", "Print this help.");
    app.footer("Each flag has an environment variable: HEARSAY_ and its name in capitals, with _ for -.");
    app.get_formatter()->label("Positionals", "Arguments");
    app.get_formatter()->label("REQUIRED", "(required)");
    std::vector<CLI::Option*> options;
    options.reserve(flags_.size());
    for (const Flag& flag : flags_) options.push_back(declare(app, flag));

    try {
        app.parse(std::vector<std::string>(arguments_.rbegin(), arguments_.rend()));
    } catch (const CLI::CallForHelp&) {
        for (size_t i = 0; i < options.size(); ++i) options[i]->required(flags_[i].is_required);
        std::string help = app.help();
        for (size_t gap = help.find("\n\n\n"); gap != std::string::npos; gap = help.find("\n\n\n")) help.erase(gap, 1);
        std::cout << help;
        throw HelpShown();
    } catch (const CLI::ParseError& error) {
        throw UsageError(printable(error.what()));
    }
    for (const std::string& extra : app.remaining())
        if (extra != "--") throw unexpected(extra, flags_);

    std::vector<std::vector<std::string>> values;
    values.reserve(options.size());
    for (const CLI::Option* option : options) values.push_back(option->results());
    return values;
}

}  // namespace hearsay::cli
