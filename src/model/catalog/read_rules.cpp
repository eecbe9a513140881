// Reads the entries of systems, licences, levels, collectives and references.

#include "model/catalog/entry_reader.hpp"
#include "model/catalog/port_names.hpp"

namespace railwright {
namespace {

UnitRule read_unit_rule(const YamlValue& node, const std::string& path) {
  constexpr Measure ports{Unit::count, 1, 1024};
  Fields fields(node, path);
  UnitRule rule{.families = fields.texts("families"), .switches = fields.texts("switches")};
  rule.planes = fields.whole("planes", {Unit::count, 1, 8}).value_or(1);
  rule.nodes_per_unit = fields.required_whole("nodes_per_unit", {Unit::count, 1, 4096});
  rule.leaf_down = fields.whole("leaf_down", ports).value_or(rule.nodes_per_unit);
  rule.leaf_up = fields.whole("leaf_up", ports).value_or(rule.leaf_down);
  rule.spine_multiple = fields.whole("spine_multiple", ports).value_or(1);
  rule.two_tier_units = fields.whole("two_tier_units", ports);
  if (const YamlValue* shape = fields.find("group")) {
    Fields group(*shape, fields.path_of("group"));
    rule.group_leaves = group.required_whole("leaves", ports);
    rule.group_spines = group.required_whole("spines", ports);
    rule.spine_up = group.required_whole("spine_up", ports);
    group.finish();
  }
  fields.finish();
  return rule;
}

}  // namespace

SystemId read_system(EntryReader& reader) {
  Fields& fields = reader.fields;
  System system{.entry = reader.id, .whole = fields.required_text("whole")};
  system.split = fields.required_text("split");
  system.split_four = fields.text("split_four", system.split);
  system.lldp_command = fields.text("lldp_command");
  if (system.lldp_command.find('\n') != std::string::npos)
    fields.reject("lldp_command", "it has several lines", "Write one command.");
  if (!names_ports_apart(system)) {
    fields.reject("split", "the patterns give two ports one name",
                  "Use a field for the cage, such as {cage}, and in split names one for the port, "
                  "such as {port}.");
  }
  return reader.catalog.systems.add(system);
}

Id<Licence> read_licence(EntryReader& reader) {
  Fields& fields = reader.fields;
  const std::size_t per =
      choice_of(fields.require("per"), {"gpu", "node", "compute-switch"}, fields.path_of("per"));
  return reader.catalog.licences.add(
      {reader.id, reader.add_sole_part(Category::licence), static_cast<LicenceUnit>(per)});
}

Id<Level> read_level(EntryReader& reader) {
  Fields& fields = reader.fields;
  constexpr Measure throughput{Unit::gb_per_s, 0.1, 1e6};
  return reader.catalog.levels.add(
      {.entry = reader.id,
       .gpus = fields.required_whole("gpus", {Unit::count, 1, 1e6}),
       .read = fields.required_number("read_gb_s", throughput),
       .write = fields.required_number("write_gb_s", throughput),
       .node_read = fields.required_number("node_read_gb_s", throughput)});
}

Id<Collectives> read_collectives(EntryReader& reader) {
  Fields& fields = reader.fields;
  constexpr Measure share{Unit::percent, 1, 100};
  Collectives constants{.entry = reader.id, .scale_up = fields.text("scale_up")};
  constants.scale_up_gb_s = fields.number("scale_up_gb_s", {Unit::gb_per_s, 1, 1e6});
  constants.fabric_efficiency = fields.required_number("fabric_efficiency", share) / 100;
  constants.scale_up_efficiency = fields.required_number("scale_up_efficiency", share) / 100;
  if (const std::optional<double> percent = fields.number("reduction_efficiency", share))
    constants.reduction_efficiency = *percent / 100;
  constants.step_us = fields.required_number("step_us", {Unit::number, 0, 1e4});
  constants.message_us = fields.number("message_us", {Unit::number, 0, 1e4}).value_or(0);
  constants.reduction_racks = fields.whole("reduction_racks", {Unit::count, 1, 1e6});
  constants.slow_step_factor =
      fields.number("slow_step_factor", {Unit::number, 1, 100}).value_or(1);
  constants.slow_racks_share = fields.number("slow_racks_share", share).value_or(100) / 100;
  constants.slow_racks_alltoall_share =
      fields.number("slow_racks_alltoall_share", share).value_or(100) / 100;
  return reader.catalog.collectives.add(constants);
}

Id<Reference> read_reference(EntryReader& reader) {
  Fields& fields = reader.fields;
  Reference reference{.entry = reader.id};
  reference.max_nodes = fields.whole("most_nodes", {Unit::count, 1, 1e7});
  if (const YamlValue* rules = fields.find("rules")) {
    for (const YamlValue* rule : elements_of(*rules)) {
      reference.rules.push_back(read_unit_rule(*rule, fields.path_of("rules")));
    }
  }
  reference.defaults = read_defaults(fields);
  return reader.catalog.references.add(reference);
}

}  // namespace railwright
