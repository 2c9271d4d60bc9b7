#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

namespace hearsay {

/// A source range within one line of a user's file. Lines and columns count from 1; 0 means unknown.
struct Location {
    std::string file;
    int line = 0;
    int column = 0;
    int length = 0;
};

enum class Severity : uint8_t { error, warning };

struct Diagnostic {
    Location where;
    std::string message;
    Severity severity = Severity::error;
    std::string source_line;  ///< The text of that line, once Files::quote has filled it in.
};

/// "file:line:column: error: message", then the line with the range underlined. Control characters are escaped.
std::string describe(const Diagnostic& diagnostic);

/// Bad input. `what()` describes every diagnostic, one after another.
class InputError : public std::runtime_error {
public:
    InputError(Location where, std::string message);
    explicit InputError(std::vector<Diagnostic> diagnostics);

    const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

private:
    std::vector<Diagnostic> diagnostics_;
};

}  // namespace hearsay
