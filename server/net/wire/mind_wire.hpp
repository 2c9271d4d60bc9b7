#pragma once

#include "model/explanation.hpp"
#include "net/wire/wire_fwd.hpp"

namespace hearsay::net {

void to_wire(const why::Who& who, v1::Who& out);
void to_wire(const why::Explanation& explanation, v1::Explanation& out);
void to_wire(const why::MindPicture& picture, v1::MindPicture& out);
void to_wire(const why::Holder& holder, v1::Holder& out);

/// Encodes the answer to "why", or to "why not" if `not_option` is set. Throws InputError if there is no such option.
void to_wire(const why::Explanation& explanation, const std::string& not_option, v1::Because& out);

}  // namespace hearsay::net
