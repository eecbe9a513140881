// Keeps count of each cage's mode and of the ports in use.

#include "design/extension/free_ports.hpp"

#include <bit>
#include <stdexcept>

namespace railwright {

FreePorts::FreePorts(Design& design, bool half_cages) : design_(design), half_cages_(half_cages) {
  recount();
}

void FreePorts::recount() {
  switches_.clear();
  for (const LinkId id : design_.links.ids()) {
    const Link& link = design_.links[id];
    for (const auto& [end, far] : {std::pair(&link.a, &link.z), {&link.z, &link.a}}) {
      if (!design_.forwards(*end)) continue;
      // A cable with its own ends, a splitter or a shuffle holds its whole cage.
      const Module* optics = design_.optics_at(*end);
      const bool has_own_connector =
          optics != nullptr && std::cmp_equal(optics->connectors, end->split);
      int kind = has_own_connector && half_cages_ ? any_kind : closed;
      if (!link.cable && !link.cable.is_unknown() && !end->module)
        kind = kind_of_cage(design_.cage_of(*far).type, far->split);
      occupy(*end, link.gbps, kind);
    }
    weigh(id);
  }
}

FreePorts::Switch& FreePorts::of(DeviceId id) const {
  Switch& own = switches_[id];
  own.cages.resize(design_.model_of(id).cages.size());
  return own;
}

void FreePorts::occupy(const LinkEnd& end, int gbps, int kind) {
  std::vector<CageUse>& cages = of(end.device).cages;
  CageUse& use = cages[end.cage];
  if (use.split == 0) use = {end.split, 0, static_cast<std::uint16_t>(gbps), kind};
  use.ports = static_cast<std::uint8_t>(use.ports | (1U << end.port));
  const Mode* mode = design_.catalog.type_of(design_.cage_of(end)).mode(end.split, gbps);
  if (mode != nullptr && mode->blocks_next && end.cage + 1U < cages.size())
    cages[end.cage + 1U] = {1, 1};
}

void FreePorts::weigh(LinkId id) {
  const Link& link = design_.links[id];
  if (link.kind == LinkKind::access) {
    if (design_.forwards(link.z) && design_.cage_of(link.a).use != Use::manager)
      of(link.z.device).load.down_gbps += link.gbps;
  } else if (link.kind == LinkKind::uplink || design_.is_side_uplink(link)) {
    const bool is_turned =
        link.kind == LinkKind::peer && design_.devices[link.z.device].fabric == Fabric::oob;
    SwitchLoad& lower = of(is_turned ? link.z.device : link.a.device).load;
    lower.up_gbps += link.gbps;
    lower.uplinks.push_back(id);
  } else {
    for (const DeviceId end : {link.a.device, link.z.device}) of(end).load.peer_gbps += link.gbps;
  }
}

int FreePorts::room_in(const Switch& own, int cage, const Side& side, int kind) {
  const CageUse& use = own.cages[cage];
  if (use.split != 0) {
    const bool is_alike = std::cmp_equal(use.split, side.mode.ports) &&
                          std::cmp_equal(use.gbps, side.mode.gbps) &&
                          (use.kind == kind || use.kind == any_kind);
    return is_alike ? use.split - std::popcount(use.ports) : 0;
  }
  const int place = cage - side.bank.first;
  const bool has_its_pair =
      place % 2 == 0 && place + 1 < side.bank.cages && own.cages[cage + 1].split == 0;
  return !side.mode.blocks_next || has_its_pair ? side.mode.ports : 0;
}

int FreePorts::count(DeviceId id, const Side& side, int kind) const {
  const Switch& own = of(id);
  int ports = 0;
  for (int cage = side.bank.first; cage < side.bank.first + side.bank.cages; ++cage)
    ports += room_in(own, cage, side, kind);
  return ports;
}

LinkEnd FreePorts::take(DeviceId id, const Side& side, int kind, bool last) {
  const Switch& own = of(id);
  for (const bool part_used : {true, false}) {
    for (int step = 0; step < side.bank.cages; ++step) {
      const int cage = side.bank.first + (last ? side.bank.cages - 1 - step : step);
      if ((own.cages[cage].split != 0) != part_used || room_in(own, cage, side, kind) == 0)
        continue;
      const LinkEnd end{id, static_cast<std::uint16_t>(cage),
                        static_cast<std::uint8_t>(std::countr_one(own.cages[cage].ports)),
                        static_cast<std::uint8_t>(side.mode.ports)};
      occupy(end, side.mode.gbps, kind);
      return end;
    }
  }
  throw std::logic_error("a switch has fewer free ports than were counted");
}

void FreePorts::add(Link link) {
  classify(design_, link);
  weigh(design_.links.add(link));
}

const SwitchLoad& FreePorts::load(DeviceId id) const {
  return of(id).load;
}

}  // namespace railwright
