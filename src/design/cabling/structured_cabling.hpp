// Cabling through patch panels and trunks.

#pragma once

#include <optional>
#include <vector>

#include "design/cabling/channel.hpp"
#include "model/design.hpp"

namespace railwright {

/// Trunks and patch panels. Panels fill the rack units that packing kept for them.
class StructuredCabling {
 public:
  /// With no `panel` it applies to no link.
  StructuredCabling(Design& design, ModelId panel);

  /// Whether the link joins switches in two racks that both have room for panels.
  [[nodiscard]] bool applies(const Link& link) const;

  /// Whether these modules' fibres can pass through the panels.
  [[nodiscard]] bool takes(const Module& head, const Module& tail) const;

  /// The link's channel in this kind of fibre; empty if no trunk is long enough.
  [[nodiscard]] std::optional<Channel> plan(const Link& link, CableKind fibre) const;

  /// Keeps a channel for build().
  void add(LinkId link, const Channel& channel) { pending_.emplace_back(link, channel); }

  /// Adds the panels, cables and segments. Links between two racks share trunks.
  void build();

 private:
  struct Family {
    const CableType* patch = nullptr;
    const CableType* trunk = nullptr;
  };
  struct Filling {
    DeviceId panel;
    int panels = 0;
    std::size_t used = 0;
  };

  [[nodiscard]] const Family& family(CableKind fibre) const {
    return families_.at(fibre == CableKind::mmf ? 0 : 1);
  }
  Plug next_port(RackId rack);

  Design* design_;
  ModelId panel_;
  std::string connector_;
  std::array<Family, 2> families_;
  std::vector<std::pair<LinkId, Channel>> pending_;
  PerRow<Rack, Filling> fillings_;
};

}  // namespace railwright
