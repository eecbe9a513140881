// Compares designs, and searches for the best.

#include "api/operations/choices.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "api/design_spec.hpp"
#include "api/search/budget.hpp"
#include "api/search/scorecard_spec.hpp"
#include "emit/results/predictions.hpp"
#include "support/files/yaml.hpp"

namespace railwright {

namespace {

std::vector<Axis> axes_of(const std::vector<std::string>& texts) {
  std::vector<Axis> axes;
  axes.reserve(texts.size());
  for (const std::string& text : texts) axes.push_back(parse_axis(text));
  return axes;
}

struct Compared {
  Variant variant;
  const DesignSource* source;
};

Scorecard score_of(const Compared& one, bool is_varied, Context& context) {
  const auto& [name, settings] = one.variant;
  if (!has_spec(*one.source, context))
    return score(open_design(*one.source, context), name, context.control);
  require_within_limit(settings, context.read, context.gpu_limit);
  const SpecFiles catalog = catalog_for(settings, context.read);
  if (one.source->is_pack && one.source->overrides.empty() && !is_varied) {
    Diagnostics remarked;
    return with_spec(score(open_design(*one.source, context), name, context.control),
                     resolve_model(catalog, settings, remarked).spec);
  }
  warn_of_unused_edits(*one.source, context);
  const ResolvedSpec built = design_or_advise(catalog, settings, context.control);
  return with_spec(score(built.model, name, context.control), built.spec);
}

/// Refuses a search that could build a design over the context's limit.
void require_small_search(const SearchRequest& search, const ExploreRequest& request,
                          const Context& context) {
  if (!request.max_variations && context.gpu_limit >= max_gpus) return;
  const std::vector<Variant> variants = variants_of(search.settings, search.axes);
  if (request.max_variations && variants.size() > *request.max_variations)
    refuse(Code::limit_exceeded,
           Message("the request asks for over {limit} variations", *request.max_variations),
           "Ask for fewer, or use the command line.");
  const std::optional<double> budget = request.constraints.max_kw;
  for (const Variant& variant : variants) {
    require_within_limit(variant.settings, context.read, context.gpu_limit);
    if (!budget || std::ranges::any_of(search.settings, gives_size)) continue;
    const Count nodes =
        reach_of(catalog_for(variant.settings, context.read), variant.settings, *budget).max_nodes;
    require_within_limit(with_nodes(variant.settings, std::max<Count>(nodes, 1)), context.read,
                         context.gpu_limit);
  }
}

}  // namespace

CompareResult compare_operation(const CompareRequest& request, Context& context) {
  const std::vector<Axis> axes = axes_of(request.vary);
  CompareResult result;
  std::vector<Compared> all;
  for (const auto& [name, source] : request.sources) {
    Settings settings;
    try {
      if (!axes.empty() || has_spec(source, context)) settings = settings_as_given(source, context);
    } catch (const Refusal& refusal) {
      if (!request.keeps_going) throw;
      result.refused.push_back({name, refusal.diagnostics()});
      continue;
    }
    for (Variant& variant : variants_of(settings, axes)) {
      if (request.sources.size() > 1 || axes.empty())
        variant.name = std::string(trim(name + " " + variant.name));
      all.push_back({std::move(variant), &source});
    }
    if (all.size() > request.max_designs)
      refuse(Code::limit_exceeded,
             Message("there are over {limit} designs to compare", request.max_designs),
             "Ask for fewer. To search among many, explore.");
  }
  for (const Compared& one : all) {
    try {
      result.designs.push_back(score_of(one, !axes.empty(), context));
    } catch (const Refusal& refusal) {
      if (request.keeps_going) {
        result.refused.push_back({one.variant.name, refusal.diagnostics()});
        continue;
      }
      std::vector<Diagnostic> diagnostics = refusal.diagnostics();
      for (Diagnostic& diagnostic : diagnostics) {
        if (!one.variant.name.empty())
          diagnostic.reword(
              axes.empty()
                  ? Message("in {variant}, {}", as_quoted(one.variant.name), diagnostic.what())
                  : Message("with {variant}, {}", one.variant.name, diagnostic.what()));
      }
      throw Refusal(std::move(diagnostics));
    }
  }
  return result;
}

Json CompareResult::json() const {
  Json document = comparison_json(designs);
  for (const Refused& one : refused)
    document["refused"].push_back(
        {{"name", one.name}, {"diagnostics", diagnostics_list(one.diagnostics)}});
  return document;
}

std::string CompareResult::text(const TextOptions& options) const {
  return comparison_text(designs, options.style);
}

ExploreResult explore_operation(const ExploreRequest& request, Context& context) {
  SearchRequest search{settings_as_given(request.source, context), axes_of(request.vary),
                       request.constraints, request.exhaustive};
  if (request.ignore_size) {
    if (!request.constraints.max_kw)
      refuse(Code::missing_key, "there is no budget of power to fit",
             "Give the most kW, or keep the spec's size.");
    std::erase_if(search.settings, gives_size);
  }
  require_small_search(search, request, context);
  warn_of_unused_edits(request.source, context);
  ExploreResult result{explore(search, context.read, context.control)};
  if (request.absolute_paths)
    std::ranges::for_each(result.exploration.designs, make_paths_absolute);
  return result;
}

Json ExploreResult::json() const {
  return exploration_json(exploration);
}

std::string ExploreResult::text(const TextOptions& options) const {
  return exploration_text(exploration, options.style);
}

std::vector<OutputFile> ExploreResult::files() const {
  std::vector<OutputFile> specs;
  specs.reserve(exploration.designs.size());
  for (const Scorecard& design : exploration.designs)
    specs.push_back(fixed_file(fmt::format("design-{}.yaml", design.name), to_yaml(design.spec)));
  return specs;
}

}  // namespace railwright
