// The order in which a pack's files are read.

#include "ingest/pack/read_pack.hpp"

#include "ingest/pack/reader.hpp"
#include "model/floor_table.hpp"
#include "model/record.hpp"
#include "support/files/yaml.hpp"

namespace railwright {

Design read_pack_record(const std::string& directory, const Manifest& manifest,
                        const FileResolver& read) {
  const auto document = [&](const std::string& file) {
    return parse_yaml(read(directory + "/" + file, max_yaml_bytes), directory + "/" + file);
  };
  Design design{.catalog = {load_catalog({as_whole_catalog(document("catalog.yaml"))}, true)}};
  for (const std::string file : {"prices.csv", "prices.xlsx"}) {
    const std::string path = join({directory, file}, "/");
    if (manifest.files.contains(file))
      design.catalog.prices = std::make_shared<const PriceList>(
          read_price_list(read(path, max_price_list_bytes), path));
  }
  read_model_document(document("model.yaml"), design);
  for (const ImageKind& kind : logo_kinds) {
    const std::string path = join({directory, std::string(kind.file)}, "/");
    if (manifest.files.contains(std::string(kind.file)))
      design.document.logo = read_logo(read(path, max_logo_bytes), path);
  }
  // Written again, it has the same bytes if only its comments or layout were changed.
  design.origin.record_edited =
      manifest.record_edited ||
      !manifest.is_as_written("model.yaml", to_yaml(model_document(design)));
  design.rationale = read_rationale_document(document("reasons.yaml"), directory + "/spec.yaml");
  return design;
}

void read_pack_tables(Design& design, const std::string& directory, const Manifest& manifest,
                      const FileResolver& read, Diagnostics& diagnostics) {
  design.origin = {.directory = directory,
                   .edited = manifest.edited,
                   .record_edited = design.origin.record_edited};
  if (manifest.files.contains("floor.csv")) {
    const std::string file = directory + "/floor.csv";
    std::vector<std::string> names;
    for (const Hall& hall : design.halls) names.push_back(hall.name);
    const std::string bytes = read(file, max_floor_table_bytes);
    if (!manifest.is_as_written("floor.csv", bytes)) design.origin.edited = true;
    auto positions = positions_by_hall(read_floor_table(bytes, file), names);
    for (const HallId id : design.halls.ids())
      design.halls[id].floor = std::move(positions[id.index()]);
  }
  PackReader reader(design, manifest, read, diagnostics);
  read_racks(reader);
  read_devices(reader);
  read_cooling(reader);
  read_wiring(reader);
  if (manifest.files.contains("observed.csv")) read_observed(reader);
  read_purchases(reader);
}

}  // namespace railwright
