// The operations that make, check and compare a design.

#pragma once

#include <string>
#include <vector>

#include "api/operations/result.hpp"
#include "api/source.hpp"
#include "emit/results/design.hpp"
#include "evaluate/design_rules/check.hpp"
#include "evaluate/differences/diff.hpp"
#include "evaluate/explanation/explain.hpp"
#include "model/figures/bill_words.hpp"
#include "support/files/output_file.hpp"

namespace railwright {

struct DesignRequest {
  DesignSource source;
  bool strict = false;  ///< A warning fails it.
};

struct DesignResult {
  Design design;
  Count failing_warnings = 0;  ///< Of a strict request.

  [[nodiscard]] Json json() const;
  [[nodiscard]] std::string text(const TextOptions& options, bool bill = false,
                                 bool assumptions = false) const;
  [[nodiscard]] int status() const { return failing_warnings > 0 ? 1 : 0; }
};

/// The summary and the diagnostics, with the bill and the assumptions if they are asked for.
std::string design_text(const Design& design, const TextOptions& options, bool bill,
                        bool assumptions);

/// A pack is taken from its tables, unless it has overrides or its spec may have been edited.
/// The context's warnings move into the design's diagnostics.
DesignResult design_operation(const DesignRequest& request, Context& context);

struct CheckResult {
  Design design;

  [[nodiscard]] Json json() const;
  [[nodiscard]] std::string text(const TextOptions& options) const;
  [[nodiscard]] int status() const {
    const int refused = exit_status(design.diagnostics);
    return refused != 0 ? refused : exit_status(verdict_of_check(design));
  }
};

CheckResult check_operation(const std::string& directory, const Context& context);

struct ExplainResult {
  Explanation explanation;

  [[nodiscard]] Json json() const;
  [[nodiscard]] std::string text(const TextOptions& options) const;
  [[nodiscard]] static int status() { return 0; }
};

/// `thing` is a part, device, rack, cable, port, fabric, spec key or diagnostic code.
ExplainResult explain_operation(const Design& design, const std::string& thing);

/// The same, but a code is also explained with no spec, and for a spec that is refused with it.
ExplainResult explain_operation(const DesignSource& source, const std::string& thing,
                                Context& context);

struct DiffResult {
  Difference difference;

  [[nodiscard]] Json json() const;
  [[nodiscard]] std::string text(const TextOptions& options) const;
  [[nodiscard]] static int status() { return 0; }
  /// work.csv and bom-change.csv.
  [[nodiscard]] std::vector<OutputFile> files() const;
};

DiffResult diff_operation(const Design& before, const Design& after);
DiffResult diff_operation(const DesignSource& before, const DesignSource& after, Context& context);

}  // namespace railwright
