#pragma once

#include <string>
#include <vector>

#include "core/text/diagnostic.hpp"

namespace hearsay::tiled {

/// Deduplicates warnings: each message is reported once, with its first location and a count.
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
