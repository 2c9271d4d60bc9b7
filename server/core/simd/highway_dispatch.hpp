#pragma once

#include <hwy/highway.h>

namespace hearsay {

/// The chosen instruction set's index in Highway's dispatch tables. At 0, Highway chooses again.
extern size_t dispatch_index;

}  // namespace hearsay

// Highway's own macro calls into its shared library for the index, which costs more than the smaller kernels do.
#if (HWY_TARGETS & (HWY_TARGETS - 1)) == 0
#define HEARSAY_DISPATCH(kernel) HWY_STATIC_DISPATCH(kernel)
#else
#define HEARSAY_DISPATCH(kernel) (*HWY_DISPATCH_TABLE(kernel)[hearsay::dispatch_index])
#endif
