// Turns the links that differ into jobs for an installer.

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "evaluate/cabling/comparison.hpp"
#include "support/scanner.hpp"

namespace railwright {
namespace {

class PunchWriter {
 public:
  PunchWriter(const Matching& matching, const Comparison& comparison)
      : m_(matching), comparison_(comparison) {}

  std::vector<PunchItem> run() {
    std::map<LinkState, std::vector<std::size_t>> by_state;
    for (std::size_t i = 0; i < comparison_.links.size(); ++i) {
      const LinkState state = comparison_.links[i].state;
      if (state != LinkState::correct && state != LinkState::open) by_state[state].push_back(i);
    }
    add_miswired(by_state[LinkState::miswired]);
    add_missing(by_state[LinkState::missing]);
    add_degraded(by_state[LinkState::degraded]);
    for (const std::size_t wire : comparison_.unplanned) add_unplanned(wire);
    for (const std::size_t link : by_state[LinkState::vague]) add_vague(comparison_.links[link]);
    add_unseen(by_state[LinkState::silent], "nothing was heard from the far end of",
               "Start LLDP on the devices there and capture again; if they stay silent, the cables "
               "are missing.");
    add_unseen(by_state[LinkState::uncovered], "no capture covers",
               "Capture every subnet or switch, each in full.");
    add_unseen(by_state[LinkState::disputed], "the capture contradicts itself at the ports of",
               "Change no cable for this. Capture again, while nobody is recabling.");
    std::ranges::stable_sort(items_, {}, [](const PunchItem& item) { return item.finding.code; });
    return std::move(items_);
  }

 private:
  [[nodiscard]] const PlanDevice& device_at(EndIndex end) const {
    return m_.plan.devices[m_.ports[end].device];
  }
  [[nodiscard]] std::string name(EndIndex end) const { return m_.plan.name_of(m_.ports[end]); }
  [[nodiscard]] const PlanLink& link_at(EndIndex end) const { return m_.plan.links[end / 2]; }

  [[nodiscard]] std::string name_and_place(EndIndex end) const {
    const std::string& u = m_.ports[end].u;
    if (device_at(end).rack.empty()) return name(end);
    return fmt::format("{} ({}{}{})", name(end), device_at(end).rack, u.empty() ? "" : " U", u);
  }

  [[nodiscard]] std::string the_cable(EndIndex end) const {
    return link_at(end).cable.empty() ? "the cable in " + name(end) : "cable " + link_at(end).cable;
  }

  /// A captured port as it is on the faceplate, where the plan knows that.
  [[nodiscard]] std::string port_of_side(EndIndex side) const {
    const PlanSpot& spot = m_.spots[side];
    if (spot.end != no_end) return m_.ports[spot.end].port;
    const int faceplate = spot.device ? m_.plan.devices[spot.device].faceplate : -1;
    const auto number = static_cast<std::size_t>(whole_of(m_.side(side).port).value_or(0));
    const bool on_faceplate =
        faceplate >= 0 && number > 0 && number < m_.plan.faceplates[faceplate].size();
    return on_faceplate ? m_.plan.faceplates[faceplate][number] : m_.side(side).port;
  }

  [[nodiscard]] std::string name_of_side(EndIndex side) const {
    const PlanDeviceId device = m_.spots[side].device;
    if (!device || m_.side(side).port.empty()) return m_.topology.name_of(m_.side(side));
    return m_.plan.name_of({device, port_of_side(side)});
  }

  PunchItem& add(Code code, std::string kind, EndIndex at, std::string found,
                 const Message& message, std::string action) {
    items_.push_back({{code, message, std::move(action)},
                      std::move(kind),
                      1,
                      device_at(at).rack,
                      m_.ports[at].u,
                      device_at(at).name,
                      m_.ports[at].port,
                      link_at(at).cable,
                      name(opposite(at)),
                      std::move(found)});
    return items_.back();
  }

  [[nodiscard]] Location where(EndIndex side) const {
    return m_.topology.where(m_.topology.links[side / 2]);
  }

