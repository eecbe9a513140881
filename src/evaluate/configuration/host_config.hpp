// The network configuration of one host.

#pragma once

#include <string>
#include <vector>

#include "evaluate/configuration/ethernet_plan.hpp"

namespace railwright {

/// A port that the host's system uses, under a name that says what it is for: "rail3p1",
/// "storage0", "inband1" or "oob0". Linux's own names depend on the firmware, and are never
/// guessed.
struct HostInterface {
  std::string name;
  LinkId link;
  Prefix address;             ///< With the length of its subnet. In-band ports share the bond's.
  std::uint32_t gateway = 0;  ///< 0 if it has none.
  Prefix reach;               ///< What the host's main table sends through it.
  /// Its own routing table, for what is sent from its address. 0 for in-band and management.
  int table = 0;
  bool routed = false;
  bool bonded = false;
  bool lossless = false;
};

struct HostConfig {
  std::vector<HostInterface> interfaces;
  bool lacp = false;  ///< Otherwise its bond is active-backup.
};

/// For all of the host's ports on Ethernet, whatever the plan selects.
HostConfig host_config(const EthernetPlan& plan, DeviceId id);

/// The name of a GPU node's compute port. `plane` counts only if the group has several.
std::string rail_name(const NodeGroup& group, int rail, int plane);

/// The selection's hosts that are ours to configure and have a data port on Ethernet.
std::vector<DeviceId> configured_hosts(const EthernetPlan& plan);

/// The name that its host gives the A end of each link; empty where it gives none.
PerRow<Link, std::string> host_interface_names(const EthernetPlan& plan);

}  // namespace railwright
