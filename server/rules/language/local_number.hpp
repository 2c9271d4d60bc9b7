#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace hearsay::loading {

/// A number or a time as a spreadsheet shows it, with either decimal mark and perhaps with its thousands grouped.
/// Each reading is in the form that world files use. `1,234` has both, and text that is no number has neither.
struct LocalNumber {
    std::optional<std::string> with_point, with_comma;

    explicit LocalNumber(std::string_view text);

    bool is_ambiguous() const { return with_point && with_comma && *with_point != *with_comma; }
};

}  // namespace hearsay::loading
