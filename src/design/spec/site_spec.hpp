// The halls of a resolved spec.

#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/hall.hpp"

namespace railwright {

/// What one rack is held to, and what it is powered with.
struct RackRules {
  Milliwatts rack_power = 0;
  int rack_u = 0;
  UnitMask used_u;  ///< By equipment that is there already.
  std::optional<Grams> rack_weight;
  int cable_ends = 0;  ///< The most in a rack.
  RackModelId rack;
  ModelId pdu;
  ModelId panel;          ///< Unset without structured cabling.
  ModelId cable_manager;  ///< Unset for none.
  int feeds = 2;
  Current power = Current::ac;
  int feed_volts = 0;
  int feed_phases = 3;
  double feed_amps = 0;
  Milliwatts circuit = 0;      ///< What one PDU's circuit may carry, derated.
  bool second_edition = true;  ///< Of the rules for racks, power and halls: site.rules.
};

/// The floor of one hall. What is absent is generated to suit the racks.
struct FloorSpec {
  std::optional<Millimetres> hall_distance;  ///< From the hall before, if the hall gives it.
  std::optional<Milliwatts> hall_power;
  std::optional<Grams> hall_weight;
  std::optional<int> rows;
  std::optional<int> positions;  ///< In a row.
  std::optional<Millimetres> pitch;
  std::set<Tile> blocked;
  /// Those of `blocked` that are obstacles and not the shape of the hall, in the spec's order. The
  /// rack that would stand on one goes elsewhere, and no other moves.
  std::vector<Tile> obstacles;
  std::shared_ptr<const std::vector<FloorPosition>> table;  ///< Null without a floor table.
  bool buy_racks = true;
  std::vector<int> cross_trays;  ///< The positions that come before each.
  std::optional<Millimetres> tray_width;
  Millimetres tray_depth = 0;

  /// The rack positions that are not blocked; empty where there is no limit.
  [[nodiscard]] std::optional<Count> free_positions() const {
    if (table) return std::ranges::count(*table, false, &FloorPosition::blocked);
    if (!rows || !positions) return std::nullopt;
    return (Count{*rows} * *positions) - std::ssize(blocked);
  }
};

/// The keys of `site`, as the whole site has them or as one hall does.
struct SiteSpec : RackRules {
  std::string name;
  std::string building;
  std::string keys = "site.";         ///< What its own keys start with: "site.halls.east.".
  RackModelId network_rack;           ///< Unset where every rack is of the usual width.
  RackModelId standing_rack;          ///< What stands for a cabinet that is there already.
  std::optional<int> nodes_per_rack;  ///< Of a listed hall that has its own.
  bool liquid = false;
  Airflow airflow = Airflow::p2c;
  ModelId cdu;  ///< Unset unless a platform is liquid-cooled, and the hall too.
  double coolant_c = 0;
  int spare_cdus = 0;
  double typical_load = 1;  ///< The share of its maximum that a node with no typical rating draws.
  bool spread = true;
  bool displaces = true;  ///< Whether a rack steps aside from an obstacle, or all slide past it.
  FloorSpec floor;
  Millimetres aisle = 0;
  Millimetres tray_height = 0;

  [[nodiscard]] bool has_load_limits() const { return floor.hall_power || floor.hall_weight; }
  /// The hall's own where `position` is null.
  [[nodiscard]] RackRules rules_at(const FloorPosition* position) const {
    return position != nullptr ? rules_at(*position) : static_cast<const RackRules&>(*this);
  }
  /// The rules for the rack at a position of the floor table.
  [[nodiscard]] RackRules rules_at(const FloorPosition& position) const {
    RackRules rules = static_cast<const RackRules&>(*this);
    rules.rack_power = position.power_left(rack_power);
    rules.rack_u = position.height_u.value_or(rack_u);
    rules.used_u = position.used_u;
    if (position.in_use() || !floor.buy_racks) {
      rules.rack = standing_rack;
      rules.panel = {};
    }
    return rules;
  }
};

}  // namespace railwright
