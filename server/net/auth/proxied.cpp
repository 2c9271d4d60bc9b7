#include "net/auth/proxied.hpp"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/case_conv.hpp>
#include <cstdint>

#include "core/text/user_text.hpp"

namespace hearsay::net {

bool is_proxy_header(std::string_view name) {
    // Vendors put their own prefixes on these, as in CF-Connecting-IP and X-Original-Forwarded-For.
    constexpr std::array parts{"forwarded", "real-ip", "client-ip", "connecting-ip", "x-original-", "x-envoy-"};
    std::string lower = boost::algorithm::to_lower_copy(std::string(name));
    std::ranges::replace(lower, '_', '-');
    return lower == "via" || lower == "cdn-loop" ||
           std::ranges::any_of(parts, [&](const char* part) { return lower.find(part) != std::string::npos; });
}

std::optional<size_t> proxy_protocol_bytes(std::string_view stream) {
    using namespace std::string_view_literals;
    constexpr std::string_view text_signature = "PROXY ", binary_signature = "\r\n\r\n\0\r\nQUIT\n"sv;
    constexpr size_t longest_text = 107, binary_fixed_bytes = 16;
    if (text_signature.starts_with(stream) || binary_signature.starts_with(stream)) return std::nullopt;
    if (stream.starts_with(text_signature)) {
        if (const size_t end = stream.substr(0, longest_text).find("\r\n"); end != std::string_view::npos)
            return end + 2;
        return stream.size() < longest_text ? std::nullopt : std::optional<size_t>(0);
    }
    if (!stream.starts_with(binary_signature)) return 0;
    if (stream.size() < binary_fixed_bytes) return std::nullopt;
    const auto byte = [&](size_t at) { return size_t{static_cast<uint8_t>(stream[at])}; };
    const size_t bytes = binary_fixed_bytes + (byte(binary_fixed_bytes - 2) << 8U) + byte(binary_fixed_bytes - 1);
    return stream.size() < bytes ? std::nullopt : std::optional(bytes);
}

std::string proxy_refusal(std::string_view sign) {
    return "a proxy forwarded this request (" + printable(sign) +
           "), and without a secret anyone may be a host; start the server with --secret-file, or connect directly";
}

}  // namespace hearsay::net
