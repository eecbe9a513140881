// Each wire accounts for at most one planned link: first those that are right, then those that may
// be, then those that have one end right, starting with the host's.

#include "evaluate/cabling/comparison.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "evaluate/inspection/shape.hpp"
#include "ingest/captures/port_keys.hpp"
#include "model/catalog/vocabulary.hpp"

namespace railwright {
namespace {

class LinkComparer {
 public:
  LinkComparer(const Matching& matching, const VerifyOptions& options)
      : m_(matching),
        options_(options),
        side_at_(2 * matching.plan.links.size(), no_end),
        used_(matching.topology.links.size()) {
    result_.links.resize(m_.plan.links.size());
  }

  Comparison run() {
    find_right_links();
    choose_fabrics();
    each_open_link([&](EndIndex host) { return take_vague(host) || take_vague(opposite(host)); });
    each_open_link([&](EndIndex host) { return take_miswired(host); });
    each_open_link([&](EndIndex host) { return take_miswired(opposite(host)); });
    take_by_devices();
    const Coverage coverage(m_);
    each_open_link([&](EndIndex host) {
      result_.links[host / 2].state = coverage.of_absent(host / 2);
      return true;
    });
    for (LinkOutcome& link : result_.links) {
      if (link.side != no_end && m_.topology.links[link.side / 2].disputed)
        link.state = LinkState::disputed;
    }
    judge_speeds();
    find_unplanned();
    return std::move(result_);
  }

 private:
  [[nodiscard]] bool is_examined(int network) const { return examined_[network]; }

  /// Calls `step` with the host's end, or else the A end, of each link that is not yet judged.
  template <typename Step>
  void each_open_link(const Step& step) {
    for (std::size_t i = 0; i < result_.links.size(); ++i) {
      const PlanLink& link = m_.plan.links[i];
      if (result_.links[i].state != LinkState::open || !is_examined(link.network)) continue;
      const bool turned = m_.ports.kind_of(link.a.device) == DeviceKind::network_switch &&
                          m_.ports.kind_of(link.z.device) != DeviceKind::network_switch;
      step(static_cast<EndIndex>((2 * i) + (turned ? 1 : 0)));
    }
  }

  bool settle(LinkState state, EndIndex anchor, EndIndex side) {
    result_.links[anchor / 2] = {state, anchor, side};
    used_[side / 2] = true;
    return true;
  }

  void find_right_links() {
    for (EndIndex side = 0; side < m_.spots.size(); side += 2) {
      const EndIndex end = m_.spots[side].end;
      if (end == no_end || m_.spots[side + 1].end != opposite(end)) continue;
      settle(LinkState::correct, end, side);
      side_at_[end] = side;
      side_at_[opposite(end)] = side + 1;
    }
    for (EndIndex side = 0; side < m_.spots.size(); ++side) {
      const EndIndex end = m_.spots[side].end;
      if (end == no_end || used_[side / 2]) continue;
      if (side_at_[end] == no_end) side_at_[end] = side;
      // LLDP heard this cable from both its ends, under names that only the plan could join.
      if (side_at_[end] != side && m_.box_at(side).by_lldp &&
          m_.spots[opposite(side)].device == m_.spots[opposite(side_at_[end])].device) {
        used_[side / 2] = true;
      }
    }
  }

  /// A fabric is touched by a capture of one of its switches, or of a host's link to one.
  void choose_fabrics() {
    std::set<std::string> touched;
    std::set<std::string> all;
    for (const PlanNetwork& network : m_.plan.networks) all.insert(network.fabric);
    for (EndIndex side = 0; side < m_.spots.size(); ++side) {
      const PlanSpot& spot = m_.spots[side];
      const CapturedDevice& box = m_.box_at(side);
      const bool is_seen_whole =
          box.own_capture || (!box.by_lldp && box.kind == DeviceKind::network_switch);
      if (!spot.device || !is_seen_whole) continue;
      const PlanDeviceId far = m_.spots[opposite(side)].device;
      const bool is_switch_spot = m_.ports.kind_of(spot.device) == DeviceKind::network_switch;
      // Fabrics may share a switch.
      if (is_switch_spot && spot.end != no_end &&
          m_.ports.kind_of(m_.ports[opposite(spot.end)].device) == DeviceKind::host)
        touched.insert(m_.plan.networks[m_.plan.links[spot.end / 2].network].fabric);
      if (is_switch_spot || far)
        touched.insert(
            m_.plan.networks[m_.ports.network_of(is_switch_spot ? spot.device : far)].fabric);
    }
    anything_matched_ = !touched.empty();
    if (!options_.fabric.empty() && all != std::set<std::string>{""}) {
      touched = {wanted_fabric(all)};
    } else if (touched.empty()) {
      touched = all;
    }
    for (const PlanNetwork& network : m_.plan.networks)
      examined_.push_back(touched.contains(network.fabric));
    std::vector<std::string> others;
    for (const std::string& fabric : all) {
      if (!fabric.empty()) (touched.contains(fabric) ? result_.fabrics : others).push_back(fabric);
    }
    if (!others.empty() && options_.fabric.empty()) {
      result_.notes.emplace_back(
          Code::not_examined,
          Message("the captures show nothing of {fabrics}", as_list(others, "or")),
          "The verdict is for the fabrics that they do show. Capture the others too.");
    }
  }

  [[nodiscard]] std::string wanted_fabric(const std::set<std::string>& all) const {
    const std::string wanted =
        parse_fabric(options_.fabric) == Fabric::oob ? "oob" : match_key(options_.fabric);
    const auto found =
        std::ranges::find(all, wanted, [](const std::string& name) { return match_key(name); });
    if (found != all.end()) return *found;
    refuse(Code::usage, Message("the plan has no fabric {fabric}", as_quoted(options_.fabric)),
           fmt::format("It has {}.", list_text({all.begin(), all.end()})));
  }

