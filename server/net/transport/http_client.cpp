#include "net/transport/http_client.hpp"

#include <algorithm>
#include <boost/asio/connect.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <chrono>

namespace hearsay::net {

HttpResult http_get(const std::string& host, uint16_t port, const std::string& path, double timeout_s) {
    namespace http = boost::beast::http;
    using boost::asio::ip::tcp;
    using boost::system::error_code;
    using Outcome = HttpResult::Outcome;

    boost::asio::io_context io;
    error_code error;
    const auto endpoints = tcp::resolver(io).resolve(host, std::to_string(port), tcp::resolver::numeric_service, error);
    if (error) return {.outcome = Outcome::unknown_host, .cause = error.message()};

    constexpr unsigned http_1_0 = 10;
    http::request<http::empty_body> request(http::verb::get, path, http_1_0);
    request.set(http::field::host, "localhost");
    http::response<http::string_body> response;
    boost::beast::flat_buffer buffer;
    tcp::socket socket(io);
    boost::asio::async_connect(socket, endpoints, [&](error_code connect_error, const tcp::endpoint&) {
        error = connect_error;
        if (!error) http::write(socket, request, error);  // It fits in the socket's buffer, so this does not block.
        if (!error)
            http::async_read(socket, buffer, response, [&](error_code read_error, size_t) { error = read_error; });
    });
    constexpr double longest_wait_s = 1e9;  // The clock counts nanoseconds in 64 bits.
    const std::chrono::duration<double> timeout(std::min(timeout_s, longest_wait_s));
    io.run_for(std::chrono::duration_cast<std::chrono::nanoseconds>(timeout));

    if (!io.stopped()) return {.outcome = Outcome::timed_out};
    if (!error) return {.response = {.status = response.result_int(), .body = response.body()}};
    const bool is_parse_error = error.category() == make_error_code(http::error::bad_version).category();
    return {.outcome = is_parse_error ? Outcome::not_http : Outcome::failed, .cause = error.message()};
}

}  // namespace hearsay::net
