// Cuts and adds the cables of a channel.

#include "design/cabling/channel.hpp"

#include "design/cabling/media.hpp"

namespace railwright {

std::optional<Channel> cut_channel(const Catalog& catalog, const CableType& patch,
                                   const CableType& trunk, std::array<Millimetres, 3> routes) {
  Channel channel{.routes = routes};
  for (std::size_t i = 0; i < routes.size(); ++i) {
    const PartId part = channel.parts.at(i) = cut(catalog, i == 1 ? trunk : patch, routes.at(i));
    if (!part) return std::nullopt;
    channel.length += catalog.parts[part].length;
  }
  return channel;
}

CableId add_straight_cable(Design& design, LinkId link, PartId part, Millimetres routed,
                           const Plug& head, const Plug& tail) {
  design.legs.push_back(tail);
  return design.cables.add(
      {part, routed, head, static_cast<std::uint32_t>(design.legs.size() - 1), 1, link});
}

}  // namespace railwright
