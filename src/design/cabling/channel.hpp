// Links that run over several cables.

#pragma once

#include <array>
#include <optional>

#include "model/design.hpp"

namespace railwright {

/// A patch cable, a trunk between two panels, and a patch cable.
struct Channel {
  std::array<PartId, 3> parts;
  std::array<Millimetres, 3> routes{};
  Millimetres length = 0;  ///< Of the three parts together.
};

/// The shortest parts for these routes; empty if one has none that is long enough.
std::optional<Channel> cut_channel(const Catalog& catalog, const CableType& patch,
                                   const CableType& trunk, std::array<Millimetres, 3> routes);

/// Adds a cable with one plug at each end, whose first link is `link`.
CableId add_straight_cable(Design& design, LinkId link, PartId part, Millimetres routed,
                           const Plug& head, const Plug& tail);

}  // namespace railwright
