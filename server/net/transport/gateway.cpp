#include "net/transport/gateway.hpp"

#include <google/protobuf/stubs/logging.h>
#include <sys/resource.h>
#include <boost/asio/post.hpp>
#include <thread>

#include "net/transport/listener.hpp"

namespace hearsay::net {

struct Gateway::Sockets {
    Sockets(GatewayOptions options, HttpHandler http_handler)
        : http_state{std::move(http_handler)},
          registry(std::move(options)),
          tcp(io, "--listen", registry.options().listen, registry,
              [this](Socket socket, std::string peer) { serve_tcp(std::move(socket), std::move(peer), registry); }),
          http(io, "--http", registry.options().http, registry, [this](Socket socket, std::string peer) {
              serve_http(std::move(socket), std::move(peer), registry, http_state);
          }) {}

    void keep_sweeping() {
        constexpr int max_sweeps_to_stop = 20;
        registry.sweep();
        if (registry.is_stopping() && (registry.is_empty() || ++sweeps_since_stop > max_sweeps_to_stop)) io.stop();
        sweep_timer.expires_after(std::chrono::milliseconds(100));
        sweep_timer.async_wait([this](boost::system::error_code) { keep_sweeping(); });
    }

    /// The event loop. With many clients, a wakeup costs more than a message, so a short sleep batches them.
    void run() {
        constexpr uint64_t many_connections = 200;
        keep_sweeping();
        while (io.run_one() > 0) {
            io.poll();
            if (registry.traffic().connections > many_connections)
                std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
    }

    // Destruction order matters: pending handlers are destroyed with `io` and decrement a count in `http_state`, and
    // sockets must be destroyed before `io`.
    HttpServerState http_state;
    boost::asio::io_context io{1};
    ConnectionRegistry registry;
    Listener tcp, http;
    boost::asio::steady_timer sweep_timer{io};
    int sweeps_since_stop = 0;
    google::protobuf::LogSilencer silencer;  ///< Otherwise protobuf logs every message with invalid UTF-8.
    std::thread thread;
};

Gateway::Gateway(GatewayOptions options, HttpHandler http_handler)
    : sockets_(std::make_unique<Sockets>(std::move(options), std::move(http_handler))) {
    sockets_->thread = std::thread([&sockets = *sockets_] { sockets.run(); });
}

Gateway::~Gateway() {
    boost::asio::post(sockets_->io, [&sockets = *sockets_] {
        sockets.registry.stop();
        sockets.registry.sweep();
        if (sockets.registry.is_empty()) sockets.io.stop();
    });
    sockets_->thread.join();
}

const std::string& Gateway::tcp_address() const { return sockets_->tcp.address(); }
const std::string& Gateway::http_address() const { return sockets_->http.address(); }

std::vector<InboundEvent> Gateway::collect() { return sockets_->registry.collect(); }

void Gateway::deliver(std::vector<OutboundPacket> packets) {
    if (packets.empty()) return;
    boost::asio::post(sockets_->io, [&registry = sockets_->registry, batch = std::move(packets)]() mutable {
        for (OutboundPacket& packet : batch) registry.deliver(std::move(packet));
    });
}

uint64_t raise_open_file_limit() {
    rlimit limit{};
    getrlimit(RLIMIT_NOFILE, &limit);
    const rlimit raised{limit.rlim_max, limit.rlim_max};
    return setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : limit.rlim_cur;
}

}  // namespace hearsay::net
