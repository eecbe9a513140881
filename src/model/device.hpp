// Devices and racks: what stands on the floor, and the cords that power it.

#pragma once

#include <array>
#include <string>

#include "model/hall.hpp"
#include "model/network.hpp"
#include "model/node_group.hpp"

namespace railwright {

struct Device;
struct Rack;
using DeviceId = Id<Device>;
using RackId = Id<Rack>;

/// What a device is for. A switch's place in its network is its Device::tier.
enum class Role : std::uint8_t {
  node,
  leaf,
  spine,
  core,
  ufm,
  server,
  storage,
  equipment,
  pdu,
  nvlink,
  edge,
  nfs,
  cdu,
  panel,
  cable_manager,
};

template <>
const std::vector<std::string>& names_of<Role>();

/// A host of ours that is no GPU node.
constexpr bool is_service_host(Role role) {
  return role == Role::server || role == Role::storage || role == Role::equipment;
}

constexpr bool is_customers(Role role) {
  return role == Role::edge || role == Role::nfs;
}

constexpr bool is_switch(Role role) {
  return role == Role::leaf || role == Role::spine || role == Role::core;
}

/// Whether it takes no power.
constexpr bool is_passive(Role role) {
  return role == Role::panel || role == Role::cable_manager;
}

/// The side of its rack that a switch has its ports on. The front is on the cold aisle.
enum class Face : std::uint8_t { unknown, front, rear };
template <>
const std::vector<std::string>& names_of<Face>();

/// Air goes in at the front: at the connectors of a c2p switch, and at the supplies of a p2c one.
constexpr Face face_for(Airflow airflow) {
  return airflow == Airflow::c2p ? Face::front : Face::rear;
}

/// The usual tier of a switch in this role; 0 for any other device.
constexpr int usual_tier(Role role) {
  if (role == Role::leaf) return 1;
  if (role == Role::spine) return 2;
  return role == Role::core ? 3 : 0;
}

struct Device {
  std::string name;
  ModelId model;
  PartId part;         ///< Unset for the customer's own. May be unknown.
  PartId included_in;  ///< The part that it comes inside; it is not bought again.
  SystemId system;
  RackId rack;          ///< Unset for the customer's own. May be unknown.
  int u = 0;            ///< Its lowest rack unit, from 1; 0 if it takes none or has no rack.
  int feed = no_index;  ///< The feed of a PDU, from 0.
  Role role = Role::node;
  Fabric fabric = Fabric::none;  ///< Of a switch or manager: the purpose that it counts under.
  Face face = Face::unknown;
  bool found = false;  ///< An import found it. What the tables lack of it is unknown, not absent.
  int tier = 0;        ///< Of a switch, from 1 at the leaves.
  NetworkId network;   ///< Of a switch.
  GroupId group;       ///< Of a GPU node.
  UnitId unit;         ///< Of a GPU node or a compute leaf, where known.
  DomainId domain;     ///< Of a GPU node that shares one with others.
  Milliwatts max_power = 0;  ///< With its modules.
  Milliwatts typical_power = 0;
  /// Its places in the sequences that addresses are taken from, as the cluster is laid out at its
  /// final size, so that growth readdresses nothing. slot_index() says which is which.
  std::array<int, 4> slots{no_index, no_index, no_index, no_index};
};

struct Rack {
  std::string name;
  RackModelId model;
  Tile tile;          ///< Its hall is a row of Design::halls.
  Millimetres x = 0;  ///< Of its centre, along the row.
  Millimetres y = 0;
  int height_u = 0;  ///< Usable.
  Milliwatts load = 0;
  Milliwatts limit = 0;
  Grams weight = 0;
  int panel_u = 0;  ///< Kept free for patch panels, at the top.
  DeviceId cdu;     ///< What cools it, if it is liquid-cooled.
};

/// The cord from one supply of a device to an outlet.
struct Cord {
  DeviceId device;
  DeviceId pdu;
  std::uint8_t supply = 0;
  std::uint16_t outlet = 0;
};

}  // namespace railwright
