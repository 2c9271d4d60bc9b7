#include "net/gateway.hpp"

#include <google/protobuf/stubs/logging.h>
#include <sys/resource.h>
#include <boost/asio/post.hpp>
#include <thread>

#include "net/listener.hpp"

namespace hearsay::net {

struct Gateway::Sockets {
    Sockets(GatewayOptions options, Pages pages)
        : site{std::move(pages)},
          board(std::move(options)),
          tcp(io, "--listen", board.options().listen, board,
              [this](Socket socket, std::string peer) { serve_tcp(std::move(socket), std::move(peer), board); }),
          http(io, "--http", board.options().http, board, [this](Socket socket, std::string peer) {
              serve_http(std::move(socket), std::move(peer), board, site);
          }) {}

    void keep_sweeping() {
        constexpr int max_sweeps_to_stop = 20;
        board.sweep();
        if (board.is_stopping() && (board.is_empty() || ++sweeps_since_stop > max_sweeps_to_stop)) io.stop();
        sweep_timer.expires_after(std::chrono::milliseconds(100));
        sweep_timer.async_wait([this](boost::system::error_code) { keep_sweeping(); });
    }

    /// With many clients, waking for each message costs more than handling it, so they are left to gather a moment.
    void run() {
        constexpr uint64_t many_connections = 200;
        keep_sweeping();
        while (io.run_one() > 0) {
            io.poll();
            if (board.traffic().connections > many_connections)
                std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
    }

    // In this order because unfinished handlers die with `io` and count themselves out of `site`, and sockets must die
    // before `io` does.
    Website site;
    boost::asio::io_context io{1};
    Switchboard board;
    Listener tcp, http;
    boost::asio::steady_timer sweep_timer{io};
    int sweeps_since_stop = 0;
    google::protobuf::LogSilencer silencer;  ///< Or each message with bad UTF-8 would write a line to the log.
    std::thread thread;
};

Gateway::Gateway(GatewayOptions options, Pages pages)
    : sockets_(std::make_unique<Sockets>(std::move(options), std::move(pages))) {
    sockets_->thread = std::thread([&sockets = *sockets_] { sockets.run(); });
}

Gateway::~Gateway() {
    boost::asio::post(sockets_->io, [&sockets = *sockets_] {
        sockets.board.stop();
        sockets.board.sweep();
        if (sockets.board.is_empty()) sockets.io.stop();
    });
    sockets_->thread.join();
}

const std::string& Gateway::tcp_address() const { return sockets_->tcp.address(); }
const std::string& Gateway::http_address() const { return sockets_->http.address(); }

std::vector<Arrival> Gateway::collect() { return sockets_->board.collect(); }

void Gateway::deliver(std::vector<Parcel> parcels) {
    if (parcels.empty()) return;
    boost::asio::post(sockets_->io, [&board = sockets_->board, batch = std::move(parcels)]() mutable {
        for (Parcel& parcel : batch) board.deliver(std::move(parcel));
    });
}

uint64_t raise_open_file_limit() {
    rlimit limit{};
    getrlimit(RLIMIT_NOFILE, &limit);
    const rlimit raised{limit.rlim_max, limit.rlim_max};
    return setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : limit.rlim_cur;
}

}  // namespace hearsay::net
