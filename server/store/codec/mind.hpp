#pragma once

#include <memory>

#include "mind/mind.hpp"
#include "store/codec/context.hpp"

namespace hearsay::store {

namespace sighting_flag {
constexpr uint32_t in_sight = 1, moving = 2, lasting = 4, missing = 8, detailed = 16;
}

void write_mind(const Encoder& encoder, const Mind& mind, saved::Mind& out);

/// Drops whatever the decoder's rules have no name or capacity for. If they differ from the writer's rules, call
/// `migrate` afterwards with an identity remap, which trims the behavior stacks to what these rules allow.
std::unique_ptr<Mind> read_mind(const Decoder& decoder, const saved::Mind& from, KindId kind, BlockPool* pool);

// The agent's Memory, as part of `write_mind` and `read_mind`.
void write_memory(const Encoder& encoder, const Memory& memory, saved::Mind& out);
void read_memory(const Decoder& decoder, const saved::Mind& from, Memory& memory);

void write(const Encoder& encoder, const Observation& seen, saved::Observation* out);
Observation read_saved(const Decoder& decoder, const saved::Observation& seen);

}  // namespace hearsay::store
