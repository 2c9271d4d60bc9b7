#pragma once

#include <string>

#include "training/trainer.hpp"

namespace hearsay::training {

/// An SVG picture: the four learning curves, and paths in one same world before and after training.
std::string draw_training(const Training& training, const Environment& environment);

}  // namespace hearsay::training