  /// A leaf is another rail's if the plan gives it to another port of this host, or to links of
  /// one other rail alone.
  [[nodiscard]] bool is_other_rail(EndIndex anchor, PlanDeviceId leaf) const {
    if (m_.ports.kind_of(m_.ports[anchor].device) != DeviceKind::host) return false;
    const int rail = link_at(anchor).rail;
    if (rail < 0) {
      const std::vector<EndIndex>& own = m_.ports.ends_of(m_.ports[anchor].device);
      return own.size() > 2 && m_.plan.networks[link_at(anchor).network].fabric.empty() &&
             std::ranges::any_of(
                 own, [&](EndIndex end) { return m_.ports[opposite(end)].device == leaf; });
    }
    std::set<int> rails;
    for (const EndIndex end : m_.ports.ends_of(leaf)) {
      if (link_at(end).rail >= 0) rails.insert(link_at(end).rail);
    }
    return !rails.empty() && !rails.contains(rail);
  }

  [[nodiscard]] Code harm_of(const LinkOutcome& link) const {
    const PlanSpot& found = m_.spots[opposite(link.side)];
    if (!found.device) return Code::wrong_device;
    if (found.device == m_.ports[opposite(link.anchor)].device) return Code::wrong_port;
    const int network =
        found.end != no_end ? link_at(found.end).network : m_.ports.network_of(found.device);
    if (network != link_at(link.anchor).network) return Code::wrong_plane;
    return is_other_rail(link.anchor, found.device) ? Code::wrong_rail : Code::wrong_device;
  }

  static std::string_view harm_text(Code harm) {
    if (harm == Code::wrong_plane) return ", in another plane or fabric";
    if (harm == Code::wrong_rail) return ", on another rail";
    return harm == Code::wrong_port ? ", on the right device" : "";
  }

  /// The other link of a swapped pair: each has the other's far end.
  [[nodiscard]] std::optional<std::size_t> swapped_with(const LinkOutcome& link) const {
    const EndIndex taken = m_.spots[opposite(link.side)].end;
    if (taken == no_end || taken / 2 == link.anchor / 2 || m_.spots[link.side].end != link.anchor)
      return std::nullopt;
    const LinkOutcome& other = comparison_.links[taken / 2];
    const bool crossed =
        other.state == LinkState::miswired &&
        std::minmax(m_.spots[other.side].end, m_.spots[opposite(other.side)].end) ==
            std::minmax<EndIndex>(opposite(link.anchor), opposite(taken));
    return crossed ? std::optional(taken / 2) : std::nullopt;
  }

  void add_miswired(const std::vector<std::size_t>& links) {
    for (const std::size_t index : links) {
      const LinkOutcome& link = comparison_.links[index];
      const std::optional<std::size_t> other = swapped_with(link);
      if (!other) {
        add_moved(link);
      } else if (index < *other) {
        add_swap(link, std::min(harm_of(link), harm_of(comparison_.links[*other])));
      }
    }
  }

  void add_moved(const LinkOutcome& link) {
    const EndIndex target = opposite(link.anchor);
    const EndIndex far = opposite(link.side);
    const Code harm = harm_of(link);
    const std::string found = name_of_side(far);
    std::string action =
        fmt::format("Move the far end of {} from {} to {}.", the_cable(link.anchor),
                    m_.spots[far].end != no_end ? name_and_place(m_.spots[far].end) : found,
                    name_and_place(target));
    if (!m_.spots[far].device)
      action += fmt::format(" If that is {} under another name, say so with --map.",
                            device_at(target).name);
    const bool at_anchor =
        m_.spots[link.side].end == link.anchor || !m_.spots[link.side].identified;
    if (!at_anchor)
      action = fmt::format("Plug {} into {} and {}.", the_cable(link.anchor),
                           name_and_place(link.anchor), name_and_place(target));
    add(harm, "miswired", link.anchor, found,
        Message("{from} goes to {found}{}; it should go to {expected}",
                at_anchor ? name(link.anchor) : name_of_side(link.side), found, harm_text(harm),
                name(target)),
        std::move(action))
        .finding.where = where(link.side);
  }

