// The names of a workload's choices.

#include "model/workload.hpp"

namespace railwright {

RAILWRIGHT_NAMES(Precision, "bf16", "fp8", "mxfp8", "nvfp4")
RAILWRIGHT_NAMES(Recompute, "none", "selective", "full")
RAILWRIGHT_NAMES(Routing, "static", "ecmp", "adaptive")

}  // namespace railwright
