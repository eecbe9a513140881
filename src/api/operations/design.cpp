// Designs, checks, explains and compares.

#include "api/operations/design.hpp"

#include <algorithm>

#include "api/open_pack.hpp"
#include "emit/results/difference.hpp"

namespace railwright {

DesignResult design_operation(const DesignRequest& request, Context& context) {
  const DesignSource& source = request.source;
  DesignResult result{has_unedited_spec(source, context) ? open_design(source, context)
                                                         : design_anew(source, context)};
  std::vector<Diagnostic>& diagnostics = result.design.diagnostics;
  const Diagnostics warnings = std::exchange(context.warnings, {});
  for (const Diagnostic& warning : warnings.all()) {
    if (std::ranges::count(diagnostics, warning.code, &Diagnostic::code) == 0)
      diagnostics.insert(diagnostics.begin(), warning);
  }
  if (request.strict)
    result.failing_warnings =
        std::ranges::count(diagnostics, Severity::warning, &Diagnostic::severity);
  return result;
}

Json DesignResult::json() const {
  return design_json(design);
}

std::string DesignResult::text(const TextOptions& options, bool bill, bool assumptions) const {
  return design_text(design, options, bill, assumptions);
}

std::string design_text(const Design& design, const TextOptions& options, bool bill,
                        bool assumptions) {
  std::vector<std::string> sections{summary_text(design, options.style)};
  if (bill) sections.push_back(bom_text(design, options.style));
  if (assumptions) sections.push_back(assumptions_text(design, options.style));
  if (!design.diagnostics.empty())
    sections.push_back(diagnostics_text(design.diagnostics, options.style));
  return join(sections, "\n");
}

CheckResult check_operation(const std::string& directory, const Context& context) {
  return {check_pack(directory, context)};
}

Json CheckResult::json() const {
  return check_json(design);
}

std::string CheckResult::text(const TextOptions& options) const {
  return check_text(design, options.style);
}

ExplainResult explain_operation(const Design& design, const std::string& thing) {
  const Key* key = find_key(thing);
  if (const std::optional<GroupKey> inner = group_key(thing);
      inner && std::ranges::count(design.groups, inner->group, &NodeGroup::name) > 0) {
    const std::vector<Key>& fields = find_key("groups")->fields;
    const auto field = std::ranges::find(fields, inner->key, &Key::path);
    if (field != fields.end()) key = &*field;
  }
  return {explain(design, thing, key != nullptr ? key->doc : "")};
}

ExplainResult explain_operation(const DesignSource& source, const std::string& thing,
                                Context& context) {
  try {
    return explain_operation(open_design(source, context), thing);
  } catch (const Refusal& refusal) {
    const bool no_spec = source.path.empty() && source.overrides.empty();
    const bool refused_with_it =
        match_key(describe(refusal.diagnostics().front().code).name) == match_key(thing);
    std::optional<Explanation> code =
        explain_code(thing, no_spec ? std::vector<Diagnostic>() : refusal.diagnostics());
    if (!code || (!no_spec && !refused_with_it && exit_status(refusal.diagnostics()) == 2)) throw;
    if (no_spec) code->lines.pop_back();
    return {std::move(*code)};
  }
}

Json ExplainResult::json() const {
  return explanation_json(explanation);
}

std::string ExplainResult::text(const TextOptions& /*options*/) const {
  return explanation_text(explanation);
}

DiffResult diff_operation(const Design& before, const Design& after) {
  return {diff_designs(before, after)};
}

DiffResult diff_operation(const DesignSource& before, const DesignSource& after, Context& context) {
  const Design old = open_design(before, context);
  return diff_operation(old, open_design(after, context));
}

Json DiffResult::json() const {
  return difference_json(difference);
}

std::string DiffResult::text(const TextOptions& options) const {
  constexpr std::size_t first_jobs = 20;
  return difference_text(difference, options.style,
                         options.shown(first_jobs, difference.work.size()));
}

std::vector<OutputFile> DiffResult::files() const {
  return difference_files(difference);
}

}  // namespace railwright
