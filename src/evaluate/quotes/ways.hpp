// The ways to cable a design's links.

#pragma once

#include <compare>
#include <vector>

#include "model/catalog/fit.hpp"
#include "model/design.hpp"

namespace railwright {

/// A module, or a family of cables.
struct MediumKind {
  ModuleId module;
  CableTypeId cable;

  auto operator<=>(const MediumKind&) const = default;
};

/// One module or cable that some links need.
struct MediumNeed {
  std::vector<MediumKind> kinds;  ///< Any of these will do. The design's own is first.
  Millimetres length = 0;         ///< That it must span.
  const Link* link = nullptr;
  const LinkEnd* end = nullptr;  ///< Of a module.
};

/// Parts that together make every link of a group.
using CablingWay = std::vector<MediumNeed>;

/// Links that share cages, and so must be cabled alike.
struct LinkGroup {
  std::vector<LinkId> links;
  CablingWay as_designed;
};

std::vector<LinkGroup> link_groups(const Design& design);

/// Every way to cable a group: by one assembly, or by modules from among `modules` and fibres.
std::vector<CablingWay> ways_to_cable(const Design& design, const LinkGroup& group,
                                      const std::vector<ModuleId>& modules);

Socket socket_at(const Design& design, const Link& link, const LinkEnd& end);

}  // namespace railwright
