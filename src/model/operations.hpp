// The settings of the cluster's software: address pools, routing, partitions and tenants.

#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "model/catalog/vocabulary.hpp"
#include "support/diagnostics/diagnostics.hpp"
#include "support/ipv4.hpp"

namespace railwright {

struct AddressPool {
  std::string key;
  Prefix prefix;
};

struct SegmentIds {
  int vlan = 0;
  int vni = 0;
};

/// Tenants have IDs from 1. The GPU nodes in none have 0, and what they all share 255.
/// An ID has a VLAN and a VNI for its segment, and another of each for its VRF.
constexpr int max_tenant_id = 250;
constexpr int shared_tenant_id = 255;
constexpr int tenant_id_span = 512;

struct AddressSpec {
  AddressPool loopbacks{"addresses.loopbacks"};
  AddressPool edge{"addresses.edge"};
  std::array<AddressPool, 4> hosts{{{"addresses.compute"},
                                    {"addresses.storage"},
                                    {"addresses.inband"},
                                    {"addresses.oob"}}};  ///< By Fabric.
  AddressPool tenants{"addresses.tenants", {0x0A80'0000, 10}};
  std::vector<Prefix> admin;
  std::vector<Prefix> dns;  ///< Servers, each a prefix of one address.
  std::vector<Prefix> ntp;
  int head_nodes = 0;  ///< How many of the first servers may reach the out-of-band segment.
  Count first_asn = 0;
  Count last_asn = 0;
  Count edge_asn = 0;
  SegmentIds inband;
  SegmentIds oob;
  SegmentIds first_tenant{100, 20'000};  ///< The first of tenant_id_span.
  /// The rails and planes that the compute pool was cut for, once a group with more has been added.
  std::optional<int> first_rails;
  std::optional<int> first_planes;
};

struct PartitionSpec {
  std::string name;
  int pkey = 0;
  Fabric fabric = Fabric::compute;
  std::vector<std::string> hosts;  ///< Host lists, as typed.
  Location at;
};

/// "auto", and the engines of OpenSM that can be chosen.
const std::vector<std::string>& routing_engines();

struct InfinibandSpec {
  std::string routing = "auto";
  bool nvidia_opensm = false;
  bool adaptive_routing = true;
  bool congestion_control = true;
  std::vector<PartitionSpec> partitions;
  std::optional<bool> sharp;  ///< Absent unless it is on.
};

/// How a host's in-band ports are bonded.
enum class Multihoming : std::uint8_t { automatic, lacp, active_backup };
template <>
const std::vector<std::string>& names_of<Multihoming>();

struct EthernetSpec {
  Multihoming multihoming = Multihoming::automatic;
  std::optional<bool> adaptive_routing;  ///< If absent, on wherever it can be.
};

struct TenantSpec {
  std::string name;
  int id = 0;
  std::vector<std::string> hosts;  ///< Host lists, as typed.
  Location at;
};

/// The keys that configure the cluster's software and change nothing that is bought or cabled.
/// Their defaults are not assumptions of the design; each export states those that it used.
struct Operations {
  AddressSpec addresses;
  InfinibandSpec infiniband;
  EthernetSpec ethernet;
  std::vector<TenantSpec> tenants;
};

/// Refuses tenants whose names or IDs are unfit or repeated, or that list no hosts.
void require_sound_tenants(const Operations& operations);

}  // namespace railwright
