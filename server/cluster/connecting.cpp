#include "cluster/connecting.hpp"

#include <algorithm>
#include <cstring>
#include <fstream>
#include <sstream>
#include <vector>

#include "cluster/registry.hpp"
#include "core/files.hpp"
#include "core/spelling.hpp"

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

void set_servers(natsOptions* settings, const std::string& urls) {
    std::vector<std::string> each;
    std::istringstream list(urls);
    for (std::string url; std::getline(list >> std::ws, url, ',');) each.push_back(url);
    std::vector<const char*> pointers;
    pointers.reserve(each.size());
    for (const std::string& url : each) pointers.push_back(url.c_str());
    check_setting(natsOptions_SetServers(settings, pointers.data(), static_cast<int>(pointers.size())),
                  "--nats is not a list of URLs");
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
        found = {};  // Its message might quote the file.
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

void set_tls(natsOptions* settings, const BrokerOptions& options) {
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

}  // namespace

void check(natsStatus status, const std::string& doing) {
    if (status != NATS_OK) throw BrokerError(doing + ": " + natsStatus_GetText(status));
}

NatsConnection connect_to_nats(const BrokerOptions& options, const std::string& zone, int64_t timeout_ms) {
    natsOptions* settings = nullptr;
    check(natsOptions_Create(&settings), "starting the client");
    const NatsHandle<natsOptions, natsOptions_Destroy> owned(settings);
    set_servers(settings, options.urls);
    UserCredentials user;
    set_credentials(settings, options, user);
    set_tls(settings, options);
    natsOptions_SetName(settings, ("hearsay " + zone).c_str());
    natsOptions_SetAllowReconnect(settings, false);
    natsOptions_SetTimeout(settings, timeout_ms);
    natsOptions_SetWriteDeadline(settings, timeout_ms);
    // The client's own handler prints past the log. What goes wrong shows in the next call anyway.
    natsOptions_SetErrorHandler(settings, [](natsConnection*, natsSubscription*, natsStatus, void*) {}, nullptr);
    natsConnection* connection = nullptr;
    check_connected(natsConnection_Connect(&connection, settings), options);
    return NatsConnection(connection);
}

}  // namespace hearsay::cluster
