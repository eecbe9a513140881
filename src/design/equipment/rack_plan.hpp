// Zones, and what each rack is to hold. Both are settled before any rack has a position.

#pragma once

#include <vector>

#include "model/device.hpp"

namespace railwright {

/// Racks that stand together: a unit's nodes with their switches, or a stretch of the central
/// racks. Zones stand on the floor in the order of their numbers.
using Zone = std::uint32_t;

/// The central zones come between the two halves of the node zones.
constexpr Zone first_central_zone = 1U << 24;

constexpr Zone after_central_zones = 1U << 25;

/// Each hall has its own run of this many zones. Under the first edition of the rules all are in
/// the first run, and halls are filled with them as they come.
constexpr Zone zones_in_hall = 1U << 26;

constexpr int hall_of(Zone zone) {
  return static_cast<int>(zone / zones_in_hall);
}

constexpr Zone first_zone_of(int hall) {
  return static_cast<Zone>(hall) * zones_in_hall;
}

constexpr bool is_central(Zone zone) {
  return zone % zones_in_hall >= first_central_zone && zone % zones_in_hall < after_central_zones;
}

/// What one rack will hold.
struct RackPlan {
  Zone zone = 0;
  RackModelId model;
  std::vector<DeviceId> devices;  ///< PDUs included. Of a rack system, from the top down.
  bool holds_nodes = false;
  int hall = 0;
  int panel_u = 0;
  Count oob_ports = 0;  ///< That it takes on the bought out-of-band leaves.
  DeviceId cdu;
  std::string
      stem;  ///< What the names of a rack system's contents start with, until it has its own.
  const FloorPosition* position = nullptr;  ///< In a hall with a floor table.
};

}  // namespace railwright
