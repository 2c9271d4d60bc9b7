#pragma once

#include <string>
#include <string_view>

namespace hearsay {

/// The bytes in the valid UTF-8 character that `text` starts with, or 0 when it starts with none.
size_t character_size(std::string_view text);

/// The characters in UTF-8 text, which is what columns count.
int character_count(std::string_view text);

struct DecodedText {
    std::string text;     ///< Up to the fault, if there is one.
    std::string problem;  ///< Empty when all was text.
};

/// From UTF-8 or UTF-16 with any line ends, to UTF-8 with \n and no byte order mark.
DecodedText decode_text(std::string_view bytes);

}  // namespace hearsay
