#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

namespace hearsay {

/// Inference runs for this many agents at once, one per SIMD lane. No sum crosses lanes, so every instruction set gives
/// the same bits.
constexpr size_t batch_size = 8;

/// One input, hidden unit or output, for each agent of a batch.
using Batched = std::array<float, batch_size>;

/// A neural network (multilayer perceptron) with one hidden layer of softsign units and linear outputs.
struct Mlp {
    Mlp() = default;

    /// With all weights 0. `hidden_count` and `output_count` must be even.
    Mlp(size_t input_count, size_t hidden_count, size_t output_count)
        : inputs(input_count),
          hidden(hidden_count),
          outputs(output_count),
          weights(output_layer() + outputs * (1 + hidden)) {}

    size_t inputs = 0, hidden = 0, outputs = 0;
    std::vector<float> weights;  ///< For each hidden unit and then each output: its bias, then a weight for each input.

    /// Where the outputs' weights begin.
    size_t output_layer() const { return hidden * (1 + inputs); }

    friend bool operator==(const Mlp&, const Mlp&) = default;
};

/// Inference (the forward pass): fills `hidden` and `outputs`.
void run_mlp(const Mlp& net, std::span<const Batched> inputs, std::span<Batched> hidden, std::span<Batched> outputs);

}  // namespace hearsay
