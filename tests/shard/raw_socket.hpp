#pragma once

#include <arpa/inet.h>
#include <google/protobuf/io/coded_stream.h>
#include <sys/socket.h>
#include <unistd.h>
#include <array>
#include <stdexcept>
#include <string>
#include <vector>

#include "hearsay/v1/wire.pb.h"
#include "net/transport/framing.hpp"

namespace hearsay::shard {

/// A connection to the test's own server on loopback, for sending what the SDK would not.
class RawSocket {
public:
    explicit RawSocket(const std::string& address) : file_(socket(AF_INET, SOCK_STREAM, 0)) {
        sockaddr_in server{.sin_family = AF_INET,
                           .sin_port = htons(std::stoi(address.substr(address.rfind(':') + 1))),
                           .sin_addr = {htonl(INADDR_LOOPBACK)}};
        if (connect(file_, reinterpret_cast<sockaddr*>(&server), sizeof server) != 0)
            throw std::runtime_error("cannot connect to " + address);
    }
    RawSocket(const RawSocket&) = delete;
    RawSocket& operator=(const RawSocket&) = delete;
    ~RawSocket() { close(file_); }

    void write(std::string_view bytes) const { send(file_, bytes.data(), bytes.size(), MSG_NOSIGNAL); }

    /// Takes in whatever has come. True once the server has ended the stream.
    bool has_ended() {
        std::array<char, 4096> piece{};
        ssize_t size = 0;
        while ((size = recv(file_, piece.data(), piece.size(), MSG_DONTWAIT)) > 0) received.append(piece.data(), size);
        return size == 0 || errno != EAGAIN;
    }

    std::vector<v1::ServerMessage> messages() {
        has_ended();
        std::vector<v1::ServerMessage> whole;
        std::string_view rest = received;
        while (const auto header = net::read_frame_header(rest)) {
            if (rest.size() < header->header_bytes + header->message_bytes) break;
            whole.emplace_back().ParseFromArray(rest.data() + header->header_bytes,
                                                static_cast<int>(header->message_bytes));
            rest.remove_prefix(header->header_bytes + header->message_bytes);
        }
        return whole;
    }

    std::string received;

private:
    int file_;
};

inline std::string framed(const v1::ClientMessage& message) {
    std::array<uint8_t, 5> length{};
    uint8_t* const end = google::protobuf::io::CodedOutputStream::WriteVarint32ToArray(
        static_cast<uint32_t>(message.ByteSizeLong()), length.data());
    return std::string(length.data(), end) + message.SerializeAsString();
}

inline std::string hello_frame(v1::Role role, uint32_t version = 1) {
    v1::ClientMessage message;
    message.mutable_hello()->set_protocol_version(version);
    message.mutable_hello()->set_role(role);
    return framed(message);
}

}  // namespace hearsay::shard
