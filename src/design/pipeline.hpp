// Designs a cluster from a spec. The result has not yet been held to the design rules.

#pragma once

#include <optional>

#include "design/empty_model.hpp"
#include "design/sizing/compute.hpp"
#include "support/control.hpp"

namespace railwright {

struct Sizing : ResolvedSpec {
  std::vector<ComputeShape> compute;  ///< As Spec::compute.
  Diagnostics diagnostics;
};

/// Only the counts of the compute fabrics, which cost about the same at any size. `catalog` is what
/// catalog_for gives.
Sizing size_with(const SpecFiles& catalog, const Settings& settings, PricedCatalog spent = {});

/// Runs every stage. The same input gives the same model, whose rationale has the remarks.
///
/// A spec in the short form is laid out for as many nodes as its headroom allows, or for `laid_out`
/// if that is given. Refuses bad input and what cannot be built.
ResolvedSpec run_pipeline(const SpecFiles& catalog, const Settings& settings,
                          const Control& control, std::optional<Count> laid_out = {});

}  // namespace railwright
