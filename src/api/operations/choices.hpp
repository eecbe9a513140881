// The operations that choose among designs.

#pragma once

#include <string>
#include <vector>

#include "api/operations/result.hpp"
#include "api/search/explore.hpp"
#include "api/source.hpp"
#include "support/files/output_file.hpp"

namespace railwright {

struct NamedSource {
  std::string name;
  DesignSource source;
};

struct CompareRequest {
  std::vector<NamedSource> sources;
  std::vector<std::string> vary;  ///< Each as "compute.planes=2,4".
  std::size_t max_designs = 32;
  bool keeps_going = false;  ///< A design that is refused is listed apart, and the others compared.
};

struct CompareResult {
  struct Refused {
    std::string name;
    std::vector<Diagnostic> diagnostics;
  };

  std::vector<Scorecard> designs;
  std::vector<Refused> refused;

  [[nodiscard]] Json json() const;
  [[nodiscard]] std::string text(const TextOptions& options) const;
  [[nodiscard]] static int status() { return 0; }
};

/// A pack that is not varied is scored from its tables.
CompareResult compare_operation(const CompareRequest& request, Context& context);

struct ExploreRequest {
  DesignSource source;
  std::vector<std::string> vary;
  Constraints constraints;
  bool exhaustive = false;
  bool ignore_size = false;     ///< Find the most GPUs within max_kw, whatever size the spec gives.
  bool absolute_paths = false;  ///< In the results' specs, so that they can be saved anywhere.
  std::optional<std::size_t> max_variations;  ///< That `vary` may make.
};

struct ExploreResult {
  Exploration exploration;

  [[nodiscard]] Json json() const;
  [[nodiscard]] std::string text(const TextOptions& options) const;
  [[nodiscard]] int status() const { return exit_status(exploration.diagnostics); }
  /// The spec of each design, as design-N.yaml.
  [[nodiscard]] std::vector<OutputFile> files() const;
};

ExploreResult explore_operation(const ExploreRequest& request, Context& context);

}  // namespace railwright
