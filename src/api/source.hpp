// Where a design comes from: a spec, a pack, or keys alone.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api/context.hpp"
#include "design/spec/settings.hpp"
#include "model/design.hpp"

namespace railwright {

struct DesignSource {
  /// A spec's file or a pack's directory. If empty, the overrides are the whole spec.
  std::string path;
  std::vector<KeyChange> overrides;
  /// The spec itself, which `path` then only names.
  std::optional<std::string> text;
  bool is_pack = false;

  [[nodiscard]] std::string spec_file() const { return is_pack ? path + "/spec.yaml" : path; }
};

/// The design that operations work on. A pack with no overrides is read from its tables, through
/// open_pack. Anything else is designed from its spec.
Design open_design(const DesignSource& source, Context& context);

/// Designs from the spec, even a pack's. It warns of edits to the tables, which that leaves out.
Design design_anew(const DesignSource& source, Context& context);

/// The source's spec, with the overrides applied.
Settings settings_of(const DesignSource& source, const Context& context);

/// The same, but without the defaults that a pack's spec has filled in, so that a search or another
/// vendor's parts may still choose them.
Settings settings_as_given(const DesignSource& source, const Context& context);

/// Warns that the edits to a pack's tables, if it has or may have any, are not in the result.
void warn_of_unused_edits(const DesignSource& source, Context& context);

/// False for a pack that was imported or extended in place, and has no overrides.
bool has_spec(const DesignSource& source, const Context& context);

/// Whether the source is a pack whose spec.yaml is known to be as it was written, or is absent.
bool has_unedited_spec(const DesignSource& source, const Context& context);

}  // namespace railwright
