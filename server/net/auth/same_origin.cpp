#include "net/auth/same_origin.hpp"

#include <boost/asio/ip/address.hpp>
#include <cctype>
#include <string>

namespace hearsay::net {
namespace {

std::string in_lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return lower;
}

}  // namespace

bool names_loopback(std::string_view host) {
    if (host.empty()) return true;
    const std::string name =
        in_lower_case(host.starts_with('[') ? host.substr(1, host.find(']') - 1) : host.substr(0, host.find(':')));
    boost::system::error_code error;
    return name == "localhost" || (boost::asio::ip::make_address(name, error).is_loopback() && !error);
}

bool is_same_origin(std::string_view origin, std::string_view host) {
    return origin.empty() || in_lower_case(origin) == "http://" + in_lower_case(host);
}

}  // namespace hearsay::net