  /// The plugs can be exchanged at either pair of ends. Two ports of one device are the easier.
  void add_swap(const LinkOutcome& link, Code harm) {
    EndIndex first = opposite(link.anchor);
    EndIndex second = m_.spots[opposite(link.side)].end;
    if (m_.ports[first].device != m_.ports[second].device &&
        m_.ports[opposite(first)].device == m_.ports[opposite(second)].device) {
      first = opposite(first);
      second = opposite(second);
    }
    PunchItem& item = add(
        harm, "swapped", first, name(opposite(second)),
        Message("the cables at {first} and {second} are swapped: {from} goes to {found}{}",
                name(first), name(second), name(link.anchor), name_of_side(opposite(link.side)),
                harm_text(harm)),
        fmt::format("Swap the plugs in {} and {}.", name_and_place(first), name_and_place(second)));
    const auto also = [](std::string& cell, const std::string& more) {
      if (cell != more) cell += "; " + more;
    };
    item.links = 2;
    item.finding.where = where(link.side);
    also(item.rack, device_at(second).rack);
    also(item.u, m_.ports[second].u);
    also(item.device, device_at(second).name);
    also(item.port, m_.ports[second].port);
    also(item.cable, link_at(second).cable);
    also(item.expected, name(opposite(second)));
    also(item.found, name(opposite(first)));
  }

  /// A device that is nowhere in the captures is one item, not one for each of its cables.
  void add_missing(const std::vector<std::size_t>& links) {
    PerRow<PlanDevice, Count> lost(m_.plan.devices);
    for (const std::size_t index : links) {
      ++lost[m_.plan.links[index].a.device];
      ++lost[m_.plan.links[index].z.device];
    }
    for (const CapturedDeviceId box : m_.topology.devices.ids()) {
      if (m_.device_of[box]) lost[m_.device_of[box]] = 0;
    }
    std::map<PlanDeviceId, std::vector<EndIndex>> absent;
    for (const std::size_t index : links) {
      auto end = static_cast<EndIndex>(2 * index);
      const EndIndex worse =
          lost[m_.ports[end].device] >= lost[m_.ports[end + 1].device] ? end : end + 1;
      if (lost[m_.ports[worse].device] > 2) {
        absent[m_.ports[worse].device].push_back(worse);
        continue;
      }
      add(Code::link_missing, "missing", end, "nothing",
          Message("there is no link from {from} to {to}", name(end), name(end + 1)),
          fmt::format("Install or reseat {} between {} and {}.",
                      link_at(end).cable.empty() ? "a cable" : the_cable(end), name_and_place(end),
                      name_and_place(end + 1)));
    }
    for (const auto& [device, ends] : absent) {
      const std::string& who = m_.plan.devices[device].name;
      PunchItem& item = add(Code::link_missing, "missing", ends.front(), "nothing",
                            Message("{device} is not in the captures, so {links} missing", who,
                                    as_count(std::ssize(ends), "link is", "links are")),
                            fmt::format("Check that {} is installed, powered and cabled.", who));
      cover_several(item, std::ssize(ends));
    }
  }

  static void cover_several(PunchItem& item, Count links) {
    item.links = links;
    item.port = item.cable = "";
    item.expected = count_text(links, "link");
  }

