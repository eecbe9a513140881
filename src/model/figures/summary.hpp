// A design in figures.

#pragma once

#include <numeric>
#include <optional>
#include <vector>

#include "model/figures/heat.hpp"

namespace railwright {

struct PowerFigure {
  Milliwatts max = 0;
  Milliwatts typical = 0;  ///< The maximum, for a device with no typical rating.
};

/// One group's share of a design.
struct GroupFigures {
  std::string name;
  std::string platform;  ///< Its catalog ID.
  Count nodes = 0;
  Count gpus = 0;
  int rails = 0;
  int planes = 1;
  std::optional<Protocol> protocol;  ///< Of its compute fabric, if it has one.
  bool own_fabric = false;
  Count domains = 0;      ///< Of the scale-up link.
  Count domain_gpus = 0;  ///< In the largest.
  std::string scale_up;
  std::optional<double> scale_up_gb_s;
  Density density;
  Count laid_out_nodes = 0;  ///< No fewer than `nodes`.
};

/// A design in figures. It refers to nothing, so it may outlive the design.
struct Summary {
  std::string name;
  std::string reference;  ///< Its catalog ID, or "none".
  std::vector<GroupFigures> groups;
  Count gpus = 0;
  Count nodes = 0;
  Count racks = 0;
  Count compute_racks = 0;
  Count switches = 0;
  Count modules = 0;
  Count links = 0;
  Count cables = 0;
  Count unknown_cables = 0;  ///< The links whose cable is not known.
  Count laid_out_nodes = 0;
  // Of all nodes together. Each is absent if the catalog lacks it for any platform.
  std::optional<double> gpu_memory_gb = 0;
  std::optional<double> cpus = 0;
  std::optional<double> memory_gb = 0;
  std::optional<double> local_nvme_tb = 0;
  std::vector<std::string> omissions;  ///< What the totals leave out or estimate.
  PowerFigure total;
  PowerFigure compute;  ///< Nodes, and all that comes inside a rack system.
  PowerFigure network;  ///< Switches and their modules, and UFM.
  PowerFigure other;    ///< Servers, storage and equipment.
  Heat heat;
  Grams weight = 0;
  Count cdus = 0;
  std::array<Count, 6> cable_mm{};  ///< As ordered, by CableKind.

  [[nodiscard]] Count length_mm(CableKind kind) const { return cable_mm.at(index_of(kind)); }
  [[nodiscard]] Count copper_mm() const {
    return length_mm(CableKind::cat) + length_mm(CableKind::dac) + length_mm(CableKind::acc);
  }
  [[nodiscard]] Count length_mm() const { return std::reduce(cable_mm.begin(), cable_mm.end()); }
  /// Some makers rate the heat above the draw.
  [[nodiscard]] bool heat_exceeds_load() const {
    return heat.to_air + heat.to_liquid > total.max + kilowatt;
  }
};

Summary summarise(const Design& design);

/// The devices that an import found and whose draw is unknown.
Count unrated_devices(const Design& design);

/// What the totals leave out because the model does not know it: "heat leaves out 1 device in an
/// unknown rack".
std::vector<Message> unknown_facts(const Design& design);

/// The switches of one role and model in a fabric. Counts are summed over planes.
struct TierFigures {
  Role role = Role::leaf;
  ModelId model;
  int tier = 1;
  Count count = 0;
  Count included = 0;  ///< Those that come inside a rack system.
  Count links_down = 0;
  Count links_up = 0;
  Count peer_ports = 0;
  int down = 0;  ///< The most on one switch. Links to a dedicated manager port are left out.
  int up = 0;
  Count ports = 0;            ///< What the switches have, with empty cages split like the busiest.
  bool mixed_splits = false;  ///< Whether like cages of one switch are split in several ways.

  [[nodiscard]] Count ports_used() const { return links_down + links_up + peer_ports; }
};

struct FabricFigures {
  Fabric fabric = Fabric::compute;
  Fabric carrier = Fabric::compute;  ///< Whose network it rides on.
  Protocol protocol = Protocol::ethernet;
  int planes = 1;
  int rails = 1;
  int depth = 0;  ///< Tiers, those of a shared network included.
  Count endpoints = 0;
  Count manager_links = 0;
  Count peer_links = 0;
  /// The worst leaf's host over uplink bandwidth, leaving out the managers; 1 if non-blocking.
  double oversubscription = 1;
  std::optional<double> array_oversubscription;  ///< The same over the leaves that have arrays.
  std::optional<double> core_oversubscription;   ///< The worst spine's, where there are cores.
  std::vector<TierFigures> tiers;
};

/// The four fabrics, by Fabric, counted from the links. One that the cluster lacks has no
/// endpoints.
std::vector<FabricFigures> count_fabrics(const Design& design);

}  // namespace railwright
