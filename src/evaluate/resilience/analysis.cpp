// Runs the measures of each fabric.

#include "evaluate/resilience/analysis.hpp"

#include <set>

#include "evaluate/resilience/bisection.hpp"
#include "evaluate/resilience/paths.hpp"
#include "model/figures/summary.hpp"
#include "support/parallel.hpp"

namespace railwright {
namespace {

/// Names the switches whose delay is unknown, and those where it rests on no vendor's word.
void review_delays(const Design& design, Analysis& analysis) {
  std::set<ModelId> models;
  for (const Device& device : design.devices) {
    if (is_switch(device.role)) models.insert(device.model);
  }
  std::vector<std::string> clauses;
  std::vector<std::string> unknown;
  std::vector<std::string> doubtful;
  for (const ModelId id : models) {
    const std::optional<double> delay = design.catalog.models[id].latency_ns;
    const Entry& entry = design.catalog.entry_of(id);
    if (!delay) {
      unknown.push_back(entry.id);
      doubtful.push_back(entry.id);
      continue;
    }
    const YamlValue* fact = entry.facts->find("latency_ns");
    const Grade grade =
        fact != nullptr ? design.catalog.sources.at(fact->source).grade : Grade::user;
    if (grade == Grade::vendor || grade == Grade::user) continue;
    doubtful.push_back(entry.id);
    clauses.push_back(entry.id + " is assumed to take " + decimal(*delay) + " ns (" +
                      name_of(grade) + ")");
  }
  if (!unknown.empty()) clauses.push_back("the delay of " + list_text(unknown) + " is unknown");
  if (const Count unknown_cables = std::ranges::count_if(
          design.links, [](const Link& link) { return link.cable.is_unknown(); });
      unknown_cables > 0)
    analysis.diagnostics.emplace_back(
        Code::prediction_caveat,
        Message("the latencies leave out the cables of {links}, whose lengths are unknown",
                as_count(unknown_cables, "link")),
        "A cable adds about 5 ns a metre.");
  if (clauses.empty()) return;
  analysis.diagnostics.emplace_back(Code::prediction_caveat,
                                    Message("{entries}", as_summary(join(clauses, "; "), doubtful)),
                                    "Give a switch's latency_ns in a catalog file.");
}

}  // namespace

FabricAnalysis analyze_fabric(const Design& design, Fabric fabric) {
  const SwitchGraph graph(design, fabric);
  FabricAnalysis analysis{fabric};
  measure_bisection(design, graph, analysis);
  measure_paths(design, graph, analysis);
  return analysis;
}

Analysis analyze(const Design& design, const Control& control) {
  Analysis analysis{summarise(design).gpus};
  control.begin("bisection and failures");
  side_by_side(
      design.links.size(),
      [&] {
        for (const Fabric fabric : design.fabrics()) {
          control.poll();
          analysis.fabrics.push_back(analyze_fabric(design, fabric));
        }
      },
      [&] {
        if (design.network_of(Fabric::compute) != nullptr)
          analysis.failures = single_failures(design, control);
      });
  review_delays(design, analysis);
  return analysis;
}

}  // namespace railwright
