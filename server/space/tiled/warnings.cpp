#include "space/tiled/warnings.hpp"

#include <algorithm>

namespace hearsay::tiled {

void Warnings::add(const Location& where, const std::string& message) {
    constexpr size_t max_listed = 50;
    if (const auto same = std::ranges::find(entries_, message, &Entry::message); same != entries_.end())
        ++same->count;
    else if (entries_.size() < max_listed)
        entries_.push_back({where, message, 1});
    else if (entries_.size() == max_listed)
        entries_.push_back({where, "further warnings about walls are left out", 1});
    else
        ++entries_.back().count;
}

std::vector<Diagnostic> Warnings::list() const {
    std::vector<Diagnostic> found;
    found.reserve(entries_.size());
    for (const auto& [first, message, count] : entries_)
        found.push_back(
            {first, message + (count > 1 ? " (the first of " + std::to_string(count) + ")" : ""), Severity::warning});
    return found;
}

}  // namespace hearsay::tiled
