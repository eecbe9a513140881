// Turns a spec into the model that designing adds to.

#pragma once

#include "design/spec/spec.hpp"
#include "model/design.hpp"

namespace railwright {

/// A spec, and the model that it starts as.
struct ResolvedSpec {
  Spec spec;
  /// Its groups, networks, halls and requirements, and no devices.
  Design model;
};

/// Refuses bad input. What the spec asks for in vain goes to `diagnostics`, errors included.
/// The model has a copy of the catalog. It reuses the memory of `spent`, that of an earlier one.
ResolvedSpec resolve_model(const SpecFiles& catalog, const Settings& settings,
                           Diagnostics& diagnostics, PricedCatalog spent = {});

/// The spec with its defaults filled in, naming the files that a pack holds beside it.
std::string pack_spec_text(const Spec& spec, const PricedCatalog& catalog);

/// The text of settings that are already complete.
std::string pack_spec_text(const Settings& settings);

}  // namespace railwright
