#include "steering/mlp.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "steering/mlp_kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/simd/highway_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hearsay::HWY_NAMESPACE {

/// Computes two units at a time, to hide the latency of the additions.
void run_layer(const float* weights, std::span<const Batched> inputs, std::span<Batched> units, bool squash) {
    const Eight<float> d;
    const auto one = hn::Set(d, 1);
    const size_t stride = 1 + inputs.size();
    for (size_t lane = 0; lane < batch_size; lane += width_of<Eight<float>>) {
        for (size_t unit = 0; unit < units.size(); unit += 2) {
            const float* own = weights + unit * stride;
            auto first = hn::Set(d, own[0]);
            auto second = hn::Set(d, own[stride]);
            for (size_t input = 0; input < inputs.size(); ++input) {
                const auto value = hn::LoadU(d, inputs[input].data() + lane);
                first = first + value * hn::Set(d, own[1 + input]);
                second = second + value * hn::Set(d, own[stride + 1 + input]);
            }
            hn::StoreU(squash ? first / (one + hn::Abs(first)) : first, d, units[unit].data() + lane);
            hn::StoreU(squash ? second / (one + hn::Abs(second)) : second, d, units[unit + 1].data() + lane);
        }
    }
}

}  // namespace hearsay::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hearsay {

HWY_EXPORT(run_layer);

void run_mlp(const Mlp& net, std::span<const Batched> inputs, std::span<Batched> hidden, std::span<Batched> outputs) {
    HEARSAY_DISPATCH(run_layer)(net.weights.data(), inputs.first(net.inputs), hidden.first(net.hidden), true);
    HEARSAY_DISPATCH(run_layer)
    (net.weights.data() + net.output_layer(), hidden.first(net.hidden), outputs.first(net.outputs), false);
}

}  // namespace hearsay
#endif
