#pragma once

#include <stdexcept>

namespace hearsay::store {

/// What was saved is not as it was written.
class Damaged : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace hearsay::store
