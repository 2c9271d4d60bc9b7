#pragma once

#include <string>
#include <vector>

#include "core/text/diagnostic.hpp"

namespace hearsay::tiled {

/// A map repeats its faults, so each message is given once, with its first position and a count.
class Warnings {
public:
    void add(const Location& where, const std::string& message);
    std::vector<Diagnostic> list() const;

private:
    struct Entry {
        Location first;
        std::string message;
        int count = 0;
    };

    std::vector<Entry> entries_;
};

}  // namespace hearsay::tiled
