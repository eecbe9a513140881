// The sequences that addresses are taken from.

#pragma once

#include <array>
#include <cstdint>

#include "model/design.hpp"

namespace railwright {

/// What is numbered from 0, without gaps, so that it can be given addresses.
enum class Sequence : std::uint8_t {
  nodes,          ///< And each port of the other hosts on a compute network.
  storage_ports,  ///< Hosts' ports on a storage network.
  /// A host bonds its in-band ports, so they count once. Each storage port on the same network
  /// follows. The customer's router does not count.
  inband_hosts,
  oob_ports,
  switches,  ///< Those of Ethernet fabrics.
};

inline constexpr std::array all_sequences{Sequence::nodes, Sequence::storage_ports,
                                          Sequence::inband_hosts, Sequence::oob_ports,
                                          Sequence::switches};

/// Where a device's slot in a sequence is kept in Device::slots: the first four sequences in their
/// order, with switches in the place of nodes, since no device is both.
constexpr std::size_t slot_index(Sequence sequence) {
  return sequence == Sequence::switches ? 0 : index_of(sequence);
}

/// The sequence that numbers the A end of an access link.
Sequence sequence_of(const Design& design, const Link& link);

/// Each device's first slot in one sequence, or no_index, and the slot after the last.
struct SlotTable {
  PerRow<Device, int> first;
  int length = 0;
};
using SlotTables = std::array<SlotTable, all_sequences.size()>;  ///< By Sequence.

/// The slots that the devices hold. A device that needs some and has none, or whose slots another
/// has, as after an edit to a pack, gets new ones at the end.
SlotTables slots_of(const Design& design);

/// Gives the devices their slots. The design is at its final size. Slots go out in the order in
/// which a growing cluster needs its devices, so that an early phase leaves few gaps in a pool.
void assign_slots(Design& design);

/// The columns of devices.csv that hold Device::slots.
inline constexpr std::array<std::string_view, 4> slot_columns{"slot", "storage_slot", "inband_slot",
                                                              "oob_slot"};

/// The first servers on the in-band network, as many as there are head nodes.
std::vector<DeviceId> head_nodes(const Design& design);

}  // namespace railwright
