#include <sstream>

#include "cli/flags.hpp"
#include "rules/loader.hpp"

namespace hearsay::cli {

Flag& Flags::time(std::string name, double& into_s, std::string help) {
    Flag& flag = custom(std::move(name), "TIME", std::move(help), [&into_s](const std::string& value) {
        constexpr double century_s = 100 * 365.25 * 24 * 3600;
        const std::optional<double> seconds = parse_seconds(value);
        if (!seconds || !(*seconds >= 0)) throw UsageError("expected a time such as 250ms, 5s, 2min or 1h");
        if (*seconds > century_s) throw UsageError("expected a time under a hundred years");
        into_s = *seconds;
    });
    std::ostringstream shown;
    shown << into_s << 's';
    flag.default_text = shown.str();
    return flag;
}

}  // namespace hearsay::cli
