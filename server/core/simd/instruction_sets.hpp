#pragma once

#include <string>
#include <vector>

namespace hearsay {

/// The instruction sets that the kernels can use on this processor, best first. The last is plain scalar code.
std::vector<std::string> instruction_sets();

/// Makes every kernel in the process use one of `instruction_sets()`. Not safe while a kernel runs.
void use_instruction_set(const std::string& name);

}  // namespace hearsay
