// What a proposal rests on and leaves out, in words for the customer.

#pragma once

#include <string>
#include <vector>

#include "emit/report/sections.hpp"

namespace railwright {

std::vector<std::string> proposal_assumptions(const ReportData& data);

/// The general ones, then the author's own.
std::vector<std::string> proposal_exclusions(const Design& design);

}  // namespace railwright
