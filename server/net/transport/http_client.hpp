#pragma once

#include <cstdint>
#include <string>

#include "net/transport/gateway.hpp"

namespace hearsay::net {

struct HttpResult {
    enum class Outcome : uint8_t { answered, unknown_host, timed_out, not_http, failed };

    Outcome outcome = Outcome::answered;
    HttpResponse response;  ///< Its status and body, when answered.
    std::string cause;      ///< Otherwise, the system's description of the failure.
};

/// One blocking GET, addressed to `localhost`. The timeout starts once the host's name is resolved.
HttpResult http_get(const std::string& host, uint16_t port, const std::string& path, double timeout_s);

}  // namespace hearsay::net
