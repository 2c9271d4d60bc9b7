#pragma once

#include <stdexcept>

namespace hearsay::store {

/// A store cannot be opened, read or written. The message is for the operator.
class StoreError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Another process holds the folder's lock.
class FolderInUse : public StoreError {
public:
    using StoreError::StoreError;
};

/// Saved data is corrupt.
class CorruptionError : public StoreError {
public:
    using StoreError::StoreError;
};

}  // namespace hearsay::store
