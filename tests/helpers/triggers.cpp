#include "helpers/triggers.hpp"

#include <utility>

namespace railwright::test {
namespace {

std::function<void(Workbook&)> set_cell(const std::string& table, const std::string& key,
                                        const Row& cells) {
  return [=](Workbook& pack) {
    Row& row = pack[table].row(pack[table].headings.front(), key);
    for (const auto& [column, value] : cells) row[column] = value;
  };
}

std::function<void(Workbook&)> drop_row(const std::string& table, const std::string& key) {
  return [=](Workbook& pack) {
    pack[table].erase([&](const Row& row) { return row.at(pack[table].headings.front()) == key; });
  };
}

std::function<void(Workbook&)> unplug_link(const std::string& link) {
  return
      [=](Workbook& pack) { pack.unplug([&](const Row& row) { return row.at("link") == link; }); };
}

std::function<void(Workbook&)> swap_links(const std::string& one, const std::string& other) {
  return [=](Workbook& pack) { pack.swap_far_ends(one, other); };
}

std::function<void(Workbook&)> replace_text(const std::string& file, const std::string& from,
                                            const std::string& to) {
  return [=](Workbook& pack) { pack.files[file] = replace_all(pack.files[file], from, to); };
}

}  // namespace

std::vector<SpecTrigger> spec_triggers() {
  const std::string h100 = "platform: dgx-h100\nnodes: 32\n";
  const std::string b300 = "platform: dgx-b300\nnodes: 4\nreference: none\n";
  return {
      {Code::file_unreadable, h100 + "catalog: absent.yaml"},
      {Code::bad_syntax, "a: ["},
      {Code::limit_exceeded, "gpus: 3000000"},
      {Code::unknown_key, "gpu: 8"},
      {Code::duplicate_key, h100 + "nodes: 2"},
      {Code::missing_key, "gpus: 8"},
      {Code::conflicting_keys, h100 + "gpus: 8"},
      {Code::bad_value, "gpus: some"},
      {Code::unknown_id, "platform: dgx-a100"},
      {Code::unsupported_format, "format: 7"},
      {Code::protocol_mismatch, h100 + "compute: {technology: infiniband, switch: sn5600}"},
      {Code::no_medium, h100 + "compute: {switch: q3400}"},
      {Code::out_of_reach, h100 + "cabling: {uplink_length_m: 3 km}"},
      {Code::ports_exceeded, h100 + "compute: {spines: 2}"},
      {Code::fabric_too_large, h100 + "compute: {tiers: 1}"},
      {Code::lid_limit, "{platform: dgx-h100, gpus: 49152}"},
      {Code::planes_unsupported, h100 + "compute: {planes: 2}"},
      {Code::manager_unavailable, h100 + "compute: {manager: ufm}"},
      {Code::manager_unavailable, h100 + "compute: {switch: qm9790, manager: embedded}"},
      {Code::rack_limit, h100 + "site: {rack_kw: 10}"},
      {Code::no_busbar, b300 + "compute: {switch: sn5600d}"},
      {Code::cooling_mismatch, "{platform: gb200-nvl72, racks: 1, site: {cooling: air}}"},
      {Code::floor_full, h100 + "site: {rows: 1, racks_per_row: 8}"},
      {Code::hall_limit, h100 + "site: {hall_kg: 3000}"},
      {Code::loss_budget,
       "{platform: dgx-h100, nodes: 64, cabling: {structured: true, connector_loss_db: 2}}"},
      {Code::feed_mismatch, h100 + "site: {feed_volts: 208 V, feed_amps: 120 A}"},
      {Code::tray_overfull, h100 + "site: {tray_width_m: 0.05, tray_depth_m: 0.05}"},
      {Code::bought_early, h100 + "grow_to: {nodes: 64}"},
      {Code::uneven_striping, h100 + "compute: {spines: 5}"},
      {Code::unequal_groups,
       "{platform: hgx-h100, nodes: 40, compute: {active_ports: 1, switch: {ports: 8, gbps: "
       "400}}}"},
      {Code::excess_spines, h100 + "compute: {spines: 8}"},
      {Code::excess_tiers, h100 + "compute: {tiers: 3}"},
      {Code::excess_switches, "{platform: dgx-h100, nodes: 2, reference: superpod}"},
      {Code::excess_adapters, "{platform: hgx-h200, nodes: 2, inband.adapter: mcx75310aas-neat}"},
      {Code::ports_unused, h100 + "inband: {switch: n93180yc-fx3}"},
      {Code::generic_part, "{platform: hgx-h200, nodes: 20, compute.switch: ds5000}"},
      {Code::oob_unreachable, h100 + "oob.shares: none\nmanagement.server: management-server"},
      {Code::part_caution, "{platform: dgx-rubin-nvl8, nodes: 2}"},
      {Code::single_spine, h100 + "compute: {leaf_up: 1}"},
      {Code::ratio_exceeded, h100 + "compute: {leaf_up: 16, oversubscription: 1}"},
      {Code::port_below_speed, b300 + "compute: {planes: 1}"},
      {Code::manager_on_hosts, h100},
      {Code::embedded_manager, h100 + "compute: {manager: embedded}"},
      {Code::feed_loss, h100 + "site: {feeds: 2}"},
      {Code::splitter_spread,
       "{platform: dell-xe9680, nodes: 16, compute: {switch: arista-7060x6}, inband: {switch: "
       "arista-7060x6}}"},
      {Code::cable_too_short, h100 + "cabling: {host_length_m: 2}"},
      {Code::part_not_used, h100 + "compute: {parts: mcp7y00}"},
      {Code::media_policy_waived, h100 + "cabling: {media: multimode}"},
      {Code::nfs_bottleneck, "{platform: dgx-h100, nodes: 256, storage: {level: none}}"},
      {Code::storage_short, h100 + "storage: {read_gb_s: 1000, arrays: 2}"},
      {Code::node_storage_slow, b300 + "storage: {switch: sn4600c}"},
      {Code::size_rounded, "{platform: dgx-h100, gpus: 9}"},
      {Code::partial_unit, "{platform: dgx-h100, nodes: 28}"},
      {Code::beyond_reference, h100 + "compute: {technology: ethernet}"},
      {Code::airflow_differs, h100 + "compute: {switch: sn5610}\nsite: {airflow: p2c}"},
      {Code::end_of_sale, h100},
      {Code::unconfirmed_fact, h100},
      {Code::unknown_rating, h100}};
}

std::vector<PlantedFault> planted_faults() {
  const std::string b300 =
      "{platform: dgx-b300, nodes: 20, reference: none, compute: {active_ports: 2}}";
  const std::string hgx = "{platform: hgx-h100, nodes: 4}";
  const std::string structured =
      "{platform: dgx-h100, nodes: 64, compute: {active_ports: 1}, cabling: {structured: true}}";
  const std::string port = "gpu0001:OSFP4P2";
  const std::string cable = "gpu0001.OSFP4P2";
  return {
      {"NameUsedTwice", Code::duplicate_name,
       [](Workbook& pack) { pack["racks"].rows.push_back(pack["racks"].rows.front()); }},
      {"UnknownDevice", Code::unknown_reference,
       set_cell("links", port, {{"z_device", "nowhere"}})},
      {"UnknownPort", Code::unknown_reference, set_cell("links", port, {{"z_port", "IB1/33/1"}})},
      {"UnknownPart", Code::unknown_reference,
       set_cell("cables", cable, {{"part", "MFP7E10-N004"}})},
      {"RackUnitUsedTwice", Code::rack_space_conflict,
       set_cell("devices", "gpu0002", {{"u", "8"}})},
      {"AboveTheRack", Code::rack_space_conflict, set_cell("devices", "gpu0002", {{"u", "45"}})},
      {"InNoRack", Code::rack_space_conflict, set_cell("devices", "head01", {{"rack", ""}})},
      {"RacksOnOneSpot", Code::rack_space_conflict,
       [](Workbook& pack) { pack["racks"].rows[1]["x_m"] = pack["racks"].rows[0]["x_m"]; }},
      {"WrongHeight", Code::tables_disagree, set_cell("devices", "gpu0001", {{"height_u", "4"}})},
      {"RackOverItsPower", Code::rack_overload,
       set_cell("racks", "gpu-rack001", {{"limit_kw", "30"}})},
      {"PowerUnderstated", Code::rack_overload,
       [](Workbook& pack) {
         set_cell("racks", "gpu-rack001", {{"limit_kw", "35"}, {"max_kw", "30.7"}})(pack);
         set_cell("devices", "gpu0001", {{"max_w", "100"}})(pack);
       }},
      {"RackOverItsWeight", Code::rack_overload,
       replace_text("spec.yaml", "site:\n", "site:\n  rack_kg: 600\n")},
      {"TwoPdusOnOneFeed", Code::feed_loss,
       set_cell("devices", "gpu-rack001-pdu-c1", {{"feed", "A"}})},
      {"TooFewOutlets", Code::pdu_shortage, replace_text("catalog.yaml", "c19: 18", "c19: 7")},
      {"CordMissing", Code::cord_fault,
       [](Workbook& pack) { pack["cords"].rows.erase(pack["cords"].rows.begin()); }},
      {"OutletUsedTwice", Code::cord_fault,
       [](Workbook& pack) { pack["cords"].rows[3]["outlet"] = pack["cords"].rows[0]["outlet"]; }},
      {"OutletOfAnotherKind", Code::cord_fault, set_cell("cords", "gpu0001", {{"outlet", "24"}})},
      {"CordToAnotherRack", Code::cord_fault,
       set_cell("cords", "gpu0001", {{"pdu", "gpu-rack002-pdu-a1"}, {"outlet", "18"}})},
      {"SuppliesBunchedOnOneFeed", Code::feed_loss,
       set_cell("cords", "gpu0001",
                {{"pdu", "gpu-rack001-pdu-b1"}, {"outlet", "18"}, {"feed", "B"}})},
      {"PhaseOverloaded", Code::pdu_shortage,
       [](Workbook& pack) {
         int outlet = 1;
         for (Row& cord : pack["cords"].rows) {
           if (cord["pdu"] == "gpu-rack001-pdu-a1")
             cord["outlet"] = std::to_string(std::exchange(outlet, outlet == 16 ? 2 : outlet + 3));
         }
       }},
      {"HallOverItsPower", Code::hall_limit,
       replace_text("spec.yaml", "site:\n", "site:\n  hall_kw: 100\n")},
      {"NoAisle", Code::rack_space_conflict,
       set_cell("racks", "gpu-rack001", {{"x_m", "2"}, {"y_m", "1.8"}})},
      {"HallThatDoesNotExist", Code::unknown_reference,
       set_cell("racks", "gpu-rack001", {{"hall", "2"}})},
      {"NoCrossTray", Code::tables_disagree,
       [](Workbook& pack) { pack["cross_trays"].rows.clear(); }},
      {"LossOverBudget", Code::loss_budget,
       replace_text("spec.yaml", "connector_loss_db: 0.35", "connector_loss_db: 1"), structured},
      {"SegmentMissing", Code::media_mismatch,
       [](Workbook& pack) { pack["segments"].rows.erase(pack["segments"].rows.begin() + 1); },
       structured},
      {"WrongLegOfATrunk", Code::media_mismatch,
       [](Workbook& pack) { pack["segments"].rows[1]["leg"] = "2"; }, structured},
      {"ManagerOfAnotherKind", Code::no_subnet_manager,
       set_cell("managers", "compute", {{"primary", "cmp-spine01"}, {"standby", "cmp-spine02"}})},
      {"LicenceMissing", Code::tables_disagree, drop_row("items", "ufm-licence")},
      {"DcSwitchOnAc", Code::no_busbar,
       set_cell("devices", "cmp-spine01", {{"model", "qm9701"}, {"part", "MQM9701-NS2R"}})},
      {"PortUsedTwice", Code::port_conflict,
       set_cell("links", "gpu0002:OSFP4P2", {{"z_port", "IB1/1/1"}})},
      {"SpeedTheCageLacks", Code::port_conflict, set_cell("links", port, {{"gbps", "800"}})},
      {"DisabledNeighbourUsed", Code::port_conflict,
       [](Workbook& pack) {
         const Row split = pack["links"].row("a_device", "customer-edge");
         const std::string next = std::to_string(std::stoi(split.at("z_cage")) + 1);
         Row& moved = pack["links"].row("z_device", split.at("z_device"));
         moved["z_port"] = "swp" + next + "s0";
         moved["z_cage"] = next;
       },
       b300},
      {"ComputePortUnplugged", Code::port_uncabled, unplug_link(port)},
      {"StoragePortUnplugged", Code::port_uncabled, unplug_link("gpu0003:Slot1P1")},
      {"PduUnmanaged", Code::management_uncabled, unplug_link("gpu-rack002-pdu-b1:mgmt")},
      {"SwitchUnmanaged", Code::management_uncabled, unplug_link("cmp-spine01:mgmt0")},
      {"CableMissing", Code::missing_cable, drop_row("cables", cable)},
      {"CableWithoutLink", Code::tables_disagree, drop_row("links", "cmp-u01-r0-leaf1:IB1/32/2")},
      {"CableElsewhere", Code::tables_disagree, set_cell("cables", cable, {{"z_cage", "9"}})},
      {"FinnedModuleInTheNode", Code::media_mismatch,
       replace_text("links.csv", "MMA4Z00-NS-FLT", "MMA4Z00-NS")},
      {"SinglePortModuleInATwinCage", Code::media_mismatch,
       replace_text("links.csv", "MMA4Z00-NS-FLT", "MMA4Z00-NS400")},
      {"TwoModulesInOneCage", Code::media_mismatch,
       set_cell("links", port, {{"z_module", "MMS4X00-NS"}})},
      {"ModuleMissing", Code::media_mismatch, set_cell("links", port, {{"a_module", ""}})},
      {"SingleModeFibreOnMultimode", Code::media_mismatch,
       set_cell("cables", cable, {{"part", "MFP7E30-N030"}, {"kind", "smf"}, {"length_m", "30"}})},
      {"UpcIntoApc", Code::media_mismatch,
       set_cell("cables", cable, {{"part", "om4-mpo-upc-30m"}, {"length_m", "30"}})},
      {"SplitterBesideAStraightFibre", Code::media_mismatch,
       set_cell("cables", cable, {{"part", "MFP7E20-N030"}, {"length_m", "30"}})},
      {"EthernetOnlyModule", Code::protocol_mismatch,
       replace_text("links.csv", "MMA4Z00-NS,", "MMA4Z00-NS-T,")},
      {"EthernetOnlyAdapter", Code::protocol_mismatch,
       set_cell("links", "gpu0001:NIC1", {{"adapter", "MCX713106AS-VEAT"}}), hgx},
      {"FibrePastItsModulesReach", Code::out_of_reach,
       replace_text("catalog.yaml", "reach_m: 50", "reach_m: 4")},
      {"CableShorterThanItsRoute", Code::cable_too_short,
       set_cell("cables", cable, {{"part", "MFP7E10-N003"}, {"length_m", "3"}, {"routed_m", "2"}})},
      {"LengthThatIsNotThePartsOwn", Code::tables_disagree,
       set_cell("cables", cable, {{"length_m", "1"}})},
      {"RackMovedAway", Code::cable_too_short, set_cell("racks", "gpu-rack001", {{"y_m", "60"}})},
      {"LeafCutOff", Code::fabric_split,
       [](Workbook& pack) {
         pack.unplug([](const Row& row) {
           return row.at("a_device") == "cmp-u01-r2-leaf1" && row.at("fabric") == "compute";
         });
       }},
      {"PlanesCrossed", Code::networks_joined, swap_links("gpu0001:OSFP1P1", "gpu0001:OSFP1P2"),
       b300},
      {"StorageOnCompute", Code::networks_joined, swap_links(port, "gpu0001:Slot1P1")},
      {"RailsSwapped", Code::rail_misaligned, swap_links(port, "gpu0001:OSFP3P2")},
      {"UnitsSwapped", Code::rail_misaligned, swap_links("gpu0002:OSFP3P2", "gpu0033:OSFP3P2")},
      {"BothPortsOnOneLeaf", Code::single_leaf, swap_links("gpu0001:Slot1P1", "gpu0002:Slot2P1")},
      {"NoManager", Code::no_subnet_manager, drop_row("managers", "storage")},
      {"StandbyOffTheFabric", Code::no_subnet_manager,
       set_cell("managers", "compute", {{"standby", "head01"}})},
      {"BillShort", Code::bill_mismatch,
       set_cell("bom", "MMA4Z00-NS-FLT", {{"installed", "1"}, {"spare", "0"}, {"quantity", "1"}})},
      {"BillDoesNotAddUp", Code::bill_mismatch, set_cell("bom", "dgx-h100", {{"quantity", "34"}})},
      {"BillLineMissing", Code::bill_mismatch, drop_row("bom", "MQM9700-NS2F")},
      {"BuiltInAdaptersBought", Code::bill_mismatch,
       [](Workbook& pack) {
         pack["bom"].rows.push_back({{"part", "MCX75310AAS-NEAT"},
                                     {"installed", "264"},
                                     {"spare", "0"},
                                     {"quantity", "264"}});
       }},
      {"AdaptersMissing", Code::tables_disagree, drop_row("items", "MCX75310AAS-NEAT"), hgx},
      {"BuiltInSwitchBoughtAgain", Code::tables_disagree,
       set_cell("devices", "gpu-rack001-oob-leaf1", {{"included_in", ""}}),
       "{platform: gb300-nvl72, racks: 1, reference: none}"}};
}

}  // namespace railwright::test
