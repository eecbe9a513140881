// Sorts an import's files by kind, and gives the model what its sources leave open.

#include "api/operations/import.hpp"

#include <algorithm>
#include <filesystem>

#include "api/design_spec.hpp"
#include "api/operations/export.hpp"
#include "design/power/power.hpp"
#include "evaluate/cabling/merge.hpp"
#include "evaluate/design_rules/review.hpp"
#include "evaluate/inspection/shape.hpp"
#include "evaluate/simulation/request.hpp"
#include "ingest/import/import.hpp"
#include "model/catalog/adapters.hpp"
#include "model/figures/bill.hpp"
#include "model/structure.hpp"

namespace railwright {
namespace {

struct ImportSources {
  std::vector<Capture> captures;
  CablePlan plan;
  Inventory inventory;
  std::vector<std::string> names;
};

/// False for a file that holds nothing for an import.
bool read_source(ImportSources& sources, const InputFile& file, const SheetOptions& options) {
  if (std::vector<Capture> captures = read_captures(file); !captures.empty()) {
    std::erase_if(captures, std::not_fn(&Capture::shows_cabling));
    std::ranges::move(captures, std::back_inserter(sources.captures));
    return !captures.empty();
  }
  try {
    read_plan_file(sources.plan, file, options);
    return true;
  } catch (const Refusal& refusal) {
    const Code code = refusal.diagnostics().front().code;
    if (code != Code::missing_key && code != Code::unknown_format) throw;
  }
  return read_inventory(sources.inventory, file);
}

ImportSources read_sources(const ImportRequest& request, Context& context) {
  context.control.begin("reading");
  ImportSources sources;
  Diagnostics refused;
  for (const InputFile& file : request.files) {
    context.control.poll();
    collect(refused, [&] {
      if (read_source(sources, file, request.sheet_options)) {
        sources.names.push_back(std::filesystem::path(file.name).filename().string());
        return;
      }
      context.warnings.add(
          {Code::key_ignored,
           "the file has no cables, devices or racks for an import, and was not used",
           "Leave it out.",
           {},
           {file.name}});
    });
  }
  refused.stop_on_errors();
  return sources;
}

/// The spec of a small cluster, from which an import takes its site, its catalog and its settings.
Settings stand_in_spec(const ImportRequest& request) {
  Settings settings;
  override_setting(settings, "platform", "pcie-2-4-3");
  override_setting(settings, "nodes", "2");
  if (!request.catalogs.empty()) settings["catalog"] = YamlValue::list(request.catalogs);
  for (const KeyChange& change : request.overrides) {
    constexpr std::array allowed{"platform",   "name",    "document", "site",  "addresses",
                                 "infiniband", "cabling", "spares",   "prices"};
    const std::string section = split(change.key, '.').front();
    if (std::ranges::count(allowed, section) == 0 || change.key == "site.floor" ||
        change.key == "site.halls")
      refuse(Code::usage, Message("an import takes {key} from its files", as_quoted(change.key)),
             "Set name, prices, or keys of document, site, addresses, infiniband, cabling or "
             "spares. Give a floor table as a file.");
    if (section != "platform") override_setting(settings, change.key, change.value);
  }
  return settings;
}

/// What a design of this platform would start as. Empty if the site's keys do not suit it.
std::optional<Design> usual_model(const Catalog& catalog, Settings settings, EntryId platform,
                                  std::optional<Protocol> protocol) {
  override_setting(settings, "platform", catalog.entries[platform].id);
  if (protocol) override_setting(settings, "compute.technology", name_of(*protocol));
  SpecFiles files;
  static_cast<Catalog&>(files) = catalog;
  std::optional<Design> model;
  Diagnostics refused;
  collect(refused, [&] { model = resolve_model(files, settings, refused).model; });
  return model;
}

ImportHints hints_of(const ImportRequest& request, const Catalog& catalog, const Context& context) {
  ImportHints hints{.gbps = request.gbps};
  for (const KeyChange& change : request.overrides) {
    if (change.key == "platform")
      hints.platform =
          catalog.require(change.value, {Section::platforms}, context.field("platform"));
  }
  if (!request.switch_model.empty())
    hints.switch_model =
        catalog.require(request.switch_model, {Section::switches}, context.field("switch"));
  hints.fabric = fabric_named(request.fabric).value_or(hints.fabric);
  if (!request.technology.empty())
    hints.protocol = parse_choice<Protocol>(request.technology, context.field("technology"));
  hints.fit_platform = [](Catalog& own, EntryId platform, Protocol protocol) {
    const ModelId bare = own.row_of<DeviceModel>(platform);
    if (own.models[bare].platform.slots.empty()) return bare;
    Settings settings;
    override_setting(settings, "nodes", "2");
    const std::optional<Design> usual = usual_model(own, settings, platform, protocol);
    return usual ? fitted_platform(own, bare, usual->platform_of(usual->groups.front()).cards)
                 : bare;
  };
  return hints;
}

/// A model with the stand-in's site and settings, and none of its hardware or promises.
Design emptied(Design model) {
  model.groups = {};
  model.networks = {};
  Requirements& requirements = model.requirements;
  requirements = {.cabling = requirements.cabling,
                  .spares_percent = requirements.spares_percent,
                  .operations = requirements.operations};
  model.rationale = {.given = model.rationale.given};
  for (const char* key : {"platform", "nodes", "catalog"}) model.rationale.given.erase(key);
  model.origin.edited = model.origin.record_edited = true;
  return model;
}

/// The hall is known to power and cool what stands in it.
void settle_site(Design& design, const Settings& settings, Diagnostics& findings) {
  const bool has_limit = settings.contains("site.rack_kw");
  for (const NodeGroup& group : design.groups) {
    const DeviceModel& node = design.catalog.models[group.platform];
    const std::optional<Design> usual =
        node.unknown ? std::nullopt : usual_model(design.catalog, settings, node.entry, {});
    for (Hall& hall : design.halls) {
      if (!usual || hall.rack_power > usual->halls.front().rack_power) continue;
      Hall own = usual->halls.front();
      std::tie(own.name, own.floor, own.distance, own.cross_trays) =
          std::tie(hall.name, hall.floor, hall.distance, hall.cross_trays);
      own.rack_u = std::max(own.rack_u, hall.rack_u);
      own.liquid = own.liquid || hall.liquid;
      hall = std::move(own);
    }
  }
  Count unlimited = 0;
  for (Rack& rack : design.racks) {
    const Hall& hall = design.halls[HallId(rack.tile.hall)];
    if (rack.limit == 0) {
      unlimited += has_limit ? 0 : 1;
      rack.limit = has_limit ? hall.rack_power : std::max(hall.rack_power, rack.load);
    }
  }
  for (const Rack& rack : design.racks) {
    Hall& hall = design.halls[HallId(rack.tile.hall)];
    if (hall.floor.empty()) hall.rack_power = std::max(hall.rack_power, rack.limit);
  }
  if (unlimited == 0) return;
  findings.add(
      Diagnostic(
          Code::unknown_fact,
          Message(
              "no source gives the power limit of {racks}. It is taken to be the usual one for the "
              "platform, or "
              "what the rack holds if that is more, so their loads are not checked",
              as_count(unlimited, "rack")),
          "Import again with --set site.rack_kw=N, or with a floor table that has the column kw.")
          .as(Severity::warning));
}

/// The model takes each link as it was found, so a slow one would pass for planned.
void warn_of_slow_links(Survey& survey) {
  const CapturedTopology& topology = survey.topology;
  for (const SlowLink& slow : slow_links(topology)) {
    if (slow.may_be_meant) continue;
    const CapturedLink& wire = topology.links[slow.wire];
    survey.findings.merge({Code::link_degraded,
                           Message("{from} to {to} runs at {rate}, but its peers run at {usual}. "
                                   "The model has it at that lower speed",
                                   topology.name_of(wire.a), topology.name_of(wire.z),
                                   wire.rate.name(), slow.usual.name()),
                           "Mend the link, and import a new capture.",
                           {},
                           topology.where(wire)});
  }
}

}  // namespace

DesignResult import_operation(const ImportRequest& request, Context& context) {
  const Settings settings = stand_in_spec(request);
  Diagnostics resolving;
  ResolvedSpec stand_in = resolve_model(catalog_for(settings, context.read), settings, resolving);
  Design design = emptied(std::move(stand_in.model));
  resolving.stop_on_errors();
  const ImportHints hints = hints_of(request, design.catalog, context);
  ImportSources sources = read_sources(request, context);

  context.control.begin("importing");
  std::vector<const Capture*> captures;
  captures.reserve(sources.captures.size());
  for (const Capture& capture : sources.captures) captures.push_back(&capture);
  Survey survey = merge_sources(captures, sources.plan);
  for (const Diagnostic& found : sources.plan.diagnostics) survey.findings.add(found);
  if (survey.topology.links.empty())
    refuse(Code::unknown_format, "the files show no cable, so there is no network to import",
           "Add a capture of the fabric, or a cut sheet. 'railwright inspect' says what a file "
           "holds.");
  survey.inventory = std::move(sources.inventory);
  design.imported = {std::move(sources.names), !survey.topology.complete || !sources.plan.complete};
  warn_of_slow_links(survey);
  import_survey(design, survey, hints);
  add_power(design, stand_in.spec.site.typical_load, survey.findings);
  settle_site(design, settings, survey.findings);
  recount_bill(design);

  Diagnostics found;
  check_structure(design, found);
  found.stop_on_errors();
  for (Diagnostic remark : survey.findings.all()) {
    remark.severity = std::min(remark.severity, Severity::warning);
    remark.where.file = std::filesystem::path(remark.where.file).filename().string();
    design.rationale.remarks.push_back(remark);
    found.add(std::move(remark));
  }
  judge_design(design, found, context.control);
  // What the rules find is a review of the cluster, and no fault of the import.
  for (Diagnostic each : found.all()) {
    each.severity = std::min(each.severity, Severity::warning);
    design.diagnostics.push_back(std::move(each));
  }
  design.diagnostics = arranged(std::move(design.diagnostics));
  return {std::move(design)};
}

}  // namespace railwright
