// A threshold is a share of a prediction. The shares leave room for the simulator's measured
// error, which grows as messages shrink: see docs/calibration.md.

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "evaluate/acceptance/test_plan.hpp"

namespace railwright {
namespace {

constexpr Count bandwidth_bound_bytes = Count{4} << 30;

double share_at(Count bytes) {
  return reaches(bytes, bandwidth_bound_bytes) ? 0.8
         : reaches(bytes, min_decisive_bytes)  ? 0.7
                                               : 0.5;
}

/// Equal for runs that must give the same result: those that take as many nodes from each unit in
/// turn, on the same GPUs, where those nodes' links are as fast and their leaves have the same
/// uplinks.
std::string shape_key(const TestPlan& plan, const SimulationRequest& request) {
  const Design& design = plan.design;
  const Job& job = request.jobs.front();
  std::vector<DeviceId> nodes = job.nodes;
  for (const ListedFlow& flow : job.flows) nodes.push_back(flow.from.node);
  std::string key =
      fmt::format("{} {} {} {}", name_of(job.operation), fmt::join(request.sizes, ","),
                  request.algorithm.has_value(), request.fail.size());
  for (const ListedFlow& flow : job.flows)
    key += fmt::format(" g{}{}", flow.from.gpu.value_or(no_index),
                       design.unit_of(flow.from.node) == design.unit_of(flow.to.node) ? "" : "x");
  for (const DeviceId node : nodes) {
    for (const auto& [adapter, id] : plan.links[node])
      key += fmt::format(" {}:{}/{}", adapter, design.links[id].gbps,
                         plan.uplink_gbps[design.links[id].z.device]);
  }
  for (std::size_t i = 1; i < nodes.size(); ++i) {
    const Device& node = design.devices[nodes[i]];
    const Device& before = design.devices[nodes[i - 1]];
    key += node.unit != before.unit ? 'u' : node.rack != before.rack ? 'r' : '.';
  }
  return key;
}

}  // namespace

std::vector<Count> test_sizes() {
  std::vector<Count> sizes;
  for (Count bytes = min_judged_bytes; bytes <= largest_test_bytes; bytes *= 2)
    sizes.push_back(bytes);
  return sizes;
}

const std::vector<double>& Thresholds::predict(const SimulationRequest& request) {
  const auto [known, fresh] = predictions_.try_emplace(shape_key(*plan_, request));
  std::vector<double>& rates = known->second;
  if (!fresh) return rates;
  // What the simulator refuses has no threshold, and whoever asked says so.
  Diagnostics refused;
  collect(refused, [&] {
    const Simulation simulation = simulate(plan_->design, request, {plan_->control.stop});
    const JobResult& job = simulation.jobs.front();
    constants_ = simulation.constants;
    if (simulation.routing == Routing::fixed) why_static_ = simulation.routing_why;
    if (job.partitioned) return;
    if (job.operation == Operation::flows) {
      rates = {static_cast<double>(largest_test_bytes) / std::ranges::max(job.flow_times_us) /
               1000};
      return;
    }
    for (const SizeResult& result : job.results) rates.push_back(result.min_busbw_gb_s);
  });
  return rates;
}

const Collectives& Thresholds::constants() {
  if (!constants_) {
    const std::vector<DeviceId> two(
        plan_->nodes.begin(),
        plan_->nodes.begin() + std::min<std::ptrdiff_t>(2, std::ssize(plan_->nodes)));
    constants_ =
        simulate(plan_->design, {{{Operation::all_reduce, two}}, {largest_test_bytes}}).constants;
  }
  return *constants_;
}

std::vector<SizeThreshold> Thresholds::collective(Operation op, const std::vector<DeviceId>& nodes,
                                                  const std::vector<Count>& sizes) {
  if (sizes.empty()) return {};
  SimulationRequest request{{{op, nodes}}, sizes};
  const std::vector<double>& best = predict(request);
  // NCCL may keep to a ring at sizes where another algorithm would be faster.
  request.algorithm = Algorithm::ring;
  const std::vector<double>& ring = op == Operation::all_reduce ? predict(request) : best;
  std::vector<SizeThreshold> thresholds;
  for (std::size_t i = 0; i < best.size(); ++i) {
    const double floor = !reaches(sizes[i], bandwidth_bound_bytes) && i < ring.size()
                             ? std::min(best[i], ring[i])
                             : best[i];
    thresholds.push_back({sizes[i], best[i], floor * share_at(sizes[i])});
  }
  return thresholds;
}

double Thresholds::rail_gb_s(int rail) const {
  double gbps = 0;
  for (const NodeAdapter& adapter : plan_->adapters)
    gbps += adapter.rail == rail ? adapter.gbps : 0;
  return gbps / 8;
}

std::vector<SizeThreshold> Thresholds::rail(int rail, const std::vector<DeviceId>& nodes,
                                            const std::vector<Count>& sizes) {
  const auto adapter = std::ranges::find(plan_->adapters, rail, &NodeAdapter::rail);
  if (adapter == plan_->adapters.end() || nodes.size() < 2) return {};
  Job ring{Operation::flows};
  for (std::size_t i = 0; i < nodes.size(); ++i)
    ring.flows.push_back({{nodes[i], adapter->gpu},
                          {nodes[(i + 1) % nodes.size()], adapter->gpu},
                          largest_test_bytes});
  const std::vector<double>& flows = predict({{ring}});
  if (flows.empty()) return {};
  // The test turns the scale-up link off, so inside one domain it is still the rail that binds.
  const double gb_s = std::min(flows.front(), rail_gb_s(rail) * constants().fabric_efficiency);
  const double steps = 2.0 * static_cast<double>(nodes.size() - 1);
  std::vector<SizeThreshold> thresholds;
  for (const Count bytes : sizes) {
    const double sent =
        static_cast<double>(bytes) * bus_factor(Operation::all_reduce, std::ssize(nodes));
    const double predicted = sent / ((sent / gb_s) + (steps * constants().step_us * 1000));
    thresholds.push_back({bytes, predicted, predicted * share_at(bytes)});
  }
  return thresholds;
}

double Thresholds::pair_gbps(int adapter) {
  return plan_->adapters[adapter].gbps * constants().fabric_efficiency;
}

double Thresholds::permutation_gbps(int adapter) {
  const int gpu = plan_->adapters[adapter].gpu;
  Job all{Operation::flows};
  for (const NodePair& pair : plan_->permutation)
    all.flows.push_back({{pair.client, gpu}, {pair.server, gpu}, largest_test_bytes});
  const std::vector<double>& flows = predict({{all}});
  if (flows.empty()) return 0;
  // The flow takes all the planes of its rail, and the adapter is one of them.
  const NodeAdapter& own = plan_->adapters[adapter];
  return std::min(flows.front() * own.gbps / rail_gb_s(own.rail), pair_gbps(adapter));
}

Operation Thresholds::drill_operation() {
  return collective(Operation::alltoall, plan_->nodes, test_sizes()).empty() ? Operation::all_reduce
                                                                             : Operation::alltoall;
}

double Thresholds::share_kept(Operation op, Count bytes) {
  SimulationRequest request{{{op, plan_->nodes}}, {bytes}};
  const std::vector<double>& whole = predict(request);
  request.fail = {plan_->drill_target};
  const std::vector<double>& harmed = predict(request);
  return whole.empty() || harmed.empty() ? 0 : std::min(1.0, harmed.front() / whole.front());
}

}  // namespace railwright
