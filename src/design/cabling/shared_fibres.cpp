// Finds the connectors that meet in a shuffle, and chooses their modules and fibres.
#include "design/cabling/shared_fibres.hpp"

#include <algorithm>
#include <ranges>
#include <stdexcept>

#include "design/cabling/channel.hpp"
#include "design/cabling/routes.hpp"
#include "model/loss.hpp"
#include "support/disjoint_sets.hpp"

namespace railwright {
namespace {

Socket socket_at(const Design& design, const LinkEnd& end, int gbps) {
  return {design.cage_of(end).type, end.split, gbps};
}

}  // namespace

bool SharedFibres::applies(const Link& link, ModelId shuffle) {
  if (!shuffle) return false;
  const Kind kind(socket_at(*design_, link.a, link.gbps), socket_at(*design_, link.z, link.gbps),
                  design_->protocol_of(link), shuffle);
  if (std::exchange(last_, kind) == kind) return links_in_fibre_ > 0;
  const Catalog& catalog = design_->catalog;
  plug_ = catalog.type_of(catalog.models[shuffle].cages.front()).forms.front();
  const auto [known, fresh] = sharing_.try_emplace(kind);
  if (fresh) {
    known->second = links_sharing_a_fibre(catalog, std::get<0>(kind), std::get<1>(kind),
                                          design_->protocol_of(link), plug_);
  }
  links_in_fibre_ = known->second;
  return links_in_fibre_ > 0;
}

std::uint32_t SharedFibres::connector_of(const LinkEnd& end, LinkId link) {
  const int index = end.port / links_in_fibre_;
  const auto found = std::ranges::find_if(
      connectors_ | std::views::reverse,
      [&](const Connector& c) { return c.cage == plug_of(end) && c.index == index; });
  if (found != connectors_.rend())
    return static_cast<std::uint32_t>(connectors_.rend() - found - 1);
  connectors_.push_back({plug_of(end), index, link});
  return static_cast<std::uint32_t>(connectors_.size() - 1);
}

/// Gives each connector its far end. The lower ends of a set take the first half of its ports.
void SharedFibres::route_fibres() {
  const Design& design = *design_;
  DisjointSets joined(connectors_.size());
  for (const Run& run : runs_) joined.unite(run.a, run.z);
  // Connectors that meet come together, the lower ones first.
  const auto is_upper = [&](const Connector& connector) {
    return plug_of(design.links[connector.first_link].a) != connector.cage;
  };
  std::vector<std::tuple<std::size_t, bool, std::size_t>> order;
  order.reserve(connectors_.size());
  for (std::uint32_t i = 0; i < connectors_.size(); ++i)
    order.emplace_back(joined.find(i), is_upper(connectors_[i]), i);
  std::ranges::sort(order);
  for (auto first = order.begin(); first != order.end();) {
    const auto upper =
        std::lower_bound(first, order.end(), std::tuple(std::get<0>(*first), true, 0U));
    const auto end =
        std::lower_bound(upper, order.end(), std::tuple(std::get<0>(*first) + 1, false, 0U));
    const Link& link = design.links[connectors_[std::get<2>(*first)].first_link];
    const bool crossed = end - first > 2;
    Plug port;
    if (crossed) {
      const std::pair key(link.kind == LinkKind::access ? link.z.device : link.a.device,
                          links_in_fibre_);
      port = sets_.at(key).at(sets_used_[key]++);
    }
    for (const bool lower : {true, false}) {
      const std::span side = lower ? std::span(first, upper) : std::span(upper, end);
      if (std::ssize(side) > links_in_fibre_)
        throw std::logic_error("more fibres meet than a shuffle crosses");
      for (std::size_t i = 0; i < side.size(); ++i) {
        Connector& own = connectors_[std::get<2>(side[i])];
        own.crossed = crossed;
        own.far = crossed ? Plug{port.device, static_cast<std::uint16_t>(
                                                  port.cage + i + (lower ? 0 : links_in_fibre_))}
                          : plug_of(lower ? link.z : link.a);
        own.needed = own.routed = route(design, own.cage.device, own.far.device);
        // A fixed length stands for the far side of the shuffle, which is beside the leaves.
        if (!crossed || lower == (link.kind == LinkKind::access))
          own.needed = length_needed(design, link, own.routed);
      }
    }
    first = end;
  }
}

bool SharedFibres::choose(Media& media, const Optic& optic) {
  const Design& design = *design_;
  const auto fits = [&](const Fitting& f) {
    return f.links_per_connector == links_in_fibre_ && f.module->connector == plug_;
  };
  const auto options = [&](const LinkEnd& end, int gbps) -> const std::vector<Fitting>& {
    return media.modules({socket_at(design, end, gbps), design.cage_of(end).maker}, optic);
  };
  const Link& first = design.links[runs_.front().link];
  const auto sample = std::ranges::find_if(options(first.a, first.gbps), fits);
  if (sample == options(first.a, first.gbps).end()) return false;
  const std::vector<const CableType*>& fibres =
      media.fibres({sample->module, 1}, {sample->module, 1});
  for (Connector& connector : connectors_) {
    const auto fibre = std::ranges::find_if(fibres, [&](const CableType* family) {
      return static_cast<bool>(cut(design.catalog, *family, connector.needed));
    });
    if (fibre == fibres.end()) return false;
    connector.part = cut(design.catalog, **fibre, connector.needed);
  }

  Millimetres length = 0;
  double loss = 0;
  for (const Run& run : runs_) {
    const Connector& a = connectors_[run.a];
    const Millimetres own = design.catalog.parts[a.part].length +
                            (a.crossed ? design.catalog.parts[connectors_[run.z].part].length : 0);
    length = std::max(length, own);
    loss = std::max(loss, channel_loss_db(optic.fibre, own, a.crossed ? 2 : 0,
                                          design.requirements.cabling.connector_loss_db));
  }
  for (Connector& connector : connectors_) {
    const Link& link = design.links[connector.first_link];
    const std::vector<Fitting>& all =
        options(plug_of(link.a) == connector.cage ? link.a : link.z, link.gbps);
    const auto fitting = std::ranges::find_if(all, [&](const Fitting& f) {
      return fits(f) && f.module->reach >= length &&
             loss <= f.module->loss_budget_db.value_or(loss) + 1e-9;
    });
    if (fitting == all.end()) return false;
    connector.module = fitting->bought();
  }
  return true;
}

void SharedFibres::commit() {
  Design& design = *design_;
  const auto cable_of = [&](Connector& connector) {
    if (connector.cable) return connector.cable;
    return connector.cable = add_straight_cable(design, connector.first_link, connector.part,
                                                connector.routed, connector.cage, connector.far);
  };
  for (const Run& run : runs_) {
    Link& link = design.links[run.link];
    link.a.module = connectors_[run.a].module;
    link.z.module = connectors_[run.z].module;
    link.cable = cable_of(connectors_[run.a]);
    if (!connectors_[run.a].crossed) continue;
    design.segments.push_back({run.link, link.cable});
    design.segments.push_back({run.link, cable_of(connectors_[run.z])});
  }
}

bool SharedFibres::cable(std::span<const LinkId> links, Media& media) {
  connectors_.clear();
  runs_.clear();
  for (const LinkId id : links) {
    const std::uint32_t a = connector_of(design_->links[id].a, id);
    runs_.push_back({id, a, connector_of(design_->links[id].z, id)});
  }
  route_fibres();
  if (std::ranges::none_of(media.optics(),
                           [&](const Optic& optic) { return choose(media, optic); }))
    return false;
  commit();
  return true;
}

}  // namespace railwright
