// Runs the pipeline, judges its result, and tries the alternatives that a refusal would offer.

#include "api/design_spec.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "api/context.hpp"
#include "design/sizing/density.hpp"
#include "evaluate/design_rules/check.hpp"
#include "evaluate/design_rules/review.hpp"
#include "support/parallel.hpp"

namespace railwright {

namespace {

/// Warnings about a design that will not be built would only hide the cause.
Refusal errors_of(const Refusal& refusal, const Settings& settings) {
  return Refusal(arranged(errors_among(refusal.diagnostics()), settings));
}

bool is_size(const KeyChange& change) {
  return change.key == "nodes" || change.key.ends_with(".nodes");
}

/// The words for a change with which the whole cluster can be built; empty if it cannot. A size
/// that meets another limit gives way to the size that this one offers, or else to half of itself,
/// and `change` is left as it was built.
std::string proved_advice(const SpecFiles& catalog, const Settings& settings, KeyChange& change,
                          const Control& control) {
  constexpr int max_tries = 6;
  for (int tries = 0; tries < max_tries; ++tries) {
    Settings changed = settings;
    try {
      override_setting(changed, change.key, change.value);
      const ResolvedSpec built = design_with(catalog, changed, {control.stop});
      if (change.value == "null") return "remove " + change.key;
      if (const std::optional<GroupKey> inner = group_key(change.key);
          inner && inner->key == "own_fabric") {
        const GroupSpec& group =
            *std::ranges::find(built.spec.groups, inner->group, &GroupSpec::name);
        const FabricSpec& own = *built.spec.fabric_of(group);
        return fmt::format("set {}: true ({} on {})", change.key, title_of(own.protocol),
                           built.model.catalog.id_of(own.leaf));
      }
      if (!is_size(change) || group_key(change.key))
        return fmt::format("set {}: {}", change.key, change.value);
      const Count nodes = built.spec.total(&GroupSpec::planned);
      return fmt::format(
          "stay within {} ({})", count_text(nodes, "node"),
          count_text(nodes * built.model.platform_of(built.model.groups.front()).gpus, "GPU"));
    } catch (const Refusal& refusal) {
      if (!is_size(change) || change.value == "1") break;
      const std::vector<KeyChange>& offered = refusal.diagnostics().front().alternatives;
      const auto smaller = std::ranges::find_if(offered, is_size);
      change.value =
          smaller != offered.end() ? smaller->value : std::to_string(std::stoll(change.value) / 2);
    }
  }
  return {};
}

void offer_alternatives(Diagnostic& refusal, const SpecFiles& catalog, const Settings& settings,
                        const Control& control) {
  std::vector<std::string> advice;
  for (KeyChange& change : std::exchange(refusal.alternatives, {})) {
    control.begin("trying alternatives");
    std::string words = proved_advice(catalog, settings, change, control);
    if (words.empty()) continue;
    if (advice.empty() && refusal.code != Code::floor_full) refusal.changes.clear();
    advice.push_back(std::move(words));
    refusal.changes.push_back(std::move(change));
  }
  if (advice.empty()) return;
  // What a site lacks can be mended only by its owner, so that advice stays.
  refusal.fix = (refusal.code == Code::floor_full ? refusal.fix + " Or " + list_text(advice, "or")
                                                  : capitalised(list_text(advice, "or"))) +
                ".";
}

}  // namespace

std::vector<Diagnostic> arranged(std::vector<Diagnostic> diagnostics, const Settings& settings) {
  for (Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.where.file.empty() && !diagnostic.path.empty())
      diagnostic.where = locate(settings, diagnostic.path);
  }
  std::ranges::stable_sort(diagnostics, std::greater(), &Diagnostic::severity);
  return diagnostics;
}

void judge_design(const Design& design, Diagnostics& diagnostics, const Control& control) {
  control.begin("check");
  Diagnostics reviewed = diagnostics;  // The review leaves out what sizing has said.
  const std::size_t known = reviewed.all().size();
  side_by_side(
      design.links.size(), [&] { check_design(design, diagnostics, control); },
      [&] {
        review_storage(design, reviewed);
        review_facts(design, reviewed);
      });
  for (const Diagnostic& remark : std::span(reviewed.all()).subspan(known)) diagnostics.add(remark);
}

ResolvedSpec design_with(const SpecFiles& catalog, const Settings& settings, const Control& control,
                         std::optional<Count> laid_out) {
  try {
    ResolvedSpec result = run_pipeline(catalog, settings, control, laid_out);
    Diagnostics diagnostics;
    for (const Diagnostic& remark : result.model.rationale.remarks) diagnostics.add(remark);
    judge_design(result.model, diagnostics, control);
    // What is installed is only warned of an overloaded cord or bank.
    for (const Code code : {Code::cord_overload, Code::bank_overload}) {
      if (result.spec.site.second_edition) diagnostics.make_errors_of(code);
    }
    diagnostics.stop_on_errors();
    result.model.diagnostics = arranged(diagnostics.all(), settings);
    return result;
  } catch (const Refusal& refusal) {
    throw errors_of(refusal, settings);
  }
}

ResolvedSpec design_or_advise(const SpecFiles& catalog, const Settings& settings,
                              const Control& control) {
  try {
    return design_with(catalog, settings, control);
  } catch (const Refusal& refusal) {
    std::vector<Diagnostic> errors = refusal.diagnostics();
    for (Diagnostic& error : errors) offer_alternatives(error, catalog, settings, control);
    throw Refusal(std::move(errors));
  }
}

Design design_cluster(const Settings& settings, const FileResolver& read, const Control& control) {
  control.begin("spec");
  SpecFiles catalog;
  try {
    catalog = catalog_for(settings, read);
  } catch (const Refusal& refusal) {
    throw errors_of(refusal, settings);
  }
  return design_or_advise(catalog, settings, control).model;
}

void require_within_limit(const Settings& settings, const FileResolver& read, Count gpu_limit) {
  if (gpu_limit >= max_gpus) return;
  Count gpus = 0;
  std::string key;
  // Whatever else is wrong with the spec, the engine says it better.
  Diagnostics ignored;
  collect(ignored, [&] {
    SpecFiles catalog = catalog_for(settings, read);
    const Spec spec = resolve_spec(settings, catalog, catalog.floor.get(), {}, ignored);
    ignored.stop_on_errors();
    key = spec.size_key();
    for (const GroupSpec& group : spec.groups) {
      const PlatformFacts& platform = catalog.models[group.platform].platform;
      const bool per_rack = group.size_key.ends_with("racks") && !platform.rack;
      gpus += group.planned * platform.gpus *
              (per_rack ? size_node_rack(catalog, spec, group).nodes : 1);
    }
  });
  if (gpus <= gpu_limit) return;
  refuse(Code::limit_exceeded,
         Message("{gpus} are over this server's limit of {max_gpus}", as_count(gpus, "GPU"),
                 as_number(gpu_limit)),
         use_a_larger_server, key, locate(settings, key));
}

}  // namespace railwright
