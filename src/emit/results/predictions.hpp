// Analyses, simulations and comparisons, as text and JSON.

#pragma once

#include "emit/results/findings.hpp"
#include "evaluate/comparison/exploration.hpp"
#include "evaluate/resilience/analysis.hpp"
#include "evaluate/simulation/simulate.hpp"

namespace railwright {

/// A share as "96.9%". It takes more decimals rather than round a loss up to 100%.
std::string percent_text(double share);
/// "51.2 Tb/s", or "280 Gb/s".
std::string bandwidth_text(Count gbps);
Json impact_json(const Impact& impact);
Json bisection_json(const Bisection& bisection);

/// The worst single failure of each kind, for the terminal and the report alike.
DataTable failure_table(const std::vector<FailureAnalysis>& failures);

std::string analysis_text(const Analysis& analysis, const Style& style);
/// With a report, the document also has `outage`.
Json analysis_json(const Design& design, const Analysis& analysis,
                   const OutageReport* report = nullptr);

/// The nodes to drain, as a host list for Slurm.
std::string drained_hosts(const Design& design, const OutageReport& report);
std::string outage_text(const Design& design, const OutageReport& report);
/// The `outage` of analysis_json.
Json outage_json(const Design& design, const OutageReport& report);

std::string simulation_text(const Design& design, const SimulationRequest& request,
                            const Simulation& simulation, const Style& style);
Json simulation_json(const Design& design, const SimulationRequest& request,
                     const Simulation& simulation);

/// A table with a column for each design.
std::string comparison_text(const std::vector<Scorecard>& designs, const Style& style);
Json comparison_json(const std::vector<Scorecard>& designs);

std::string exploration_text(const Exploration& exploration, const Style& style);
Json exploration_json(const Exploration& exploration);

}  // namespace railwright
