// The keys of a spec that change nothing on the floor, and so can be set in any pack.

#pragma once

#include <vector>

#include "api/context.hpp"
#include "design/spec/settings.hpp"
#include "model/design.hpp"

namespace railwright {

/// `name`, `prices`, `tenants`, and the keys of `document`, `cost` and `workload`.
bool is_revisable(const std::string& key);

/// Those keys as a design has them. Its files go by their names in a pack.
Settings revisable_settings(const Design& design);

/// Refuses any other key.
void set_revisable_keys(Design& design, const std::vector<KeyChange>& changes,
                        const Context& context);

/// The design without its price list, the keys of `cost`, and the columns that a user added to its
/// bill, for someone who should see no price.
Design without_prices(Design design);

}  // namespace railwright
