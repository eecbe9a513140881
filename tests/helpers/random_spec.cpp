#include "helpers/random_spec.hpp"

#include <algorithm>
#include <cstdlib>

namespace railwright::test {

void SpecDice::sometimes(int percent, const std::string& key,
                         const std::vector<std::string>& values) {
  if (between(1, 100) <= percent) yaml_ += key + ": " + one_of(values) + "\n";
}

std::string SpecDice::options() {
  yaml_.clear();
  sometimes(100, "platform",
            {"dgx-h100", "dgx-h200", "dgx-b200", "dgx-b300", "gb200-nvl72", "gb300-nvl72",
             "hgx-h100", "mi300x", "mi300x-xeon"});
  const bool splits = yaml_.find("b300") != std::string::npos;
  sometimes(30, "reference", {"superpod", "basepod", "enterprise", "none"});
  sometimes(40, "compute.switch",
            {"qm9700", "qm9790", "sn5600", "sn5610", "ds5000", "qfx5240", "arista-7060x6", "sn4700",
             splits ? "q3400" : "qm8700", "{ports: 16, gbps: 400}", "{ports: 47, gbps: 400}",
             "{ports: 20, gbps: 800}"});
  sometimes(40, "compute.layout", {"rail-optimized", "rail-only", "top-of-rack"});
  sometimes(splits ? 40 : 2, "compute.planes", {"1", "2", "4"});
  sometimes(25, "compute.oversubscription", {"1", "1.5", "2:1", "3", "7"});
  sometimes(15, "compute.active_ports", {"1", "2", "3", "[0, 3]"});
  sometimes(15, "compute.tiers", {"1", "2", "3", "3"});
  sometimes(15, "compute.core_oversubscription", {"2", "3"});
  sometimes(8, "compute.nodes_per_unit", {"5", "16", "24", "50"});
  sometimes(8, "compute.leaf_down", {"7", "16", "33"});
  sometimes(8, "compute.leaf_up", {"1", "5", "16", "31"});
  sometimes(6, "compute.spines", {"1", "3", "8", "16"});
  sometimes(5, "compute.uplink_gbps", {"200"});
  sometimes(15, "compute.manager", {"ufm", "host", "embedded"});
  sometimes(
      25, "storage.switch",
      {"qm9700", "qm8700", "sn5600", "sn4700", "sn4600c", "ds5000", "{ports: 12, gbps: 400}"});
  sometimes(25, "storage.level", {"none", "good", "best"});
  sometimes(15, "storage.array", {"ddn-ai400x2", "wekapod", "vast", "ibm"});
  sometimes(12, "storage.oversubscription", {"1", "2", "5"});
  sometimes(6, "storage.leaf_down", {"3", "21"});
  sometimes(6, "storage.leaf_up", {"3", "11"});
  sometimes(6, "storage.tiers", {"2", "3"});
  sometimes(6, "storage.gbps", {"200"});
  sometimes(8, "storage.checkpoint", {"{size: 2 TB, keep: 1 year}"});
  sometimes(
      25, "inband.switch",
      {"sn5600", "sn4700", "sn4600c", "n93600cd-gx", "arista-7060x6", "{ports: 10, gbps: 100}"});
  sometimes(6, "inband.spine_switch", {"sn5600", "sn4700", "n93600cd-gx"});
  sometimes(6, "inband.tiers", {"3"});
  sometimes(6, "inband.spines", {"2", "3"});
  sometimes(15, "oob.switch", {"n9348gc-fx3"});
  sometimes(25, "oob.shares", {"none", "inband"});
  sometimes(10, "oob.leaf_down", {"9", "24", "40"});
  sometimes(8, "oob.leaf_up", {"1", "3", "4"});
  sometimes(12, "edge.border", {"true"});
  sometimes(12, "edge.links", {"0", "1", "9"});
  sometimes(10, "management.head", {"0", "1"});
  sometimes(15, "equipment",
            {"[{model: cpu-node, count: 37}]",
             "[{name: tape, height_u: 9, kg: 300, max_w: 3000, ports: {storage: 3, oob: 2}}]"});
  sometimes(20, "site.rack_kw", {"11", "17", "25", "60", "150"});
  sometimes(10, "site.rack_u", {"24", "42", "52"});
  sometimes(6, "site.rack_kg", {"450", "1600"});
  sometimes(15, "site.feeds", {"1", "2", "3", "4"});
  sometimes(15, "site.power", {"busbar"});
  sometimes(8, "site.pdu", {"ap8886", "px3-5878i2r"});
  sometimes(10, "site.racks_per_row", {"3", "40"});
  sometimes(8, "site.rows", {"2", "9"});
  sometimes(10, "site.feed_amps", {"32", "100"});
  sometimes(10, "site.feed_volts", {"208", "400"});
  sometimes(6, "site", {"{halls: 3, hall_kw: 700, hall_distance_m: 120}"});
  sometimes(15, "cabling.structured", {"true"});
  sometimes(25, "cabling.media", {"auto", "optical", "multimode", "single-mode"});
  sometimes(8, "cabling.host_length_m", {"2", "4", "60"});
  sometimes(8, "cabling.uplink_length_m", {"1", "30", "120"});
  sometimes(10, "spares", {"0%", "12.5%"});
  return yaml_;
}

std::string SpecDice::cluster() {
  const bool ethernet = between(0, 1) == 1;
  const bool has_compute = between(1, 10) > 1;
  std::vector<std::string> platforms{"dgx-h100",   "dgx-b200",    "hgx-h200",   "hgx-b200",
                                     "pcie-2-8-5", "dell-xe9680", "gb200-nvl72"};
  if (ethernet) platforms.insert(platforms.end(), {"mi300x", "mi355x", "pcie-2-4-3"});
  yaml_ = "groups:\n";
  for (int group = between(1, 3); group > 0; --group) {
    const bool apart = has_compute && group > 1 && between(1, 4) == 1;
    yaml_ += "- name: g" + std::to_string(group) + "\n";
    sometimes(100, "  platform",
              apart ? std::vector<std::string>{"dgx-b300", "hgx-b300", "gb300-nvl72", "hgx-h100"}
                    : platforms);
    sometimes(100, "  nodes", {std::to_string(between(1, between(1, 3) == 1 ? 90 : 12))});
    sometimes(apart ? 100 : 0, "  own_fabric", {"true"});
    sometimes(has_compute ? 25 : 0, "  active_ports", {"1", "2"});
  }
  sometimes(100, "compute.technology",
            {!has_compute ? "none"
             : ethernet   ? "ethernet"
                          : "infiniband"});
  if (has_compute) {
    sometimes(20, "compute.oversubscription", {"2", "3"});
    sometimes(15, "compute.collapse", {"pair", "never"});
    sometimes(ethernet ? 25 : 0, "inband.shares", {"compute"});
  }
  if (between(1, 8) == 1) {
    sometimes(100, "storage.technology", {"none"});
  } else {
    sometimes(60, "storage.shares", {"none", "inband", has_compute ? "compute" : "inband"});
  }
  sometimes(20, "oob.shares", {"none"});
  sometimes(30, "equipment",
            {"[{model: cpu-node, count: 7}]",
             has_compute ? "[{name: cpu, count: 21, height_u: 1, gbps: 200, ports: {compute: 1}}]"
                         : "[{name: cpu, count: 21, height_u: 1, gbps: 100, ports: {inband: 2}}]"});
  sometimes(15, "edge.links", {"0", "8"});
  sometimes(15, "cabling.media", {"optical", "copper-in-rack"});
  return yaml_;
}

std::string SpecDice::site() {
  yaml_ = "site:\n  halls:\n";
  const int halls = between(2, 4);
  const int buildings = between(1, std::min(halls, 3));
  for (int hall = 0; hall < halls; ++hall) {
    yaml_ += "  - building: b" + std::to_string(hall % buildings) + "\n";
    sometimes(100, "    racks_per_row", {"4", "7", "12"});
    sometimes(hall + 1 < halls ? 100 : 0, "    rows", {"1", "2", "3"});
    sometimes(hall + 1 < halls ? 30 : 0, "    rack_kw", {"25", "45"});
    sometimes(hall + 1 < halls ? 20 : 0, "    cooling", {"air"});
    sometimes(20, "    rack_u", {"52"});
    sometimes(20, "    airflow", {"c2p"});
  }
  if (buildings > 1) yaml_ += "  routes:\n";
  for (int building = 1; building < buildings; ++building)
    yaml_ += "  - {from: b0, to: b" + std::to_string(building) +
             ", length_m: " + one_of({"90", "400", "650"}) + "}\n";
  return yaml_;
}

unsigned moved_seed(unsigned seed) {
  const char* offset = std::getenv("RAILWRIGHT_SEED");
  return seed + (offset != nullptr ? 100 * static_cast<unsigned>(std::stoul(offset)) : 0);
}

}  // namespace railwright::test
