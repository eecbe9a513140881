#pragma once

// The diagnostics of exports, as in codes.hpp.
// clang-format off
#define RAILWRIGHT_EXPORT_CODES(X)
// clang-format on
