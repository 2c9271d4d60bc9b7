#include "cluster/nats_connection.hpp"

#include <algorithm>
#include <cstring>
#include <fstream>
#include <span>
#include <sstream>
#include <vector>

#include "cluster/key_value_store.hpp"
#include "cluster/watchdog.hpp"
#include "core/files.hpp"
#include "core/text/user_text.hpp"

namespace hearsay::cluster {
namespace {

/// The client's own detailed messages may quote a URL, password and all, so only its fixed texts are shown.
void check_setting(natsStatus status, const std::string& complaint) {
    if (status != NATS_OK) throw BrokerError(complaint, true);
}

const char* readable(const char* flag, const std::string& path) {
    if (std::ifstream(path).peek() == EOF)
        throw BrokerError(std::string(flag) + ": '" + printable(path) + "' is empty or cannot be read", true);
    return path.c_str();
}

struct UserCredentials {
    std::string jwt, seed;
};

/// The client's own reader fails on a file that was saved on Windows.
UserCredentials read_creds(const std::string& path) {
    UserCredentials found;
    try {
        std::istringstream words(Files().text(readable("--nats-creds", path)));
        for (std::string word; words >> word;) {
            if (word.starts_with("ey") && std::ranges::count(word, '.') == 2) found.jwt = word;
            if (word.starts_with("SU") && word.size() == 58) found.seed = word;
        }
    } catch (const InputError&) {
        found = {};  // The error message might quote the secret file.
    }
    if (found.jwt.empty() || found.seed.empty())
        throw BrokerError("--nats-creds: '" + printable(path) + "' does not hold a user's JWT and seed", true);
    return found;
}

natsStatus give_jwt(char** jwt, char** /*error*/, void* user) {
    *jwt = strdup(static_cast<UserCredentials*>(user)->jwt.c_str());
    return *jwt == nullptr ? NATS_NO_MEMORY : NATS_OK;
}

natsStatus sign_nonce(char** /*error*/, unsigned char** signature, int* length, const char* nonce, void* user) {
    return nats_Sign(static_cast<UserCredentials*>(user)->seed.c_str(), nonce, signature, length);
}

/// `user` must last until the connection has been made.
void set_credentials(natsOptions* settings, const BrokerOptions& options, UserCredentials& user) {
    if (!options.user.empty()) natsOptions_SetUserInfo(settings, options.user.c_str(), options.password.c_str());
    if (!options.token.empty()) natsOptions_SetToken(settings, options.token.c_str());
    if (options.creds_file.empty()) return;
    user = read_creds(options.creds_file);
    natsOptions_SetUserCredentialsCallbacks(settings, give_jwt, &user, sign_nonce, &user);
}

bool wants_tls(const BrokerOptions& options) {
    return !options.ca_file.empty() || !options.cert_file.empty() || options.urls.find("tls://") != std::string::npos;
}

void set_tls(natsOptions* settings, const BrokerOptions& options, const ServerPool::Server& server) {
    // A server may ask for TLS where the flags do not.
    if (!server.tls_name.empty())
        check(natsOptions_SetExpectedHostname(settings, server.tls_name.c_str()), "starting the client");
    if (!wants_tls(options)) return;
    check_setting(natsOptions_SetSecure(settings, true), "the NATS client was built without TLS");
    if (!options.ca_file.empty())
        check_setting(natsOptions_LoadCATrustedCertificates(settings, readable("--nats-ca", options.ca_file)),
                      "--nats-ca is not a file of PEM certificates");
    if (!options.cert_file.empty())
        check_setting(natsOptions_LoadCertificatesChain(settings, readable("--nats-cert", options.cert_file),
                                                        readable("--nats-key", options.key_file)),
                      "--nats-cert and --nats-key are not a PEM certificate and its key");
}

void check_connected(natsStatus status, const BrokerOptions& options) {
    if (status == NATS_CONNECTION_AUTH_FAILED || status == NATS_NOT_PERMITTED)
        throw BrokerError("it refuses the login; check --nats-user and --nats-password, --nats-token or --nats-creds",
                          true);
    if (status == NATS_SSL_ERROR)
        throw BrokerError("TLS failed; check --nats-ca, --nats-cert, and that the URL's host is in its certificate",
                          true);
    if (status == NATS_SECURE_CONNECTION_WANTED) throw BrokerError("TLS was asked for, but it offers none", true);
    if (status == NATS_SECURE_CONNECTION_REQUIRED) throw BrokerError("it requires TLS; use a tls:// URL", true);
    if (status == NATS_INVALID_ARG || status == NATS_ADDRESS_MISSING)
        throw BrokerError("expected --nats like nats://HOST:4222", true);
    if (status == NATS_ERR && !options.creds_file.empty())
        throw BrokerError("the login failed; check that --nats-creds holds a user's JWT and seed", true);
    // In TLS 1.3 the handshake seems to succeed, and only then does the server hang up.
    if (wants_tls(options) &&
        (status == NATS_PROTOCOL_ERROR || status == NATS_IO_ERROR || status == NATS_CONNECTION_CLOSED))
        throw BrokerError("it hung up; if it wants a client certificate, check --nats-cert and --nats-key",
                          status == NATS_PROTOCOL_ERROR);
    check(status, "connecting");
}

natsConnection* connect_to(const ServerPool::Server& server, const BrokerOptions& options, const std::string& zone,
                           int64_t timeout_ms) {
    natsOptions* settings = nullptr;
    check(natsOptions_Create(&settings), "starting the client");
    const NatsHandle<natsOptions, natsOptions_Destroy> owned(settings);
    const char* url = server.url.c_str();
    check_setting(natsOptions_SetServers(settings, &url, 1), "--nats is not a list of URLs");
    UserCredentials user;
    set_credentials(settings, options, user);
    set_tls(settings, options, server);
    natsOptions_SetName(settings, ("hearsay " + zone).c_str());
    natsOptions_SetAllowReconnect(settings, false);
    natsOptions_SetTimeout(settings, timeout_ms);
    natsOptions_SetWriteDeadline(settings, timeout_ms);
    // The client's default handler bypasses the log. The next call reports the error anyway.
    natsOptions_SetErrorHandler(settings, [](natsConnection*, natsSubscription*, natsStatus, void*) {}, nullptr);
    natsConnection* connection = nullptr;
    constexpr int64_t grace_ms = 100;  // Lets the client's own timeout fire first, where it works.
    const Watchdog watchdog(server.port(), std::chrono::milliseconds(timeout_ms + grace_ms));
    const natsStatus status = natsConnection_Connect(&connection, settings);
    if (status != NATS_OK && watchdog.has_fired())
        throw BrokerError(status == NATS_SSL_ERROR ? "the TLS handshake timed out" : "connecting timed out");
    check_connected(status, options);
    return connection;
}

}  // namespace

std::string_view content_of(const NatsMessage& message) {
    return {natsMsg_GetData(message.get()), static_cast<size_t>(natsMsg_GetDataLength(message.get()))};
}

void check(natsStatus status, const std::string& doing) {
    if (status != NATS_OK) throw BrokerError(doing + ": " + natsStatus_GetText(status));
}

Connection::Connection(const BrokerOptions& options, ServerPool& servers, const std::string& zone, int64_t timeout_ms,
                       const std::stop_token& stop)
    : servers_(servers) {
    if (servers.size() == 0) throw BrokerError("--nats is not a list of URLs", true);
    BrokerError worst("connecting was given up");
    for (size_t left = servers.size(); left > 0 && !stop.stop_requested(); --left, servers.advance()) {
        try {
            handle_.reset(connect_to(servers.current(), options, zone, timeout_ms));
            return;
        } catch (const BrokerError& error) {
            if (!worst.is_lasting) worst = error;
        }
    }
    throw BrokerError(worst);
}

Connection::~Connection() {
    char** urls = nullptr;
    int count = 0;
    if (natsConnection_GetDiscoveredServers(get(), &urls, &count) != NATS_OK) return;
    const NatsHandle<void, free> list(static_cast<void*>(urls));
    std::vector<std::string> announced;
    for (char* url : std::span(urls, static_cast<size_t>(count)))
        announced.emplace_back(NatsHandle<char, free>(url).get());
    servers_.learn(announced);
}

}  // namespace hearsay::cluster
