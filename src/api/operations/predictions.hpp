// The operations that predict how a design performs.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api/context.hpp"
#include "api/operations/result.hpp"
#include "evaluate/resilience/analysis.hpp"
#include "evaluate/simulation/simulate.hpp"
#include "support/files/output_file.hpp"

namespace railwright {

struct AnalyzeRequest {
  std::vector<std::string> fail;  ///< Things that are lost together.
  bool outage_only = false;       ///< Assess their loss alone, which is far quicker.
};

struct AnalyzeResult {
  const Design* design = nullptr;
  std::optional<Analysis> analysis;
  std::optional<OutageReport> outage;

  /// Without an analysis, the outage has totals and lists only the 100 nodes that are worst hit.
  [[nodiscard]] Json json() const;
  [[nodiscard]] std::string text(const TextOptions& options) const;
  [[nodiscard]] static int status() { return 0; }
};

AnalyzeResult analyze_operation(const Design& design, const AnalyzeRequest& request,
                                const Context& context);

/// Each field is as people type it.
struct SimulateRequest {
  std::optional<std::string> operation;
  std::vector<std::string> sizes;
  std::optional<std::string> algorithm;
  std::optional<std::string> routing;
  std::vector<std::string> jobs;
  std::vector<std::string> fail;
  std::optional<std::string> flows_file;
  std::optional<int> queue_pairs;
  std::optional<int> seeds;
  std::optional<int> seed;
  bool with_routes = false;  ///< The caller will ask for routes().
  std::optional<int> stride;
};

struct SimulateResult {
  const Design* design = nullptr;
  SimulationRequest request;
  Simulation simulation;

  [[nodiscard]] Json json() const;
  [[nodiscard]] std::string text(const TextOptions& options) const;
  [[nodiscard]] int status() const { return exit_status(simulation.diagnostics); }
  /// How many destinations static routing sends over each link.
  [[nodiscard]] OutputFile routes() const;
};

/// All of the request that needs no design, so that a slip can be reported before one is made.
SimulationRequest read_simulation_request(const SimulateRequest& request, const Context& context);

SimulateResult simulate_operation(const Design& design, const SimulateRequest& request,
                                  const Context& context);

}  // namespace railwright
