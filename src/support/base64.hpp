// Bytes as text, in base64.

#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace railwright {

std::string to_base64(std::string_view bytes);

/// Absent for a text that is not base64.
std::optional<std::string> from_base64(std::string digits);

}  // namespace railwright
