// Designs a cluster from a spec, and holds the result to the design rules.

#pragma once

#include <optional>
#include <vector>

#include "design/pipeline.hpp"

namespace railwright {

/// Refuses bad input and what cannot be built. An alternative that the refusal offers has been
/// built.
Design design_cluster(const Settings& settings, const FileResolver& read,
                      const Control& control = {});

/// The same on what catalog_for gave, with the resolved spec, and offering no alternatives.
ResolvedSpec design_with(const SpecFiles& catalog, const Settings& settings,
                         const Control& control = {}, std::optional<Count> laid_out = {});

/// As design_with, but a refusal offers the alternatives that design_cluster's would.
ResolvedSpec design_or_advise(const SpecFiles& catalog, const Settings& settings,
                              const Control& control);

/// Adds what the design rules and the reviews find in a model whose structure is sound.
void judge_design(const Design& design, Diagnostics& diagnostics, const Control& control = {});

/// Errors first, each with its place in the spec.
std::vector<Diagnostic> arranged(std::vector<Diagnostic> diagnostics,
                                 const Settings& settings = {});

/// Refuses a size of more than `gpu_limit` GPUs, building nothing.
void require_within_limit(const Settings& settings, const FileResolver& read, Count gpu_limit);

}  // namespace railwright
