#include "cli/flags/flags.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <cstdlib>

#include "core/text/user_text.hpp"
#include "rules/loader.hpp"

namespace hearsay::cli {
namespace {

std::string in_capitals(std::string text) {
    std::ranges::transform(text, text.begin(), [](unsigned char letter) { return std::toupper(letter); });
    return text;
}

bool parse_toggle(const std::string& text) {
    const std::string word = in_capitals(text);
    if (word == "1" || word == "TRUE" || word == "YES" || word == "ON") return true;
    if (word == "0" || word == "FALSE" || word == "NO" || word == "OFF") return false;
    throw UsageError("expected true or false");
}

/// Uses the largest unit that divides it evenly.
std::string format_time(double seconds) {
    if (seconds > 0 && std::fmod(seconds, 3600) == 0) return fmt::format("{:g}h", seconds / 3600);
    if (seconds > 0 && std::fmod(seconds, 60) == 0) return fmt::format("{:g}min", seconds / 60);
    return fmt::format("{:g}s", seconds);
}

void give_value(Flag& flag, const std::string& origin, const std::string& value) {
    try {
        flag.take(value);
        flag.given = true;
    } catch (const UsageError& error) {
        throw UsageError(origin + " is '" + printable(value) + "': " + error.what());
    }
}

}  // namespace

std::string Flag::variable() const {
    std::string words = in_capitals(name.substr(name.find_first_not_of('-')));
    std::ranges::replace(words, '-', '_');
    return "HEARSAY_" + words;
}

uint64_t parse_count(const std::string& text, uint64_t minimum, uint64_t maximum) {
    uint64_t number = 0;
    const char* last = text.data() + text.size();
    const auto [end, error] = std::from_chars(text.data(), last, number);
    if (error == std::errc{} && end == last && number >= minimum && number <= maximum) return number;
    const bool name_the_top =
        maximum < std::numeric_limits<int32_t>::max() || number > maximum || error == std::errc::result_out_of_range;
    throw UsageError("expected a whole number from " + std::to_string(minimum) +
                     (name_the_top ? " to " + std::to_string(maximum) : " up"));
}

Flags::Flags(std::string command, std::string summary, std::vector<std::string> arguments)
    : command_(std::move(command)), summary_(std::move(summary)), arguments_(std::move(arguments)) {}

Flag& Flags::custom(std::string name, std::string placeholder, std::string help,
                    std::function<void(const std::string&)> take) {
    return flags_.emplace_back(Flag{std::move(name), std::move(placeholder), std::move(help), std::move(take)});
}

Flag& Flags::toggle(std::string name, bool& into, std::string help) {
    Flag& flag =
        custom(std::move(name), "", std::move(help), [&into](const std::string& value) { into = parse_toggle(value); });
    flag.takes = Flag::Takes::nothing;
    return flag;
}

Flag& Flags::text(std::string name, std::string placeholder, std::string& into, std::string help) {
    Flag& flag = custom(std::move(name), std::move(placeholder), std::move(help),
                        [&into](const std::string& value) { into = value; });
    flag.default_text = into;
    return flag;
}

Flag& Flags::list(std::string name, std::string placeholder, std::vector<std::string>& into, std::string help) {
    Flag& flag = custom(std::move(name), std::move(placeholder), std::move(help),
                        [&into](const std::string& value) { into.push_back(value); });
    flag.takes = Flag::Takes::many;
    return flag;
}

Flag& Flags::time(std::string name, double& into_s, std::string help) {
    Flag& flag = custom(std::move(name), "TIME", std::move(help), [&into_s](const std::string& value) {
        constexpr double century_s = 100 * 365.25 * 24 * 3600;
        const std::optional<double> seconds = parse_seconds(value);
        if (!seconds || !(*seconds >= 0)) throw UsageError("expected a time such as 250ms, 5s, 2min or 1h");
        if (*seconds > century_s) throw UsageError("expected a time under a hundred years");
        into_s = *seconds;
    });
    flag.default_text = format_time(into_s);
    return flag;
}

void Flags::parse() {
    const std::vector<std::vector<std::string>> values = split_arguments();
    for (size_t i = 0; i < flags_.size(); ++i) {
        Flag& flag = flags_[i];
        for (const std::string& value : values[i]) give_value(flag, flag.name, value);
        const char* inherited = std::getenv(flag.variable().c_str());
        flag.is_inherited = !flag.given && inherited != nullptr && *inherited != '\0';
        if (flag.is_inherited) give_value(flag, flag.variable(), inherited);
        if (!flag.given && flag.is_required) throw UsageError(flag.name + " is required");
    }
}

}  // namespace hearsay::cli
