// The enumerations that the catalog and the model share.

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/enum_names.hpp"

namespace railwright {

enum class Protocol : std::uint8_t { infiniband, ethernet };
/// A purpose of traffic. Each rides on a Network, its own or one that it shares.
enum class Fabric : std::uint8_t { compute, storage, inband, oob, none };
enum class Grade : std::uint8_t { vendor, second_hand, weak, derived, unconfirmed, user };
enum class CableKind : std::uint8_t { cat, dac, acc, aoc, mmf, smf };
enum class Airflow : std::uint8_t { p2c, c2p };
enum class Current : std::uint8_t { ac, dc };
enum class Outlet : std::uint8_t { c13, c19 };

/// What a cage is for. On a host, the fabric that it joins; on a switch, the way that it may face.
enum class Use : std::uint8_t { compute, storage, inband, oob, any, down, up, manager, unused };

/// Bill categories, in the order of the bill.
enum class Category : std::uint8_t {
  node,
  adapter,
  network_switch,
  module,
  cable,
  fibre,
  server,
  appliance,
  storage,
  equipment,
  rack,
  pdu,
  cord,
  cdu,
  panel,
  licence,
};

constexpr bool is_medium(Category category) {
  return category == Category::module || category == Category::cable || category == Category::fibre;
}

inline constexpr std::array<Fabric, 4> all_fabrics{Fabric::compute, Fabric::storage, Fabric::inband,
                                                   Fabric::oob};

template <>
const std::vector<std::string>& names_of<Protocol>();
template <>
const std::vector<std::string>& names_of<Fabric>();
template <>
const std::vector<std::string>& names_of<Grade>();
template <>
const std::vector<std::string>& names_of<CableKind>();
template <>
const std::vector<std::string>& names_of<Airflow>();
template <>
const std::vector<std::string>& names_of<Current>();
template <>
const std::vector<std::string>& names_of<Outlet>();
template <>
const std::vector<std::string>& names_of<Use>();
template <>
const std::vector<std::string>& names_of<Category>();

/// As written in prose: "InfiniBand", "in-band".
std::string_view title_of(Protocol protocol);
std::string_view title_of(Fabric fabric);

/// The use of a host's cages on this fabric.
constexpr Use use_on(Fabric fabric) {
  switch (fabric) {
    case Fabric::compute:
      return Use::compute;
    case Fabric::storage:
      return Use::storage;
    case Fabric::inband:
      return Use::inband;
    case Fabric::oob:
      return Use::oob;
    case Fabric::none:
      break;
  }
  return Use::unused;
}

/// The fabric that a host's cages of this use join; none for any other use.
constexpr Fabric fabric_for(Use use) {
  for (const Fabric fabric : all_fabrics) {
    if (use_on(fabric) == use) return fabric;
  }
  return Fabric::none;
}

/// Whether only a host has cages of this use.
constexpr bool is_data_port(Use use) {
  return use == Use::compute || use == Use::storage || use == Use::inband;
}

/// Whether it carries RDMA, and so must not drop packets.
constexpr bool is_lossless(Fabric fabric) {
  return fabric == Fabric::compute || fabric == Fabric::storage;
}

/// Whether its hosts share a layer-2 segment that spans the leaves.
constexpr bool is_management(Fabric fabric) {
  return fabric == Fabric::inband || fabric == Fabric::oob;
}

constexpr bool is_fibre(CableKind kind) {
  return kind == CableKind::mmf || kind == CableKind::smf;
}

constexpr bool is_twinaxial(CableKind kind) {
  return kind == CableKind::dac || kind == CableKind::acc;
}

constexpr bool is_optical(CableKind kind) {
  return kind == CableKind::aoc || is_fibre(kind);
}

/// The protocols that a part speaks.
struct Protocols {
  bool infiniband = false;
  bool ethernet = true;

  [[nodiscard]] bool has(Protocol protocol) const {
    return protocol == Protocol::infiniband ? infiniband : ethernet;
  }
  bool operator==(const Protocols&) const = default;
};

/// By its name or its title: "oob" or "out-of-band".
std::optional<Fabric> parse_fabric(std::string_view word);

}  // namespace railwright
