// Reads what the operands name.

#include "options/input.hpp"

#include <algorithm>
#include <filesystem>

#include "support/files/encoding.hpp"
#include "support/files/fields.hpp"
#include "support/files/workbook_reader.hpp"
#include "support/files/yaml.hpp"
#include "support/quantity.hpp"

namespace railwright {

namespace {

std::vector<std::string> files_below(const std::string& directory) {
  std::vector<std::string> paths;
  std::error_code failed;
  for (std::filesystem::recursive_directory_iterator at(directory, failed), end; at != end;
       at.increment(failed)) {
    if (at->path().filename().string().starts_with('.')) {
      at.disable_recursion_pending();
    } else if (at->is_regular_file(failed)) {
      paths.push_back(at->path().string());
    }
  }
  if (paths.empty())
    refuse(Code::file_unreadable, "the directory holds no files",
           "Check the path and its permissions.", {}, {directory, 0, 0});
  std::ranges::sort(paths);
  return paths;
}

}  // namespace

DesignSource source_of(const std::string& path, const NamedOptions& given) {
  std::error_code absent;
  if (path == "-")
    return {"<stdin>", given.overrides, read_stream(stdin, "<stdin>", max_yaml_bytes)};
  return {.path = path,
          .overrides = given.overrides,
          .is_pack = std::filesystem::is_directory(path, absent)};
}

bool is_spec_or_pack(const std::string& path) {
  std::error_code absent;
  if (std::filesystem::is_directory(path, absent))
    return std::filesystem::exists(path + "/spec.yaml", absent) ||
           std::filesystem::exists(path + "/model.yaml", absent);
  const std::string extension = lower(std::filesystem::path(path).extension().string());
  if (path == "-" || extension == ".yaml" || extension == ".yml") return true;
  if (!std::filesystem::is_regular_file(path, absent)) return false;
  const std::string bytes = read_local_file(path, max_field_file_bytes);
  if (is_workbook(bytes) || bytes.size() > max_yaml_bytes) return false;
  const std::string text = '\n' + decode_terminal_text(bytes, path);
  return text.find("\nplatform:") != std::string::npos ||
         text.find("\"platform\":") != std::string::npos;
}

SheetOptions sheet_options(const NamedOptions& given) {
  SheetOptions options{.sheets = given.values("sheet")};
  for (const std::string& choice : given.values("column")) {
    const std::size_t mark = choice.find('=');
    if (mark == std::string::npos)
      refuse(
          Code::usage,
          Message("{} takes NAME=HEADING, not {given}", given.spelled("column"), as_quoted(choice)),
          "Write it as --column a_port=\"From port\".");
    options.columns[canonical_key(choice.substr(0, mark))] = choice.substr(mark + 1);
  }
  return options;
}

std::optional<double> gbps_option(const NamedOptions& given) {
  const std::optional<std::string> gbps = given.value("gbps");
  if (!gbps) return std::nullopt;
  return parse_quantity(*gbps, {Unit::gbps, 1, 100'000}, given.spelled("gbps"), {});
}

std::vector<InputFile> read_inputs(const std::vector<std::string>& paths) {
  std::vector<InputFile> files;
  for (const std::string& given : paths) {
    std::error_code absent;
    const std::size_t mark =
        std::filesystem::exists(given, absent) ? std::string::npos : given.find('=');
    const std::string device = mark == std::string::npos ? "" : given.substr(0, mark);
    const std::string path = given.substr(mark + 1);
    if (path == "-") {
      files.push_back({"<stdin>", read_stream(stdin, "<stdin>", max_field_file_bytes), device});
      continue;
    }
    for (const std::string& file :
         std::filesystem::is_directory(path, absent) ? files_below(path) : std::vector{path})
      files.push_back({file, read_local_file(file, max_field_file_bytes), device});
  }
  return files;
}

}  // namespace railwright
