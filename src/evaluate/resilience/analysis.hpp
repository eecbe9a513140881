// Bisection, paths and the effect of failures.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "evaluate/resilience/services.hpp"
#include "model/design.hpp"
#include "support/control.hpp"

namespace railwright {

/// The least bandwidth, in one direction, between two halves of a fabric's hosts.
struct Bisection {
  Count gbps = 0;           ///< The least over the splits that were tried, so an upper bound.
  Count at_least_gbps = 0;  ///< Proved for every split.

  [[nodiscard]] bool exact() const { return at_least_gbps >= gbps; }
};

enum class PathKind : std::uint8_t {
  in_unit,
  between_units,
  between_rails,
  same_leaf,
  between_leaves
};
template <>
const std::vector<std::string>& names_of<PathKind>();

/// The longest of the shortest paths between hosts that stand to one another in some way.
struct LongestPath {
  PathKind kind = PathKind::in_unit;
  int switches =
      0;  ///< 0 where the fabric has no such path, as between rails in a rail-only layout.
  double cable_ns = 0;
  std::optional<double> latency_ns;  ///< With the switches; empty if the catalog lacks a delay.
  LinkId from;                       ///< The two hosts' links.
  LinkId to;
};

struct FabricAnalysis {
  Fabric fabric = Fabric::compute;
  Count hosts = 0;           ///< On the compute fabric, the GPU nodes.
  int separate_fabrics = 0;  ///< More than 1 where groups have their own.
  Bisection bisection;       ///< The least of theirs.
  int max_switch_hops = 0;
  std::vector<LongestPath> paths;
  bool every_leaf_tried = true;  ///< Otherwise the paths are the longest to a sample of the leaves.
};

/// What an outage does to the compute fabric. A GPU's bandwidth is what it gets when all GPUs send
/// across the fabric at once, and its share is that over what it gets with nothing failed.
struct Impact {
  Count gpus_hit = 0;      ///< With a share below 1, those cut off included.
  Count gpus_cut_off = 0;  ///< With no path of their own to the bulk of the fabric.
  double worst_gpu_share = 1;
  double bandwidth_left = 1;  ///< The share of all GPUs together.
};

enum class FailureKind : std::uint8_t { cable, module, network_switch, plane, rack, feed };
template <>
const std::vector<std::string>& names_of<FailureKind>();

/// One failure, and its own figures.
struct NamedFailure {
  std::string name;  ///< As outage_of takes it.
  Impact impact;
  std::string note;  ///< Why, where that is not plain.
};

/// The failures of one kind in one place, such as the modules in nodes' cages.
struct FailureCase {
  std::string what;
  Count count = 0;
  NamedFailure worst;  ///< By the GPUs that it cuts off, and then by what it leaves the worst GPU.
  /// Another that leaves all GPUs together less bandwidth, if there is one.
  std::optional<NamedFailure> weakest;
};

struct FailureAnalysis {
  FailureKind kind = FailureKind::cable;
  Impact impact;  ///< Each figure is the worst over the cases.
  std::vector<FailureCase> cases;
};

struct Analysis {
  Count gpus = 0;
  std::vector<FabricAnalysis> fabrics;
  std::vector<FailureAnalysis> failures;  ///< Of the compute fabric, one for each kind.
  std::vector<Diagnostic> diagnostics;
};

/// Measures each fabric and tries every single failure of the compute fabric.
Analysis analyze(const Design& design, const Control& control = {});

/// Its parts, for callers that need only some.
FabricAnalysis analyze_fabric(const Design& design, Fabric fabric);
std::vector<FailureAnalysis> single_failures(const Design& design, const Control& control = {});

/// What a search ranks a compute fabric by.
struct FabricStrength {
  double gpu_gbps = 0;  ///< The least that a GPU gets when all send across the fabric.
  Impact worst;         ///< Of losing one switch.
  Bisection bisection;
};
FabricStrength compute_strength(const Design& design);

/// A node on which no job should start. One that is only slower is not among them.
struct DrainedNode {
  DeviceId node;
  std::vector<int> gpus;  ///< From 0.
  /// "stopped"; or any of "compute", "scale-up", "storage" and "management", for what it has lost.
  std::vector<std::string> why;
};

/// The effect of failing some named things at once.
struct OutageReport {
  struct HitNode {
    DeviceId node;
    Impact impact;
  };

  struct FabricLoss {
    Fabric fabric = Fabric::compute;
    Count links = 0;
    Count links_down = 0;
  };

  std::vector<std::string> causes;
  std::vector<DeviceId> devices_down;
  std::vector<LinkId> links_down;  ///< Of every fabric.
  Impact impact;
  std::vector<HitNode> nodes;  ///< Those that are hit.
  std::vector<LostService> services;
  std::vector<FabricLoss> fabrics;
  std::vector<RackId> uncooled;
  std::vector<DrainedNode> drain;  ///< In the order of the devices.
};

/// Takes the names of outage_of, and refuses as it does.
OutageReport assess_outage(const Design& design, const std::vector<std::string>& things,
                           const Control& control = {});

}  // namespace railwright
