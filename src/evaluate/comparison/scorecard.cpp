// Measures a design for comparison.

#include "evaluate/comparison/scorecard.hpp"

#include <algorithm>

#include "evaluate/simulation/request.hpp"
#include "evaluate/simulation/simulate.hpp"
#include "support/files/format_version.hpp"

namespace railwright {
namespace {

void add_predictions(const Design& design, const Control& control, Scorecard& card) {
  for (const Operation operation : {Operation::all_reduce, Operation::alltoall}) {
    // A job that cannot be predicted, such as one of a single GPU, leaves its figure empty.
    Diagnostics unpredictable;
    collect(unpredictable, [&] {
      const Simulation simulation =
          simulate(design, {.jobs = {{operation}}, .sizes = {scorecard_bytes}}, {control.stop});
      card.routing = name_of(simulation.routing);
      for (const SizeResult& row : simulation.jobs.front().results)
        (operation == Operation::alltoall ? card.alltoall_gb_s : card.all_reduce_gb_s) =
            row.busbw_gb_s;
    });
  }
}

void add_strided_groups(const Design& design, const Control& control, Scorecard& card) {
  constexpr Count usual_groups = 16;
  card.strided_groups = static_cast<int>(std::min(usual_groups, card.metrics.summary.nodes / 4));
  if (card.strided_groups < 2 || !card.all_reduce_gb_s) return;
  const Simulation simulation = simulate(
      design, {.jobs = strided_jobs(design, {}, card.strided_groups), .sizes = {scorecard_bytes}},
      control);
  for (const JobResult& job : simulation.jobs) {
    for (const SizeResult& row : job.results)
      card.strided_gb_s = std::min(card.strided_gb_s.value_or(row.busbw_gb_s), row.busbw_gb_s);
  }
}

void add_analysis(const Design& design, const Control& control, Scorecard& card) {
  const FabricAnalysis compute = analyze_fabric(design, Fabric::compute);
  card.max_switch_hops = compute.max_switch_hops;
  for (const LongestPath& path : compute.paths) {
    if (path.switches == compute.max_switch_hops)
      card.latency_ns = std::max(card.latency_ns, path.latency_ns);
  }
  const auto harm = [](const Impact& impact) {
    return std::pair(impact.gpus_cut_off, -impact.bandwidth_left);
  };
  for (const FailureAnalysis& failure : single_failures(design, control)) {
    for (const FailureCase& one : failure.cases) {
      for (const NamedFailure& named : {one.worst, one.weakest.value_or(one.worst)}) {
        if (failure.kind == FailureKind::plane || harm(named.impact) <= harm(card.worst_impact))
          continue;
        card.worst_failure = named.name;
        card.worst_impact = named.impact;
      }
    }
  }
}

Metrics metrics_of(const Design& design) {
  Metrics metrics{summarise(design), costs_of(design)};
  for (std::size_t line = 0; metrics.costs && line < design.bom.size(); ++line) {
    if (!metrics.costs->lines[line].cost)
      metrics.unpriced[design.catalog.parts[design.bom[line].part].number] =
          design.bom[line].quantity;
  }
  const FabricStrength strength = compute_strength(design);
  metrics.bisection = strength.bisection;
  const bool rails_apart = design.layout() == Layout::rail_only && design.rails() > 1;
  metrics.gpu_gbps = rails_apart ? 0 : strength.gpu_gbps;
  const FabricFigures compute = count_fabrics(design).front();
  metrics.oversubscription = compute.oversubscription;
  metrics.core_oversubscription = compute.core_oversubscription;
  metrics.switch_failure = strength.worst;
  metrics.ownership = ownership_of(design);
  return metrics;
}

}  // namespace

Scorecard brief_score(const Design& design) {
  Scorecard card{.metrics = metrics_of(design),
                 .protocol = design.protocol_of(Fabric::compute),
                 .layout = design.layout(),
                 .planes = design.planes(),
                 .media = design.requirements.of(Fabric::compute).media,
                 .cables = static_cast<Count>(design.cables.size())};
  for (const GroupId id : design.groups.ids()) {
    const GroupFigures& group = card.metrics.summary.groups[id.index()];
    card.platform += (card.platform.empty() ? "" : "+") + group.platform;
    card.adapters += group.nodes * std::ssize(design.groups[id].rails);
  }
  std::vector<std::string> leaves;
  for (const Device& device : design.devices) {
    if (!is_switch(device.role)) continue;
    if (device.fabric == Fabric::compute) {
      ++card.tiers.at(static_cast<std::size_t>(std::min(device.tier, 3) - 1));
      const std::string& id = design.catalog.id_of(device.model);
      if (device.tier == 1 && std::ranges::count(leaves, id) == 0) leaves.push_back(id);
    }
    card.power_is_estimated =
        card.power_is_estimated || !design.catalog.models[device.model].max_power;
  }
  card.leaf = join(leaves, "+");
  for (const Diagnostic& diagnostic : design.diagnostics) {
    const std::string code(describe(diagnostic.code).name);
    if (diagnostic.severity == Severity::warning && std::ranges::count(card.warnings, code) == 0)
      card.warnings.push_back(code);
  }
  return card;
}

Scorecard score(const Design& design, std::string name, const Control& control) {
  Scorecard card = brief_score(design);
  card.name = std::move(name);
  card.predicted = true;
  add_analysis(design, {control.stop}, card);
  add_predictions(design, control, card);
  add_strided_groups(design, {control.stop}, card);
  add_training(design, control, card);
  return card;
}

void add_training(const Design& design, const Control& control, Scorecard& card) {
  if (!design.workload.model.empty())
    card.metrics.training = predict_own_workload(design, {control.stop});
}

std::optional<double> Metrics::cost_for_speed() const {
  if (!costs || !training || !training->training) return std::nullopt;
  return (ownership ? ownership->total() : to_currency(costs->total.amount)) /
         training->training->sustained_tokens_per_s();
}

}  // namespace railwright
