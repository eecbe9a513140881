// Tries each single failure.

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "evaluate/resilience/bisection.hpp"
#include "evaluate/resilience/impact.hpp"
#include "model/cage_index.hpp"
#include "model/names.hpp"

namespace railwright {

RAILWRIGHT_NAMES(FailureKind, "cable", "module", "switch", "plane", "rack", "feed")

namespace {

/// Gathers the failures of one kind into cases.
class Trials {
 public:
  Trials(ImpactMeter& meter, FailureKind kind) : meter_(meter), result_{kind} {}

  /// `describe` is called only for a failure that is the worst of its case so far.
  template <typename Describe>
  void run(std::string_view what, std::span<const LinkId> links, std::span<const DeviceId> devices,
           const Describe& describe) {
    auto found = std::ranges::find(result_.cases, what, &FailureCase::what);
    if (found == result_.cases.end()) found = result_.cases.insert(found, {std::string(what)});
    const Impact impact = meter_.measure(links, devices);
    const bool first = found->count++ == 0;
    if (first || severity(impact) > severity(found->worst.impact)) {
      found->worst = {.impact = impact};
      describe(found->worst, impact);
    }
    if (!found->weakest || impact.bandwidth_left < found->weakest->impact.bandwidth_left - same) {
      found->weakest = {.impact = impact};
      describe(*found->weakest, impact);
    }
    result_.impact = worse_of(result_.impact, impact);
  }

  FailureAnalysis take() {
    for (FailureCase& one : result_.cases) {
      if (one.weakest &&
          one.weakest->impact.bandwidth_left > one.worst.impact.bandwidth_left - same)
        one.weakest.reset();
    }
    return std::move(result_);
  }

 private:
  static constexpr double same = 1e-9;

  static std::tuple<Count, double, Count> severity(const Impact& impact) {
    return {impact.gpus_cut_off, -impact.worst_gpu_share, impact.gpus_hit};
  }

