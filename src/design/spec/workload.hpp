// The workload and the terms of ownership, from a spec's settings.

#pragma once

#include "design/spec/settings.hpp"
#include "model/catalog/catalog.hpp"
#include "model/cost_terms.hpp"
#include "model/workload.hpp"

namespace railwright {

/// `base` with what the settings give under `workload`. A config.json that they name is already in
/// the catalog.
Workload workload_of(const Settings& settings, const Catalog& catalog, Workload base = {});

/// Refuses a cost that recurs without the years for which it does.
CostTerms cost_terms_of(const Settings& settings);

}  // namespace railwright
