#pragma once

#include <string>

#include "training/trainer.hpp"

namespace hearsay::training {

/// An SVG chart: the four learning curves, and paths in the same episode before and after training.
std::string draw_training(const Training& training, const Environment& environment);

}  // namespace hearsay::training