  /// Whether nothing says that this side is not the planned end.
  [[nodiscard]] bool could_be(EndIndex end, EndIndex side) const {
    const PlanSpot& spot = m_.spots[side];
    const PlanDeviceId device = m_.ports[end].device;
    if (spot.device) return spot.device == device && !spot.identified;
    const CapturedDevice& box = m_.box_at(side);
    const DeviceKind kind = m_.ports.kind_of(device);
    const bool nameless =
        !box.named || (!m_.hosts_named_as_planned && box.kind != DeviceKind::network_switch);
    return nameless &&
           (box.kind == kind || box.kind == DeviceKind::unknown || kind == DeviceKind::unknown) &&
           m_.ports.may_be(end, m_.keys[side]);
  }

  bool take_vague(EndIndex end) {
    const EndIndex side = side_at_[end];
    if (side == no_end || used_[side / 2] || !could_be(opposite(end), opposite(side))) return false;
    if (const EndIndex other = side_at_[opposite(end)]; other != no_end) {
      if (!could_be(end, opposite(other))) return false;
      used_[other / 2] = true;
    }
    return settle(LinkState::vague, end, side);
  }

  bool take_miswired(EndIndex end) {
    const EndIndex side = side_at_[end];
    return side != no_end && !used_[side / 2] && settle(LinkState::miswired, end, side);
  }

  /// A wire at no planned port may still join the two devices of a planned link.
  void take_by_devices() {
    std::multimap<std::pair<PlanDeviceId, PlanDeviceId>, EndIndex> spare;
    for (EndIndex side = 0; side < m_.spots.size(); ++side) {
      if (!used_[side / 2] && m_.spots[side].device && m_.spots[opposite(side)].device)
        spare.emplace(std::pair(m_.spots[side].device, m_.spots[opposite(side)].device), side);
    }
    each_open_link([&](EndIndex end) {
      auto [at, last] = spare.equal_range({m_.ports[end].device, m_.ports[opposite(end)].device});
      while (at != last && used_[at->second / 2]) at = spare.erase(at);
      if (at == last) return false;
      const bool known =
          m_.spots[at->second].identified || m_.spots[opposite(at->second)].identified;
      return settle(known ? LinkState::miswired : LinkState::vague, end, at->second);
    });
  }

  void judge_speeds() {
    std::map<std::size_t, double> usual;
    if (!options_.gbps && std::ranges::count(m_.plan.links, 0, &PlanLink::gbps) > 0) {
      for (const SlowLink& slow : slow_links(m_.topology)) {
        if (!slow.may_be_meant) usual[slow.wire] = slow.usual.gbps();
      }
    }
    Count unrated = 0;
    for (std::size_t i = 0; i < result_.links.size(); ++i) {
      LinkOutcome& link = result_.links[i];
      if (!is_examined(m_.plan.links[i].network)) link.state = LinkState::open;
      if (link.state != LinkState::correct && link.state != LinkState::vague) continue;
      const double gbps = m_.topology.links[link.side / 2].rate.gbps();
      link.expected_gbps = options_.gbps.value_or(m_.plan.links[i].gbps);
      if (link.expected_gbps == 0 && usual.contains(link.side / 2))
        link.expected_gbps = usual[link.side / 2];
      if (gbps > 0 && gbps < 0.99 * link.expected_gbps) link.state = LinkState::degraded;
      unrated += gbps == 0 ? 1 : 0;
    }
    if (unrated == 0) return;
    result_.notes.emplace_back(
        Code::not_examined,
        Message("the captures do not give the speed of {links}", as_count(unrated, "link")),
        "The verdict is for where they go. LLDP never shows a speed; a bandwidth test does.");
  }

  [[nodiscard]] bool is_management(EndIndex side) const {
    return m_.box_at(side).kind == DeviceKind::network_switch &&
           is_management_port(m_.side(side).port, true);
  }

  void find_unplanned() {
    Count management = 0;
    for (EndIndex side = 0; side < m_.spots.size() && anything_matched_; side += 2) {
      if (used_[side / 2] || m_.topology.links[side / 2].disputed) continue;
      const auto elsewhere = [&](const PlanSpot& spot) {
        if (spot.end != no_end) return !is_examined(m_.plan.links[spot.end / 2].network);
        return spot.device && m_.ports.kind_of(spot.device) == DeviceKind::network_switch &&
               !is_examined(m_.ports.network_of(spot.device));
      };
      if (elsewhere(m_.spots[side]) || elsewhere(m_.spots[side + 1])) continue;
      if (is_management(side) || is_management(side + 1)) {
        ++management;
      } else {
        result_.unplanned.push_back(side / 2);
      }
    }
    if (management > 0) {
      result_.notes.emplace_back(
          Code::not_examined,
          Message("the plan leaves out {links} to switches' management ports",
                  as_count(management, "link")),
          "Add them to the plan to have them checked.");
    }
    if (anything_matched_ || m_.spots.empty()) return;
    result_.notes.emplace_back(
        Code::no_results,
        "no switch in the captures matches one in the plan, by name or by its wiring",
        "Check that they are of this cluster, or give the devices' addresses with --map.");
  }

  const Matching& m_;
  const VerifyOptions& options_;
  Comparison result_;
  std::vector<EndIndex> side_at_;  ///< By planned end.
  std::vector<bool> used_;         ///< By wire.
  std::vector<bool> examined_;     ///< By network.
  bool anything_matched_ = false;
};

}  // namespace

Comparison compare_links(const Matching& matching, const VerifyOptions& options) {
  return LinkComparer(matching, options).run();
}

}  // namespace railwright