  /// When most links are slow in the same way, the cause is a setting and not the cables.
  void add_degraded(const std::vector<std::size_t>& links) {
    const auto rate_of_link = [&](std::size_t index) {
      return m_.topology.links[comparison_.links[index].side / 2].rate;
    };
    std::map<std::string, Count> alike;
    for (const std::size_t index : links) ++alike[rate_of_link(index).name()];
    for (const std::size_t index : links) {
      const LinkOutcome& link = comparison_.links[index];
      const Rate rate = rate_of_link(index);
      Count& others = alike[rate.name()];
      if (others == 0) continue;
      const std::string found = fmt::format("{} Gb/s ({})", decimal(rate.gbps()), rate.name());
      const std::string expected = decimal(link.expected_gbps) + " Gb/s";
      PunchItem& item =
          add(Code::link_degraded, "degraded", link.anchor, found,
              Message("{from} to {to} runs at {found}, not {expected}", name(link.anchor),
                      name(opposite(link.anchor)), found, expected),
              fmt::format("Clean and reseat both ends of {}; if it stays slow, replace it.",
                          the_cable(link.anchor)));
      item.finding.where = where(link.side);
      if (others > 8 && 2 * others > std::ssize(m_.topology.links)) {
        item.finding.reword(Message("{links} run at {found}, not {expected}",
                                    as_count(others, "link"), found, expected));
        item.finding.fix =
            "Check the speeds that the ports and the subnet manager allow. If this speed is "
            "intended, or a simulator's, give it with --gbps.";
        cover_several(item, std::exchange(others, 0));
        item.rack = item.u = item.device = "";
      }
      item.expected = expected;
    }
  }

  void add_unplanned(std::size_t wire) {
    auto side = static_cast<EndIndex>((2 * wire) + 1);
    if (!m_.spots[side].device && m_.spots[opposite(side)].device) side = opposite(side);
    const PlanDeviceId device = m_.spots[side].device;
    const EndIndex end = m_.spots[side].end;
    PunchItem item{{Code::link_unplanned,
                    Message("{from} goes to {to}, which is not in the plan", name_of_side(side),
                            name_of_side(opposite(side))),
                    "Remove the cable, or add it to the plan.",
                    {},
                    where(side)},
                   "unplanned"};
    item.device = device ? m_.plan.devices[device].name : m_.box_at(side).name;
    if (device && !m_.ports.ends_of(device).empty()) {
      item.rack = m_.plan.devices[device].rack;
      item.u = m_.ports[m_.ports.ends_of(device).front()].u;
    }
    item.port = port_of_side(side);
    item.expected = end != no_end ? name(opposite(end)) : "nothing";
    item.found = name_of_side(opposite(side));
    items_.push_back(std::move(item));
  }

  void add_vague(const LinkOutcome& link) {
    const EndIndex far = opposite(link.side);
    add(Code::link_unverified, "unverified", link.anchor, name_of_side(far),
        Message("{from} goes to {found}, which may or may not be {expected}", name(link.anchor),
                name_of_side(far), name(opposite(link.anchor))),
        m_.box_at(far).by_lldp ? "Have that device send its name and its port's name, or give its "
                                 "MAC address with --map."
                               : "Set that node's description, or give its GUID with --map.")
        .finding.where = where(link.side);
  }

  /// One item for each network, naming the devices to look at.
  void add_unseen(const std::vector<std::size_t>& links, std::string_view what,
                  const std::string& action) {
    std::map<int, std::vector<std::size_t>> by_network;
    for (const std::size_t index : links) by_network[m_.plan.links[index].network].push_back(index);
    for (const auto& [index, members] : by_network) {
      const PlanNetwork& network = m_.plan.networks[index];
      std::vector<std::string> examples;
      examples.reserve(members.size());
      for (const std::size_t link : members)
        examples.push_back(m_.plan.name_of(m_.plan.links[link].a));
      const std::string of =
          fmt::format("{}{}{}", network.fabric.empty() ? "" : " of " + network.fabric,
                      network.plane.empty() ? "" : " plane ", network.plane);
      PunchItem& item = add(Code::link_unverified, "unverified",
                            static_cast<EndIndex>(2 * members.front()), "no evidence",
                            Message("{} {links}{}: {}", what, as_count(std::ssize(members), "link"),
                                    of, some_of(examples)),
                            action);
      if (members.size() == 1) continue;
      cover_several(item, std::ssize(members));
      item.rack = item.u = item.device = "";
    }
  }

  const Matching& m_;
  const Comparison& comparison_;
  std::vector<PunchItem> items_;
};

}  // namespace

std::vector<PunchItem> punch_list(const Matching& matching, const Comparison& comparison) {
  return PunchWriter(matching, comparison).run();
}

}  // namespace railwright
