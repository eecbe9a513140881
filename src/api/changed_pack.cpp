// Holds a changed design to the rules, beside the one that it was made from.

#include "api/changed_pack.hpp"

#include <algorithm>
#include <map>

#include "api/design_spec.hpp"
#include "model/structure.hpp"
#include "support/files/yaml.hpp"

namespace railwright {
namespace {

using FindingCounts = std::map<std::pair<Code, Severity>, Count>;

FindingCounts counts_of(const Diagnostics& found) {
  FindingCounts counts;
  for (const Diagnostic& each : found.all()) counts[{each.code, each.severity}] += each.count;
  return counts;
}

Diagnostics findings_of(const Design& design, const Control& control) {
  Diagnostics found;
  for (const Diagnostic& remark : design.rationale.remarks) found.add(remark);
  judge_design(design, found, control);
  return found;
}

}  // namespace

void add_catalog_files(Design& design, const std::vector<std::string>& files,
                       const Context& context) {
  for (const std::string& file : files)
    add_new_entries(design.catalog, parse_yaml(context.read(file, max_yaml_bytes), file));
}

void judge_change(const Design& installed, Design& changed, Context& context) {
  Diagnostics errors;
  const auto refuse_later = [&](Diagnostic error) {
    error.reword(Message("after the change, {}", error.what()));
    errors.add(std::move(error));
  };
  Diagnostics structure;
  check_structure(changed, structure);
  std::ranges::for_each(structure.all(), refuse_later);
  errors.stop_on_errors();
  const Diagnostics known = findings_of(installed, context.control);
  FindingCounts before = counts_of(known);
  const Diagnostics found = findings_of(changed, context.control);
  const FindingCounts after = counts_of(found);
  for (Diagnostic each : found.all()) {
    if (after.at({each.code, each.severity}) <= before[{each.code, each.severity}]) continue;
    if (each.severity == Severity::note &&
        std::ranges::count(known.all(), each.message, &Diagnostic::message) > 0)
      continue;
    each.where = {};
    each.severity == Severity::error ? refuse_later(std::move(each))
                                     : context.warnings.add(std::move(each));
  }
  errors.stop_on_errors();
  changed.diagnostics = arranged(found.all());
}

}  // namespace railwright
