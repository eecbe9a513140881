// Designs the larger cluster from the pack's spec, and proves that it holds the installed one.

#include "api/planned_growth.hpp"

#include <algorithm>
#include <set>
#include <tuple>
#include <unordered_set>

#include "api/design_spec.hpp"
#include "design/revision/recount.hpp"
#include "emit/pack/edited_cells.hpp"
#include "evaluate/design_rules/check.hpp"
#include "evaluate/differences/diff.hpp"
#include "model/figures/bill.hpp"
#include "model/record.hpp"
#include "model/structure.hpp"
#include "support/files/yaml.hpp"

namespace railwright {
namespace {

bool keeps_the_cords(const Design& installed, const Design& next) {
  const auto place = [](const Design& design, const Cord& cord) {
    return std::tuple(design.devices[cord.device].name, cord.supply, design.devices[cord.pdu].name,
                      cord.outlet);
  };
  std::set<decltype(place(next, {}))> planned;
  for (const Cord& cord : next.cords) planned.insert(place(next, cord));
  return std::ranges::all_of(
      installed.cords, [&](const Cord& cord) { return planned.contains(place(installed, cord)); });
}

bool only_adds(const Design& installed, const Design& next) {
  return keeps_the_cords(installed, next) &&
         std::ranges::all_of(diff_designs(installed, next).work, [](const WorkItem& job) {
           return job.action == Action::add || job.action == Action::plug ||
                  job.action == Action::relabel;
         });
}

/// The new devices were planned without the edits, so they may clash with one.
bool is_sound(const Design& larger, const Control& control) {
  for (const std::vector<std::string>* names :
       {&larger.origin.link_names, &larger.origin.cable_labels}) {
    std::unordered_set<std::string> distinct(names->size());
    if (!std::ranges::all_of(
            *names, [&](const std::string& name) { return distinct.insert(lower(name)).second; }))
      return false;
  }
  Diagnostics found;
  if (check_structure(larger, found)) check_design(larger, found, control);
  return !found.has(Severity::error);
}

/// The edits that the spec cannot give. `planned` is the installed pack as its spec gives it, with
/// the edits that are carried.
std::vector<std::string> edits_left_out(const Design& installed, const Design& planned) {
  std::vector<std::string> edits;
  if (installed.origin.edited) edits = differing_columns(installed, planned);
  if (installed.origin.record_edited &&
      to_yaml(model_document(installed)) != to_yaml(model_document(planned)))
    edits.emplace_back("model.yaml");
  return edits;
}

/// Spares that somebody wrote into the bill stay as written. The others follow the rule.
void carry_spares(const Design& installed, Design& larger) {
  larger.bom.clear();
  for (BomLine line : lines_with_given_spares(installed)) {
    line.part = larger.catalog.find_part(installed.catalog.parts[line.part].number);
    if (line.part) larger.bom.push_back(std::move(line));
  }
  recount_bill(larger);
}

void carry_edits(const Design& installed, Design& planned, Design& larger) {
  carry_names(planned, installed, larger);
  if (installed.origin.edited) {
    carry_names(Design(planned), installed, planned);
    for (Design* design : {&planned, &larger}) carry_assignments(installed, *design);
  }
  larger.origin.edited = installed.origin.edited;
  larger.origin.record_edited = installed.origin.record_edited;
  if (!installed.origin.record_edited) return;
  for (Design* design : {&planned, &larger}) {
    design->name = installed.name;
    design->document = installed.document;
    design->workload = installed.workload;
    design->cost_terms = installed.cost_terms;
    design->requirements.operations = installed.requirements.operations;
  }
}

}  // namespace

std::optional<Design> grow_as_planned(const Design& installed, const DesignSource& pack,
                                      Context& context) {
  Settings wanted = settings_of(pack, context);
  const Settings recorded = settings_of({.path = pack.path, .is_pack = true}, context);
  const SpecFiles catalog = catalog_for(recorded, context.read);
  Design planned;
  Design larger;
  Diagnostics refused;
  collect(refused, [&] {
    planned =
        design_with(catalog, recorded, context.control, installed.groups.front().laid_out_nodes)
            .model;
    for (const NodeGroup& own : planned.groups) {
      override_setting(
          wanted, (recorded.contains("groups") ? "groups." + own.name + "." : "") + "grow_to.nodes",
          std::to_string(own.laid_out_nodes));
    }
    larger =
        design_with(catalog, wanted, context.control, planned.groups.front().laid_out_nodes).model;
  });
  if (refused.has(Severity::error)) return std::nullopt;
  carry_edits(installed, planned, larger);
  const std::vector<std::string> left_out = edits_left_out(installed, planned);
  if (!left_out.empty() || !only_adds(installed, larger) || !is_sound(larger, context.control)) {
    if (installed.origin.edited || installed.origin.record_edited)
      context.warnings.add(
          {Code::growth_replanned,
           Message("the pack grows in place and not as its spec planned, to keep its edits{}",
                   left_out.empty() ? "" : Message(" to {edits}", as_list(left_out))),
           "To grow as planned, undo them and make them again afterwards."});
    return std::nullopt;
  }
  if (installed.origin.edited) carry_spares(installed, larger);
  carry_own_cells(installed, larger);
  for (const Diagnostic& found : larger.diagnostics) {
    if (found.code == Code::size_rounded ||
        (found.severity == Severity::warning &&
         std::ranges::count(planned.diagnostics, found.code, &Diagnostic::code) == 0))
      context.warnings.add(found);
  }
  return larger;
}

}  // namespace railwright
