// The operations that change a pack as its tables stand.

#pragma once

#include <string>
#include <vector>

#include "api/operations/design.hpp"
#include "design/extension/extension.hpp"
#include "design/revision/revision.hpp"
#include "emit/results/growth_choices.hpp"
#include "support/files/input_file.hpp"

namespace railwright {

/// The changed design, and the work that turns the installed one into it.
struct ChangeResult {
  Difference difference;
  Design design;
  std::vector<GrowthChoice> choices;  ///< Empty unless an extension found a compute fabric full.

  [[nodiscard]] Json json() const;
  [[nodiscard]] std::string text(const TextOptions& options) const;
  [[nodiscard]] static int status() { return 0; }
};

/// `size` is a count, or one of racks: "8 racks". `field` names it in a refusal.
Addition parse_addition(const std::string& what, const std::string& size, const std::string& field);

struct ExtendRequest {
  DesignSource pack;  ///< Its overrides give sizes to grow to, and keys of `site` and `compute`.
  std::vector<Addition> additions;
  /// If absent, additions get a separate fabric, and a size that does not fit is refused.
  std::optional<WhenFull> when_full;
  std::string hall;
  std::vector<std::string> catalogs;  ///< Files with hardware that the pack does not know.
};

/// Nothing installed moves or is renamed, unless `when_full` chooses that. Refuses a designed pack
/// that fails its check, fewer nodes, and a result that breaks a design rule.
ChangeResult extend_operation(const ExtendRequest& request, Context& context);

/// `map` is a table with the columns `old` and `new`.
ChangeResult rename_operation(const std::string& pack, const InputFile& map, Context& context);

struct ReviseRequest {
  DesignSource pack;  ///< Its overrides set the keys of api/revisable_keys.hpp.
  Revision revision;
  std::vector<std::string> catalogs;
};

/// Refuses a revision that breaks a design rule which the pack kept.
ChangeResult revise_operation(const ReviseRequest& request, Context& context);

}  // namespace railwright
