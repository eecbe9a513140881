// Exports in one format, and lists the formats.

#include "api/operations/export.hpp"

#include <filesystem>

#include "api/save.hpp"
#include "emit/document/table.hpp"
#include "emit/pack/pack.hpp"

namespace railwright {

std::optional<Fabric> fabric_named(const std::string& name) {
  if (name.empty()) return std::nullopt;
  const std::optional<Fabric> fabric = parse_fabric(name);
  if (!fabric || fabric == Fabric::none)
    refuse(Code::usage, Message("unknown fabric {given}", as_quoted(name)),
           "The fabrics are compute, storage, inband and oob.");
  return fabric;
}

ExportResult export_operation(const Design& design, const ExportChoice& request,
                              const Context& context) {
  constexpr std::size_t max_evidence_bytes = std::size_t{1} << 30U;
  ExportResult result{&find_format(request.format)};
  ExportRequest wanted{design, request.fabric, request.plane, {}, context.control};
  for (const std::string& path : request.evidence)
    wanted.evidence.push_back({path, context.read(path, max_evidence_bytes)});
  Diagnostics diagnostics;
  result.files = export_files(*result.format, wanted, diagnostics);
  result.diagnostics = diagnostics.all();
  return result;
}

Json ExportResult::json(const std::vector<std::string>& paths) const {
  Json listing = Json::array();
  for (std::size_t i = 0; i < files.size(); ++i) {
    listing.push_back(
        {{"name", files[i].name},
         {paths.empty() ? "text" : "path", paths.empty() ? bytes_of(files[i]) : paths[i]}});
  }
  return json_document({{"export", format->name}, {"files", listing}}, diagnostics);
}

std::vector<std::string> save_export(const ExportResult& result, const std::string& out,
                                     const std::vector<std::string>& inputs, Context& context) {
  std::error_code absent;
  if (!result.format->directory && !out.ends_with('/') &&
      !std::filesystem::is_directory(out, absent)) {
    save_file(result.files.front(), out, inputs, context);
    return {out};
  }
  save_files(result.files, out,
             result.format->directory ? IfPresent::set_aside : IfPresent::replace, inputs, context);
  std::vector<std::string> paths;
  paths.reserve(result.files.size());
  for (const OutputFile& file : result.files)
    paths.push_back((std::filesystem::path(out) / file.name).string());
  return paths;
}

Json FormatsResult::json() {
  Json list = Json::array();
  for (const Format& format : export_formats())
    list.push_back({{"name", format.name},
                    {"description", format.description},
                    {"directory", format.directory}});
  return json_document({{"formats", list}});
}

std::string FormatsResult::text(const TextOptions& options) {
  DataTable table({"Format", "Writes", "What it is for"});
  for (const Format& format : export_formats())
    table.add({format.name, format.directory ? "a folder" : "a file", format.description});
  return table.text(options.style);
}

std::vector<OutputFile> pack_operation(const Design& design, const Context& context,
                                       PackViews views) {
  return views == PackViews::all ? whole_pack(design, context.control) : pack_files(design);
}

std::vector<OutputFile> files_of_spec(const Design& design) {
  std::vector<OutputFile> files = pack_files(design);
  std::erase_if(files, [](const OutputFile& file) {
    return file.name != "catalog.yaml" && file.name != "floor.csv" &&
           !file.name.starts_with("prices.") && !file.name.starts_with("logo.");
  });
  return files;
}

DesignSource pack_in_memory(const Design& design, const std::string& name, Context& context) {
  context.control.begin("making the pack");
  const auto files = std::make_shared<std::map<std::string, std::string>>();
  for (const OutputFile& file : pack_operation(design, context, PackViews::none))
    (*files)[file.name] = bytes_of(file, context.control);
  context.read = [files, name, others = context.read](const std::string& path,
                                                      std::size_t max_bytes) {
    const bool is_own = path.starts_with(name + "/") && path.rfind('/') == name.size();
    return is_own ? files_in_memory(*files, "A pack has no such file.")(path, max_bytes)
                  : others(path, max_bytes);
  };
  return {.path = name, .is_pack = true};
}

}  // namespace railwright