  ImpactMeter& meter_;
  FailureAnalysis result_;
};

/// Calls `visit(key, links)` for each key, with the links that were listed under it.
template <typename Visit>
void each_group(std::vector<std::pair<std::uint32_t, LinkId>> listed, const Visit& visit) {
  std::ranges::sort(listed);
  std::vector<LinkId> links;
  for (std::size_t place = 0; place < listed.size(); ++place) {
    links.push_back(listed[place].second);
    if (place + 1 < listed.size() && listed[place + 1].first == listed[place].first) continue;
    visit(listed[place].first, links);
    links.clear();
  }
}

/// What one part carries, where that is more than a link.
std::string carried(const Design& design, const std::vector<LinkId>& links, const Impact& impact) {
  if (links.size() == 1) return {};
  std::set<int> planes;
  for (const LinkId link : links) planes.insert(design.links[link].plane);
  if (planes.size() == 1 || impact.gpus_cut_off == 0)
    return fmt::format("It carries {} links.", links.size());
  return fmt::format("This one part carries {} planes of its GPU, so the planes do not protect it.",
                     planes.size() == 2 ? "both" : fmt::format("all {}", planes.size()));
}

std::string_view place_of_cable(const Design& design, CableId cable, const Link& link) {
  if (design.type_of(design.cables[cable]).trunk) return "trunk";
  if (link.kind == LinkKind::access) return "node to leaf";
  if (link.kind == LinkKind::peer) return "between peers";
  return design.devices[link.a.device].tier == 1 ? "leaf to spine" : "spine to core";
}

FailureAnalysis try_cables(const Design& design, ImpactMeter& meter) {
  std::vector<std::pair<std::uint32_t, LinkId>> listed;
  for (const LinkId link : design.links.ids()) {
    if (meter.carries(link))
      each_cable_of(design, link, [&](CableId cable) { listed.emplace_back(cable.index(), link); });
  }
  Trials trials(meter, FailureKind::cable);
  each_group(std::move(listed), [&](std::uint32_t index, const std::vector<LinkId>& links) {
    trials.run(place_of_cable(design, CableId(index), design.links[links.front()]), links, {},
               [&](NamedFailure& worst, const Impact& impact) {
                 worst.name = cable_label(design, CableId(index));
                 worst.note = carried(design, links, impact);
               });
  });
  return trials.take();
}

FailureAnalysis try_modules(const Design& design, ImpactMeter& meter) {
  const CageIndex cages(design);
  std::vector<std::pair<std::uint32_t, LinkId>> listed;
  for (const LinkId link : design.links.ids()) {
    for (const LinkEnd& end : {design.links[link].a, design.links[link].z}) {
      if (end.module && meter.carries(link)) listed.emplace_back(cages(end), link);
    }
  }
  Trials trials(meter, FailureKind::module);
  each_group(std::move(listed), [&](std::uint32_t cage, const std::vector<LinkId>& links) {
    const Link& first = design.links[links.front()];
    const LinkEnd& end = cages(first.a) == cage ? first.a : first.z;
    const Role role = design.devices[end.device].role;
    const bool to_nodes = design.devices[first.a.device].role == Role::node;
    trials.run(role == Role::node    ? "in a GPU's own cage"
               : to_nodes            ? "in a leaf, to nodes"
               : role == Role::leaf  ? "in a leaf, to spines"
               : role == Role::spine ? "in a spine"
                                     : "in a core",
               links, {}, [&](NamedFailure& worst, const Impact& impact) {
                 worst.name = module_name(design, end);
                 worst.note = carried(design, links, impact);
               });
  });
  return trials.take();
}

FailureAnalysis try_switches(const Design& design, ImpactMeter& meter) {
  Trials trials(meter, FailureKind::network_switch);
  for (const SwitchGraph::Vertex& vertex : meter.graph.vertices) {
    trials.run(name_of(design.devices[vertex.device].role), {}, {&vertex.device, 1},
               [&](NamedFailure& worst, const Impact&) {
                 worst.name = design.devices[vertex.device].name;
               });
  }
  return trials.take();
}

FailureAnalysis try_planes(const Design& design, ImpactMeter& meter) {
  std::vector<std::pair<std::uint32_t, LinkId>> listed;
  for (const LinkId link : design.links.ids()) {
    if (meter.carries(link)) listed.emplace_back(design.links[link].plane, link);
  }
  Trials trials(meter, FailureKind::plane);
  each_group(std::move(listed), [&](std::uint32_t plane, const std::vector<LinkId>& links) {
    trials.run(
        design.planes() > 1 ? "one plane" : "the only plane", links, {},
        [&](NamedFailure& worst, const Impact&) { worst.name = fmt::format("plane:{}", plane); });
  });
  return trials.take();
}

FailureAnalysis try_racks(const Design& design, ImpactMeter& meter) {
  std::map<RackId, std::vector<DeviceId>> racks;
  for (const SwitchGraph::Vertex& vertex : meter.graph.vertices) {
    if (const RackId rack = design.devices[vertex.device].rack)
      racks[rack].push_back(vertex.device);
  }
  for (const DeviceId node : meter.ports.nodes) {
    if (const auto rack = racks.find(design.devices[node].rack); rack != racks.end())
      rack->second.push_back(node);
  }
  std::map<RackId, std::vector<LinkId>> patched;
  for (const Segment& segment : design.segments) {
    const RackId rack =
        design.devices[design.legs_of(design.cables[segment.cable]).front().device].rack;
    if (racks.contains(rack) && meter.carries(segment.link)) patched[rack].push_back(segment.link);
  }
  Trials trials(meter, FailureKind::rack);
  for (const auto& rack : racks) {
    trials.run(
        "with compute switches", patched[rack.first], rack.second,
        [&](NamedFailure& worst, const Impact&) {
          worst.name = design.racks[rack.first].name;
          std::map<Role, Count> roles;
          for (const DeviceId id : rack.second) ++roles[design.devices[id].role];
          std::vector<std::string> held;
          held.reserve(roles.size());
          for (const auto& [role, count] : roles)
            held.push_back(count_text(count, name_of(role), role == Role::leaf ? "leaves" : ""));
          worst.note = fmt::format("It holds {}.", list_text(held));
        });
  }
  return trials.take();
}

FailureAnalysis try_feeds(const Design& design, ImpactMeter& meter) {
  int feeds = 0;
  for (const Device& device : design.devices) feeds = std::max(feeds, device.feed + 1);
  Trials trials(meter, FailureKind::feed);
  for (int feed = 0; feed < feeds; ++feed) {
    const std::vector<DeviceId> stopped = stopped_without(design, pdus_on(design, feed));
    trials.run("in every rack", {}, stopped, [&](NamedFailure& worst, const Impact&) {
      worst.name = "feed:" + feed_name(feed);
      if (!stopped.empty())
        worst.note =
            fmt::format("At full load it stops {}.", count_text(std::ssize(stopped), "device"));
    });
  }
  return trials.take();
}

}  // namespace

std::vector<FailureAnalysis> single_failures(const Design& design, const Control& control) {
  ImpactMeter meter(design);
  std::vector<FailureAnalysis> failures;
  for (const auto kind :
       {try_cables, try_modules, try_switches, try_planes, try_racks, try_feeds}) {
    control.poll();
    failures.push_back(kind(design, meter));
  }
  return failures;
}

FabricStrength compute_strength(const Design& design) {
  ImpactMeter meter(design);
  FabricAnalysis analysis;
  measure_bisection(design, meter.graph, analysis);
  const FailureAnalysis switches = try_switches(design, meter);
  // NOLINTNEXTLINE(clang-analyzer-core.StackAddressEscape): all three are plain figures.
  return {meter.min_gpu_gbps(), switches.impact, analysis.bisection};
}

}  // namespace railwright
