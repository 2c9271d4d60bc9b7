#pragma once

#include <cmath>
#include <functional>
#include <span>
#include <vector>

#include "core/math/random.hpp"

/// Helpers shared by policy gradient and evolution strategies. Like the simulation they use only + - * / and square
/// roots, so the same seed gives the same nets on every machine.
namespace hearsay::training {

/// Approximately normal, with mean 0 and standard deviation 1: the sum of four uniform numbers (Irwin-Hall).
inline float gaussian_noise(RandomKey key) {
    int sum = 0;
    for (unsigned shift = 0; shift < 64; shift += 16) sum += static_cast<int>(key.bits() >> shift & 0xffffU);
    return (static_cast<float>(sum) / 65535 - 2) * 1.7320508F;
}

/// The mean reward at each step of learning.
using LearningCurve = std::vector<float>;

/// Called after each generation, with its mean score.
using OnGeneration = std::function<void(int generation, float score)>;

/// The Adam optimizer (Kingma and Ba), for gradient ascent.
class Adam {
public:
    explicit Adam(size_t size) : means_(size), squares_(size) {}

    void ascend(std::span<float> weights, std::span<const float> gradient, float rate) {
        constexpr float mean_decay = 0.9F;
        constexpr float square_decay = 0.99F;
        mean_left_ *= mean_decay;
        square_left_ *= square_decay;
        for (size_t i = 0; i < weights.size(); ++i) {
            means_[i] += (1 - mean_decay) * (gradient[i] - means_[i]);
            squares_[i] += (1 - square_decay) * (gradient[i] * gradient[i] - squares_[i]);
            weights[i] += rate * means_[i] / (1 - mean_left_) / (std::sqrt(squares_[i] / (1 - square_left_)) + 1e-6F);
        }
    }

private:
    std::vector<float> means_, squares_;
    float mean_left_ = 1, square_left_ = 1;
};

/// From `first` at step 0 toward `last` at step `steps`.
inline float lerp_by_step(float first, float last, int step, int steps) {
    return first + (last - first) * static_cast<float>(step) / static_cast<float>(steps);
}

}  // namespace hearsay::training
