#pragma once

#include <concepts>
#include <cstdint>
#include <deque>
#include <functional>
#include <limits>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace hearsay::cli {

/// The command line is wrong: exit status 2.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Ends a command whose help was asked for and printed.
class HelpShown : public std::exception {};

/// `--name`, or a positional argument when the name is a word in capitals.
struct Flag {
    enum class Takes : uint8_t { nothing, one, many };

    std::string name;
    std::string placeholder;  ///< The value's name in the help, such as N or FILE.
    std::string help;
    std::function<void(const std::string&)> take;  ///< Throws UsageError, saying what it expected.
    Takes takes = Takes::one;
    std::string default_text;
    std::string heading = "Options";
    bool is_required = false;
    bool given = false;  ///< Set by `parse`, also when the value came from the environment.

    bool is_inherited = false;  ///< The value came from the environment.

    Flag& required() {
        is_required = true;
        return *this;
    }

    /// HEARSAY_MAX_ENTITIES for --max-entities.
    std::string variable() const;
};

/// Throws UsageError unless `text` is a number in plain digits within the bounds.
uint64_t parse_count(const std::string& text, uint64_t minimum, uint64_t maximum);

/// Command-line parser for one command. Declare each flag with a variable that holds its default, then call `parse`. A
/// flag missing from the command line is read from its environment variable.
class Flags {
public:
    Flags(std::string command, std::string summary, std::vector<std::string> arguments);

    Flag& toggle(std::string name, bool& into, std::string help);
    Flag& text(std::string name, std::string placeholder, std::string& into, std::string help);
    Flag& list(std::string name, std::string placeholder, std::vector<std::string>& into, std::string help);

    /// `250ms`, `5s`, `2min`, `1h` or a bare number of seconds.
    Flag& time(std::string name, double& into_s, std::string help);

    template <std::integral Number>
    Flag& count(std::string name, Number& into, std::string help, uint64_t minimum = 0,
                uint64_t maximum = std::numeric_limits<Number>::max()) {
        Flag& flag = custom(std::move(name), "N", std::move(help), [&into, minimum, maximum](const std::string& value) {
            into = static_cast<Number>(parse_count(value, minimum, maximum));
        });
        flag.default_text = std::to_string(into);
        return flag;
    }

    Flag& custom(std::string name, std::string placeholder, std::string help,
                 std::function<void(const std::string&)> take);

    /// Throws UsageError or HelpShown.
    void parse();

private:
    /// The values on the command line, for each flag in turn.
    std::vector<std::vector<std::string>> split_arguments() const;

    std::string command_, summary_;
    std::vector<std::string> arguments_;
    std::deque<Flag> flags_;
};

}  // namespace hearsay::cli
