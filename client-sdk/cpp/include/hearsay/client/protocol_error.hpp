#pragma once

#include <stdexcept>

namespace hearsay::client {

/// The server sent what cannot be. A Client catches it, and treats the connection as lost.
class ProtocolError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace hearsay::client
