// What a front end lends to every operation.

#pragma once

#include <string>
#include <string_view>

#include "design/spec/keys.hpp"
#include "support/control.hpp"
#include "support/files/files.hpp"

namespace railwright {

struct Context {
  /// Every file that a request names is read through this.
  FileResolver read = read_local_file;
  Control control;
  /// A larger design is refused before anything is built.
  Count gpu_limit = max_gpus;
  /// What the front end writes before the name of a request's field: "--" on the command line.
  std::string field_prefix;
  /// What the user must hear beside the result: that a pack fails its check, that edits were not
  /// used, or that files were set aside.
  Diagnostics warnings;

  [[nodiscard]] std::string field(std::string_view name) const {
    return field_prefix + std::string(name);
  }
};

/// The fix for a design over `Context::gpu_limit`.
constexpr const char* use_a_larger_server =
    "Use the command line, or start the server with a higher --max-gpus.";

}  // namespace railwright
