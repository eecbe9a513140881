#pragma once

// The diagnostics of captures, logs and quotes, as in codes.hpp.
// clang-format off
#define RAILWRIGHT_FIELD_CODES(X)
// clang-format on
