// Reads a pack of any format, and judges it.

#include "api/open_pack.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "api/design_spec.hpp"
#include "api/pack_format_1.hpp"
#include "emit/pack/tables.hpp"
#include "evaluate/design_rules/check.hpp"
#include "evaluate/design_rules/review.hpp"
#include "ingest/pack/read_pack.hpp"
#include "model/catalog/adapters.hpp"
#include "model/figures/bill.hpp"
#include "model/structure.hpp"
#include "support/files/table_reader.hpp"
#include "support/files/yaml.hpp"

namespace railwright {

namespace {

/// Takes from an edited spec.yaml what needs no new design: the name, the catalog, the halls'
/// limits and the requirements.
void apply_edited_spec(Design& design, const std::string& directory, const Context& context,
                       Diagnostics& diagnostics) {
  ResolvedSpec resolved = resolve_pack_spec(directory, context, diagnostics);
  Design& edited = resolved.model;
  for (const GroupId id : design.groups.ids()) {
    // The nodes keep the cards that they were bought with.
    ModelId& platform = design.groups[id].platform;
    const auto same = [&](EntryId entry) {
      return edited.catalog.require(design.catalog.entries[entry].id, {});
    };
    std::vector<FittedCards> cards = design.catalog.models[platform].platform.cards;
    for (FittedCards& own : cards)
      own.adapter =
          edited.catalog.row_of<Adapter>(same(design.catalog.adapters[own.adapter].entry));
    platform = edited.catalog.row_of<DeviceModel>(same(design.catalog.models[platform].entry));
    platform = fitted_platform(edited.catalog, platform, std::move(cards));
  }
  design.rationale.spec = pack_spec_text(resolved.spec, edited.catalog);
  design.catalog = std::move(edited.catalog);
  design.name = std::move(edited.name);
  design.document = std::move(edited.document);
  design.halls = std::move(edited.halls);
  design.routes = std::move(edited.routes);
  design.requirements = std::move(edited.requirements);
  design.workload = std::move(edited.workload);
  design.cost_terms = std::move(edited.cost_terms);
}

Design read_record(const std::string& directory, const Manifest& manifest, const Context& context,
                   Diagnostics& diagnostics) {
  if (manifest.format == 1) return read_format_1_record(directory, context, diagnostics);
  Design design = read_pack_record(directory, manifest, context.read);
  if (!manifest.files.contains("spec.yaml")) return design;
  const std::string spec_file = directory + "/spec.yaml";
  design.rationale.spec = context.read(spec_file, max_yaml_bytes);
  if (is_unedited_spec(manifest, design.rationale.spec, spec_file)) return design;
  Diagnostic unused(Code::edits_not_used,
                    "spec.yaml was edited. Its limits, addresses and settings apply, but the "
                    "tables were not designed again",
                    fmt::format("To design from it, run 'railwright design {}'.", spec_file), {},
                    {spec_file});
  if (!design.origin.record_edited) {
    apply_edited_spec(design, directory, context, diagnostics);
    unused.severity = Severity::note;
  } else {
    unused.reword(
        "spec.yaml was edited, but model.yaml has been edited, renamed or revised too, and only "
        "that is used");
    unused.fix = "Make the same change in model.yaml, or with 'railwright revise'.";
  }
  diagnostics.add(std::move(unused));
  return design;
}

/// The line of each row, for the tables whose rows the model has in another order. Empty for the
/// rest.
std::vector<int> lines_of_sorted_rows(const Design& design, const std::string& file) {
  if (file == "bom.csv") return design.origin.bom_lines;
  if (file == "segments.csv") return design.origin.segment_lines;
  std::vector<int> lines;
  if (file == "observed.csv")
    std::ranges::transform(design.observed, std::back_inserter(lines), &Observed::line);
  return lines;
}

/// Reads again each table that has columns which we do not write, and keeps their cells.
void read_own_columns(Design& design, const Context& context) {
  Origin& origin = design.origin;
  for (const PackTable& table : pack_tables()) {
    const std::string file(table.file);
    std::vector<std::size_t> places;
    const std::vector<std::string>& headings = origin.columns[file];
    for (std::size_t i = 0; i < headings.size() && file != "cooling.csv"; ++i) {
      if (!headings[i].empty() &&
          std::ranges::count(table.columns, match_key(headings[i]), match_key) == 0)
        places.push_back(i);
    }
    if (places.empty()) continue;
    OwnColumns& own = origin.own_columns[file];
    const std::string path = origin.directory + "/" + file;
    std::map<int, std::vector<std::string>> by_line;
    const std::vector<std::string_view> required(headings.begin(), headings.end());
    read_table(context.read(path, max_table_bytes), path, required, [&](const TableRow& row) {
      for (std::size_t i = own.headings.size(); i < places.size(); ++i)
        own.headings.push_back(row.typed_headings().at(places[i]));
      for (const std::size_t place : places)
        by_line[row.line()].push_back(row.text(headings[place]));
    });
    for (const int line : lines_of_sorted_rows(design, file)) own.rows.push_back(by_line[line]);
    if (own.rows.empty())
      std::ranges::move(by_line | std::views::values, std::back_inserter(own.rows));
  }
}

struct ReadPack {
  Design design;
  Diagnostics reading;  ///< Cells that disagree with what they repeat, and edits that are not used.
  Diagnostics structure;  ///< Rows that are there twice, or do not fit together.
};

ReadPack read_pack(const std::string& directory, const Context& context) {
  context.control.begin("reading");
  ReadPack pack;
  const Manifest manifest = read_manifest(directory, context.read);
  pack.design = read_record(directory, manifest, context, pack.reading);
  const FileResolver watched = [&](const std::string& path, std::size_t max_bytes) {
    context.control.poll();
    return context.read(path, max_bytes);
  };
  read_pack_tables(pack.design, directory, manifest, watched, pack.reading);
  read_own_columns(pack.design, context);
  if (!check_structure(pack.design, pack.structure)) pack.structure.stop_on_errors();
  return pack;
}

/// A slip in max_w must not lower the totals.
void raise_to_ratings(Design& design) {
  const PerRow<Device, Milliwatts> draws = device_draws(design);
  for (const DeviceId id : design.devices.ids()) design.devices[id].max_power = draws[id];
}

Diagnostic failed_check(const std::vector<Diagnostic>& errors, const std::string& directory) {
  Count count = 0;
  for (const Diagnostic& error : errors) count += error.count;
  const Diagnostic& first = errors.front();
  return {Code::pack_fails_check,
          Message("the pack fails its check with {errors}, and was used as it stands. The first is "
                  "{first}: {}",
                  as_count(count, "error"), describe(first.code).name, first.message),
          fmt::format("Run 'railwright check {}' for all of them.", directory),
          {},
          first.where.file.empty() ? Location{directory} : first.where};
}

}  // namespace

bool is_unedited_spec(const Manifest& manifest, const std::string& text, const std::string& file) {
  return manifest.is_as_written("spec.yaml", text) ||
         manifest.is_as_written("spec.yaml", pack_spec_text(read_settings(parse_yaml(text, file))));
}

void pass_on_warnings(const std::vector<Diagnostic>& found, Context& context) {
  for (const Diagnostic& diagnostic : found) {
    const Code code = diagnostic.code;
    const bool of_the_files = code == Code::tables_disagree || code == Code::edits_not_used ||
                              code == Code::unknown_fact || code == Code::capture_incomplete ||
                              (code == Code::key_ignored && !diagnostic.where.file.empty());
    if (of_the_files && diagnostic.severity != Severity::error) context.warnings.add(diagnostic);
  }
}

Design check_pack(const std::string& directory, const Context& context) {
  ReadPack pack = read_pack(directory, context);
  for (const Diagnostic& fault : pack.structure.all()) pack.reading.add(fault);
  context.control.begin("check");
  check_design(pack.design, pack.reading, context.control);
  review_unknowns(pack.design, pack.reading);
  pack.design.diagnostics = arranged(pack.reading.all());
  return std::move(pack.design);
}

Design open_pack(const std::string& directory, Context& context) {
  ReadPack pack = read_pack(directory, context);
  for (const Diagnostic& fault : pack.reading.all()) {
    if (fault.code == Code::duplicate_name) pack.structure.add(fault);
  }
  pack.structure.stop_on_errors();
  Design& design = pack.design;
  Diagnostics found;
  for (const Diagnostic& remark : design.rationale.remarks) found.add(remark);
  for (const Diagnostic& diagnostic : pack.reading.all()) found.add(diagnostic);
  judge_design(design, found, context.control);
  pass_on_warnings(found.all(), context);

  std::vector<Diagnostic> errors;
  for (Diagnostic diagnostic : found.all()) {
    if (diagnostic.where.file.empty())
      diagnostic.where = design.rationale.place_of(diagnostic.path);
    (diagnostic.severity == Severity::error ? errors : design.diagnostics)
        .push_back(std::move(diagnostic));
  }
  if (!errors.empty()) {
    design.diagnostics.insert(design.diagnostics.begin(), failed_check(errors, directory));
    context.warnings.add(design.diagnostics.front());
  }
  design.diagnostics = arranged(std::move(design.diagnostics));
  recount_bill(design);
  if (found.has(Code::tables_disagree, {})) raise_to_ratings(design);
  return std::move(design);
}

}  // namespace railwright
