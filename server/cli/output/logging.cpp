#include "cli/output/logging.hpp"

#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>
#include <iostream>
#include <nlohmann/json.hpp>

#include "cli/output/output.hpp"

namespace hearsay::cli {
namespace {

// The log belongs to the process, as spdlog's own state does.
bool is_log_json = false;

/// The pattern flag %J: the message as a JSON string. Bytes that are not UTF-8 become U+FFFD.
class QuotedMessage final : public spdlog::custom_flag_formatter {
public:
    void format(const spdlog::details::log_msg& entry, const std::tm& /*time*/, spdlog::memory_buf_t& line) override {
        std::string_view message(entry.payload.data(), entry.payload.size());
        if (message.ends_with('\n')) message.remove_suffix(1);
        const std::string quoted = Json(message).dump(-1, ' ', false, Json::error_handler_t::replace);
        line.append(quoted.data(), quoted.data() + quoted.size());
    }

    std::unique_ptr<custom_flag_formatter> clone() const override { return std::make_unique<QuotedMessage>(); }
};

void set_log_format(const std::string& format) {
    if (format != "text" && format != "json") throw UsageError("expected text or json");
    is_log_json = format == "json";
    if (!is_log_json) {
        spdlog::set_pattern("%Y-%m-%d %T.%e %^%l%$ %v");
        return;
    }
    auto formatter = std::make_unique<spdlog::pattern_formatter>(spdlog::pattern_time_type::utc);
    formatter->add_flag<QuotedMessage>('J').set_pattern(R"({"time":"%Y-%m-%dT%T.%eZ","level":"%l","message":%J})");
    spdlog::set_formatter(std::move(formatter));
}

void set_log_level(const std::string& level) {
    if (level != "info" && level != "warning" && level != "error" && level != "off")
        throw UsageError("expected info, warning, error or off");
    spdlog::set_level(spdlog::level::from_str(level));
}

}  // namespace

void add_log_flags(Flags& flags) {
    spdlog::set_default_logger(spdlog::stderr_color_mt("hearsay"));
    set_log_format("text");
    flags.custom("--log-level", "LEVEL", "info, warning, error or off.", set_log_level).default_text = "info";
    flags.custom("--log-format", "FORMAT", "text, or json for one object a line.", set_log_format).default_text =
        "text";
}

bool logs_json() { return is_log_json; }

void print_progress(std::string_view text) {
    if (is_log_json) return spdlog::info(text);
    if (spdlog::should_log(spdlog::level::info)) std::cerr << text << '\n';
}

void print_problem(std::string_view text, bool is_warning) {
    if (!is_log_json) {
        std::cerr << text << (text.ends_with('\n') ? "" : "\n");
        return;
    }
    const auto level = is_warning ? spdlog::level::warn : spdlog::level::err;
    for (const spdlog::sink_ptr& sink : spdlog::default_logger()->sinks()) sink->log({"hearsay", level, text});
}

}  // namespace hearsay::cli
