// The cabling that captures show.

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "ingest/captures/capture.hpp"

namespace railwright {

enum class DeviceKind : std::uint8_t { unknown, host, network_switch };

/// A device as captures show it: a host with all its adapters, or a switch with all its chips.
struct CapturedDevice {
  std::string name;  ///< For a device with no name of its own, its description and address.
  DeviceKind kind = DeviceKind::unknown;
  bool named = false;     ///< Its name is neither the factory's nor shared.
  bool surveyed = false;  ///< Every link that it has is in the captures.
  bool by_lldp = false;
  bool own_capture = false;              ///< An LLDP capture was taken on it.
  std::vector<std::uint64_t> addresses;  ///< GUIDs or MACs.
  // Of an InfiniBand switch, where its capture says.
  std::vector<std::string> chips;  ///< The place of each in its chassis, as `addresses`.
  std::string model;
  int ports = 0;  ///< Of one chip.
};
using CapturedDeviceId = Id<CapturedDevice>;

struct WireEnd {
  CapturedDeviceId box;
  std::string port;                ///< As the capture gives it. It may be empty, or a MAC address.
  std::string alias;               ///< Its panel label, or its LLDP description.
  std::uint64_t address = 0;       ///< Of an adapter.
  std::uint64_t port_address = 0;  ///< Of its port.
};

/// A link that is a cable, or part of one.
struct CapturedLink {
  WireEnd a;  ///< The host, where there is one.
  WireEnd z;
  Rate rate;
  bool active = true;
  bool could_be_faster = false;
  int file = 0;  ///< Into CapturedTopology::files.
  int line = 0;
  bool disputed = false;  ///< Its capture contradicts itself at one of its ports.
};

/// A further neighbour on a port that has one already.
struct RivalNeighbour {
  WireEnd heard_on;
  std::string system;
  int file = 0;
  int line = 0;
};

/// The devices and cables of one or more captures. Links inside a switch are left out.
struct CapturedTopology {
  Table<CapturedDevice> devices;
  std::vector<CapturedLink> links;
  std::vector<RivalNeighbour> rivals;
  std::vector<std::string> files;
  Count inner_links = 0;  ///< Between the chips of a chassis, or from a host to itself.
  Count aggregation_links = 0;
  bool complete = true;  ///< No capture is cut short, and none contradicts another.
  std::vector<Diagnostic> diagnostics;

  /// "leaf01 port 3", "node07 mlx5_2".
  [[nodiscard]] std::string name_of(const WireEnd& end) const;
  [[nodiscard]] Location where(const CapturedLink& wire) const {
    return {files[wire.file], wire.line, 0};
  }
};

/// Joins captures of cabling into one topology. Linear in their size.
CapturedTopology topology_of(const std::vector<const Capture*>& captures);

/// Adds the InfiniBand captures, or the LLDP ones. Each is at its own index in `topology.files`.
void add_subnets(CapturedTopology& topology, const std::vector<const Capture*>& captures);
void add_neighbours(CapturedTopology& topology, const std::vector<const Capture*>& captures);

/// What a node's description says.
struct NodeName {
  std::string device;  ///< Empty if it is the factory's.
  std::string part;    ///< The adapter, or the chip: "mlx5_0", "L16/U2".
  bool inner = false;  ///< A function of a switch that looks like an adapter or a router.
  std::string model;
};
NodeName node_name_of(const Chip& chip);

}  // namespace railwright
