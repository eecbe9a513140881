// The operations that write a design for other programs and people.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api/context.hpp"
#include "api/operations/result.hpp"
#include "api/source.hpp"
#include "emit/formats/format.hpp"
#include "model/names.hpp"

namespace railwright {

struct ExportChoice {
  std::string format;
  std::optional<Fabric> fabric;
  std::optional<int> plane;
  std::vector<std::string> evidence;  ///< The paths of further inputs.
};

struct ExportResult {
  const Format* format = nullptr;
  std::vector<OutputFile> files;
  std::vector<Diagnostic> diagnostics;

  /// With the path that each file was saved at, or with its text if there are no `paths`.
  [[nodiscard]] Json json(const std::vector<std::string>& paths) const;
};

ExportResult export_operation(const Design& design, const ExportChoice& request,
                              const Context& context);

/// Saves the files, and returns their paths. `out` is a folder, or the path of a format's one file.
/// A folder's files that would change are set aside, since users edit them.
std::vector<std::string> save_export(const ExportResult& result, const std::string& out,
                                     const std::vector<std::string>& inputs, Context& context);

/// The list of formats.
struct FormatsResult {
  [[nodiscard]] static Json json();
  [[nodiscard]] static std::string text(const TextOptions& options);
  [[nodiscard]] static int status() { return 0; }
};

/// The report, the drawings and the workbook, which `render` can make again.
enum class PackViews : std::uint8_t { all, none };

/// The files of the pack, for a caller that does not write them to a disk. Fill them in order.
std::vector<OutputFile> pack_operation(const Design& design, const Context& context,
                                       PackViews views = PackViews::all);

/// The design as a pack that only the context can read, for the operations that take one. Its
/// folder is called `name`.
DesignSource pack_in_memory(const Design& design, const std::string& name, Context& context);

/// Those that the pack's spec.yaml names.
std::vector<OutputFile> files_of_spec(const Design& design);

/// Empty for an empty name. Refuses one that is no fabric's.
std::optional<Fabric> fabric_named(const std::string& name);

}  // namespace railwright
