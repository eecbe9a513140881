// Lists a pack's files, and writes its manifest.

#include "emit/pack/pack.hpp"

#include <memory>

#include "emit/pack/tables.hpp"
#include "emit/report/report_files.hpp"
#include "emit/results/design.hpp"
#include "emit/workbook/workbook_files.hpp"
#include "ingest/pack/read_pack.hpp"
#include "model/figures/provenance.hpp"
#include "model/record.hpp"
#include "support/files/format_version.hpp"
#include "support/files/yaml.hpp"
#include "support/sha256.hpp"

namespace railwright {

namespace {

/// The entries that the design uses, and all of the user's, since those shaped its choices.
std::string used_catalog(const Design& design) {
  std::set<EntryId> used = entries_used(design);
  for (const NodeGroup& group : design.groups)
    used.insert(design.catalog.models[group.platform].entry);
  if (!design.workload.model.empty())
    used.insert(design.catalog.find(design.workload.model, {Section::models}));
  std::vector<const Entry*> entries;
  for (const EntryId id : design.catalog.entries.ids()) {
    if (used.contains(id) || design.catalog.entries[id].from_user)
      entries.push_back(&design.catalog.entries[id]);
  }
  return to_yaml(catalog_document(entries, design.catalog.sources));
}

/// Makes each file hash its bytes as they pass, and adds the manifest that lists the hashes.
/// `others` has the format, and the files that stay as they are.
void add_manifest(std::vector<OutputFile>& files, const Manifest& others) {
  const auto hashes = std::make_shared<std::vector<std::string>>(files.size());
  std::vector<std::string> names;
  for (OutputFile& file : files) {
    file.fill = [fill = std::move(file.fill), hashes, index = names.size()](const ByteSink& sink) {
      Sha256 hash;
      fill([&](std::string_view bytes) {
        hash.add(bytes);
        sink(bytes);
      });
      (*hashes)[index] = hash.finish();
    };
    names.push_back(file.name);
  }
  files.push_back({"manifest.json", [names, hashes, others](const ByteSink& sink) {
                     Json manifest{{"format", others.format},
                                   {"railwright", RAILWRIGHT_VERSION},
                                   {"edited", others.edited},
                                   {"record_edited", others.record_edited},
                                   {"files", names}};
                     for (const std::string& name : others.files) manifest["files"].push_back(name);
                     manifest["files"].push_back("manifest.json");
                     for (std::size_t i = 0; i < hashes->size(); ++i)
                       manifest["sha256"][names[i]] = (*hashes)[i];
                     for (const auto& [name, hash] : others.sha256) manifest["sha256"][name] = hash;
                     sink(json_text(manifest));
                   }});
}

std::vector<OutputFile> files_before_manifest(const Design& design, std::vector<OutputFile> views) {
  std::vector<OutputFile> files{
      {"design.json",
       [&](const ByteSink& sink) { sink(json_text(design_json(design, Places::omitted))); }},
      {"catalog.yaml", [&](const ByteSink& sink) { sink(used_catalog(design)); }},
      {"model.yaml", [&](const ByteSink& sink) { sink(to_yaml(model_document(design))); }},
      {"reasons.yaml",
       [&](const ByteSink& sink) { sink(to_yaml(rationale_document(design.rationale))); }}};
  if (!design.rationale.spec.empty())
    files.push_back(fixed_file("spec.yaml", design.rationale.spec));
  if (const auto prices = design.catalog.prices)
    files.push_back({prices->file_name(), [prices](const ByteSink& sink) { sink(prices->bytes); }});
  if (const auto logo = design.document.logo)
    files.push_back(fixed_file(std::string(logo->kind.file), logo->bytes));
  const auto view = std::make_shared<const PackView>(PackView{design, bundle_cables(design)});
  for (const PackTable& table : pack_tables()) {
    if (table.applies != nullptr && !table.applies(design)) continue;
    files.push_back({std::string(table.file), [view, table](const ByteSink& sink) {
                       CsvRows out(sink, headings_of(table, view->design));
                       write_table(table, *view, out);
                       out.finish();
                     }});
  }
  std::ranges::move(views, std::back_inserter(files));
  return files;
}

std::vector<OutputFile> views_of(const Design& design, const Control& control, Workbook workbook) {
  std::vector<OutputFile> views = report_files(design, control);
  if (workbook == Workbook::written)
    std::ranges::move(workbook_files(design), std::back_inserter(views));
  return views;
}

}  // namespace

bool holds_the_model(const std::string& file) {
  return std::ranges::count(model_table_files, file) > 0 || file.ends_with(".yaml") ||
         file.starts_with("prices.") || file.starts_with("logo.") || file == "floor.csv";
}

std::vector<OutputFile> pack_files(const Design& design, std::vector<OutputFile> views) {
  std::vector<OutputFile> files = files_before_manifest(design, std::move(views));
  add_manifest(files, {.format = current_format(FileKind::pack),
                       .edited = design.origin.edited,
                       .record_edited = design.origin.record_edited});
  return files;
}

std::vector<OutputFile> whole_pack(const Design& design, const Control& control,
                                   Workbook workbook) {
  return pack_files(design, views_of(design, control, workbook));
}

std::vector<OutputFile> rendered_files(const Design& design, Manifest earlier,
                                       const Control& control, Workbook workbook) {
  std::vector<OutputFile> files =
      files_before_manifest(design, views_of(design, control, workbook));
  std::erase_if(files, [](const OutputFile& file) { return holds_the_model(file.name); });
  std::erase_if(earlier.files, [](const std::string& file) { return !holds_the_model(file); });
  std::erase_if(earlier.sha256, [](const auto& hash) { return !holds_the_model(hash.first); });
  add_manifest(files, earlier);
  return files;
}

}  // namespace railwright
