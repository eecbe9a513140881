// An analysis and an outage as text.

#include <fmt/format.h>

#include "emit/results/design.hpp"
#include "emit/results/predictions.hpp"
#include "support/hostlist.hpp"

namespace railwright {
namespace {

std::string bisection_table(const Analysis& analysis, const Style& style) {
  DataTable table({"Fabric", ">Hosts", ">Bisection", "Which is"});
  std::string apart;
  for (const FabricAnalysis& fabric : analysis.fabrics) {
    const Bisection& bisection = fabric.bisection;
    if (fabric.separate_fabrics > 1)
      apart = fmt::format("For compute it is that of the weakest of {} separate fabrics.\n",
                          fabric.separate_fabrics);
    table.add({name_of(fabric.fabric), number_text(fabric.hosts), bandwidth_text(bisection.gbps),
               bisection.exact()             ? "exact"
               : bisection.at_least_gbps > 0 ? "an upper bound; no split has less than " +
                                                   bandwidth_text(bisection.at_least_gbps)
                                             : "an upper bound"});
  }
  return table.text(style) +
         "Bisection is the least bandwidth, in one direction, between two halves of the hosts.\n" +
         apart;
}

std::string path_table(const Analysis& analysis, const Style& style) {
  constexpr std::array titles{"in a unit, on one rail", "between units, on one rail",
                              "between rails", "on one leaf", "between leaves"};
  const auto micro = [](double ns) { return fmt::format("{:.2f} us", ns / 1000); };
  DataTable table({"Fabric", "Longest path", ">Switches", ">In cables", ">Latency"});
  bool sampled = false;
  for (const FabricAnalysis& fabric : analysis.fabrics) {
    sampled = sampled || !fabric.every_leaf_tried;
    for (const LongestPath& path : fabric.paths) {
      const bool exists = path.switches > 0;
      table.add({&path == fabric.paths.data() ? name_of(fabric.fabric) : "",
                 titles.at(index_of(path.kind)), exists ? number_text(path.switches) : "no path",
                 exists ? micro(path.cable_ns) : "-",
                 path.latency_ns ? micro(*path.latency_ns)
                 : exists        ? "unknown"
                                 : "-"});
    }
  }
  return table.text(style) +
         "Latency is one way on an idle fabric: cables and switches, without adapters or "
         "modules.\n" +
         (sampled ? "These are the longest paths from a sample of the leaves.\n" : "");
}

std::string failures_text(const Analysis& analysis, const Style& style) {
  if (analysis.failures.empty())
    return "There is no compute fabric to try each failure on. Name any failure with --fail.\n";
  std::string notes;
  for (const FailureAnalysis& failure : analysis.failures) {
    for (const FailureCase& one : failure.cases) {
      const Impact& impact = one.worst.impact;
      if (impact.gpus_cut_off > 0 && failure.kind != FailureKind::plane) {
        notes += wrapped("  ",
                         fmt::format("{} cuts off {}. {}", one.worst.name,
                                     count_text(impact.gpus_cut_off, "GPU"), one.worst.note),
                         4, 2);
      }
    }
  }
  return failure_table(analysis.failures).text(style) +
         wrapped("",
                 "Each row is the worst single failure of its kind in the compute fabric, with the "
                 "bandwidth left when all GPUs send across it. A GPU that can be reached only "
                 "through its neighbours is cut off.",
                 0, 0) +
         (notes.empty() ? "" : "\nTo see one of these, name it with --fail:\n" + notes);
}

std::string service_text(const std::string& name) {
  if (name == "edge") return "the customer's network";
  if (name == "out-of-band") return "out-of-band management";
  if (name == "head") return "a head node";
  if (name == "subnet-manager") return "a subnet manager";
  return name == "scale-up" ? "some or all of the scale-up link" : name;
}

/// All that an outage does beside the compute fabric, and what to drain.
std::string other_losses_text(const Design& design, const OutageReport& report) {
  std::vector<std::string> parted;
  if (!report.uncooled.empty())
    parted.push_back(count_text(std::ssize(report.uncooled), "rack") + " without coolant");
  for (const LostService& service : report.services)
    parted.push_back(fmt::format("{} without {}", count_text(std::ssize(service.nodes), "node"),
                                 service_text(service.name)));
  Count gpus = 0;
  for (const DrainedNode& node : report.drain) gpus += std::ssize(node.gpus);
  return (parted.empty() ? "" : wrapped("", "It leaves " + list_text(parted) + ".", 2, 0)) +
         (gpus == 0 ? ""
                    : fmt::format("Drain {}, in: {}\n", count_text(gpus, "GPU"),
                                  drained_hosts(design, report)));
}

}  // namespace

std::string drained_hosts(const Design& design, const OutageReport& report) {
  std::vector<std::string> names;
  names.reserve(report.drain.size());
  for (const DrainedNode& node : report.drain) names.push_back(design.devices[node.node].name);
  return hostlist_of(names);
}

std::string percent_text(double share) {
  int places = 1;
  while (share < 1 && places < 6 && decimal(100 * share, places) == "100") ++places;
  return decimal(100 * share, places) + "%";
}

std::string bandwidth_text(Count gbps) {
  if (gbps < 1000) return number_text(gbps) + " Gb/s";
  const Count tenths = (gbps + 50) / 100;
  return fmt::format("{}.{} Tb/s", number_text(tenths / 10), tenths % 10);
}

std::string analysis_text(const Analysis& analysis, const Style& style) {
  std::vector<std::string> sections{bisection_table(analysis, style), path_table(analysis, style),
                                    failures_text(analysis, style)};
  if (!analysis.diagnostics.empty())
    sections.push_back(diagnostics_text(analysis.diagnostics, style));
  return join(sections, "\n");
}

std::string outage_text(const Design& design, const OutageReport& report) {
  const Impact& impact = report.impact;
  std::vector<std::string> lost;
  if (!report.devices_down.empty())
    lost.push_back(count_text(std::ssize(report.devices_down), "device"));
  if (!report.links_down.empty()) lost.push_back(count_text(std::ssize(report.links_down), "link"));
  std::string text = wrapped("",
                             fmt::format("Failing {} takes down {}.", list_text(report.causes),
                                         lost.empty() ? "nothing" : list_text(lost)),
                             2, 0);
  const std::string services = other_losses_text(design, report);
  if (design.network_of(Fabric::compute) == nullptr) return text + services;
  if (impact.gpus_hit == 0)
    return text + "No GPU loses bandwidth on the compute fabric.\n" + services;
  text += wrapped(
      "",
      fmt::format("It hits {} and cuts off {}. The worst GPU keeps {} of its bandwidth, and all "
                  "together {}.",
                  count_text(impact.gpus_hit, "GPU"),
                  impact.gpus_cut_off > 0 ? number_text(impact.gpus_cut_off) : "none",
                  percent_text(impact.worst_gpu_share), percent_text(impact.bandwidth_left)),
      2, 0);
  constexpr std::size_t max_named = 8;
  std::vector<std::string> names;
  for (const OutageReport::HitNode& node : report.nodes) {
    if (names.size() < max_named) names.push_back(design.devices[node.node].name);
  }
  if (report.nodes.size() > max_named)
    names.push_back(number_text(static_cast<Count>(report.nodes.size() - max_named)) + " more");
  return text + wrapped("Nodes hit: ", list_text(names), 2, 11) + services;
}

DataTable failure_table(const std::vector<FailureAnalysis>& failures) {
  DataTable table(
      {"Failure", "~Where", ">Tried", ">GPUs hit", ">Cut off", ">Worst GPU", ">All GPUs"},
      "Single failures");
  for (const FailureAnalysis& failure : failures) {
    for (const FailureCase& one : failure.cases) {
      const auto add = [&](const std::string& kind, const std::string& what,
                           const NamedFailure& named) {
        const Impact& impact = named.impact;
        const Markup name =
            tag("small", tag("a", {Attribute("data-fail", named.name)}, named.name) +
                             (named.note.empty() ? "" : ". " + named.note));
        const std::string kept = percent_text(impact.worst_gpu_share);
        table.add({{kind, capitalised(kind)},
                   {what, capitalised(what) + name},
                   &named == &one.worst ? number_text(one.count) : "",
                   number_text(impact.gpus_hit),
                   number_text(impact.gpus_cut_off),
                   {kept, meter(impact.worst_gpu_share, kept)},
                   percent_text(impact.bandwidth_left)});
      };
      add(&one == failure.cases.data() ? name_of(failure.kind) : "", one.what, one.worst);
      if (one.weakest) add("", "the same, by bandwidth", *one.weakest);
    }
  }
  return table;
}

}  // namespace railwright
