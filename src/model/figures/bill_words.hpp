// The words for the bill's terms.

#pragma once

#include <string>
#include <string_view>

#include "model/bill.hpp"

namespace railwright {

/// "node links", "leaf-spine links".
std::string_view title_of(LinkClass link_class);

/// What some parts are for: "compute node links".
std::string purpose_text(const Purpose& purpose);

/// The same with how they were counted: "compute node links: occupied cages".
std::string term_text(const BomLine& line, const Term& term);

/// The line's terms as one sentence that ends in its quantity.
std::string why_of(const BomLine& line);

}  // namespace railwright
