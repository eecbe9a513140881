// The summary of a design as text.

#include <algorithm>

#include <fmt/format.h>

#include "emit/results/design.hpp"
#include "emit/results/site.hpp"
#include "emit/results/training.hpp"
#include "evaluate/cost/prices.hpp"
#include "model/figures/storage_reach.hpp"
#include "model/figures/summary.hpp"
#include "model/names.hpp"

namespace railwright {
namespace {

std::string headline(const Style& style, std::string_view label, const std::string& text) {
  constexpr std::size_t margin = 9;
  return wrapped(style.paint(Colour::bold, label) + std::string(margin - label.size(), ' '), text,
                 margin, margin);
}

std::string capacity(double terabytes) {
  return terabytes >= 1000 ? figure_text(terabytes / 1000, "PB") : figure_text(terabytes, "TB");
}

std::string totals_line(const Summary& summary) {
  std::vector<std::string> parts;
  if (summary.gpu_memory_gb)
    parts.push_back(capacity(*summary.gpu_memory_gb / 1000) + " GPU memory");
  if (summary.cpus) parts.push_back(count_text(std::llround(*summary.cpus), "CPU"));
  if (summary.memory_gb) parts.push_back(capacity(*summary.memory_gb / 1000) + " RAM");
  if (summary.local_nvme_tb) parts.push_back(capacity(*summary.local_nvme_tb) + " NVMe");
  for (const GroupFigures& group : summary.groups) {
    if (!group.scale_up_gb_s) continue;
    const std::string link = fmt::format("{} x{} at {}", group.scale_up, group.domain_gpus,
                                         figure_text(*group.scale_up_gb_s, "GB/s"));
    if (std::ranges::count(parts, link) == 0) parts.push_back(link);
  }
  return join(parts, ", ");
}

std::string storage_line(const Design& design) {
  if (design.network_of(Fabric::storage) == nullptr) return "none";
  const StorageReach reach = storage_reach(design);
  if (count_arrays(design).empty())
    return fmt::format("no array; the fabric gives one node {}",
                       figure_text(reach.node_read.gb_s, "GB/s"));
  return fmt::format("{}{}; one node reads {} (limit: {}); all read {} and write {} ({})",
                     arrays_text(design),
                     reach.capacity_tb ? ", " + capacity(*reach.capacity_tb) : "",
                     figure_text(reach.node_read.gb_s, "GB/s"), reach.node_read.bottleneck,
                     figure_text(reach.all_read.gb_s, "GB/s"),
                     figure_text(reach.all_write.gb_s, "GB/s"), limits_text(reach));
}

std::string source_line(const Design& design) {
  constexpr std::size_t most_named = 3;
  const std::vector<std::string>& sources = design.imported.sources;
  return fmt::format(
      "imported from {}{}{}",
      sources.size() > most_named ? count_text(std::ssize(sources), "file") : list_text(sources),
      design.imported.incomplete ? ". " : "", design.imported.incomplete ? incomplete_import : "");
}

std::string rack_line(const Design& design, const Summary& summary) {
  const Count unplaced = std::ranges::count_if(
      design.devices, [](const Device& device) { return device.rack.is_unknown(); });
  if (design.racks.empty() && unplaced > 0) return "unknown";
  const std::string density = density_text(summary);
  return fmt::format(
      "{}: {} compute, {} network and service{}{}{}", number_text(summary.racks),
      number_text(summary.compute_racks), number_text(summary.racks - summary.compute_racks),
      unplaced > 0 ? ", and " + count_text(unplaced, "device") + " in unknown racks" : "",
      density.empty() ? "" : ". ", density);
}

std::string power_line(const Design& design, const Summary& summary) {
  const Count unrated = unrated_devices(design);
  if (unrated == std::ssize(design.devices)) return "unknown";
  return fmt::format(
      "{} maximum: {} compute, {} network ({} typical), {} other{}",
      kilowatt_text(summary.total.max), kilowatt_text(summary.compute.max),
      kilowatt_text(summary.network.max), kilowatt_text(summary.network.typical),
      kilowatt_text(summary.other.max),
      unrated > 0 ? "; without " + count_text(unrated, "device") + " with no rating" : "");
}

std::string cooling_line(const Summary& summary) {
  std::string text = fmt::format("{} to air at {}", kilowatt_text(summary.heat.to_air),
                                 figure_text(summary.heat.cfm, "CFM"));
  if (summary.cdus > 0) {
    text += fmt::format("; {} to liquid{} through {}", kilowatt_text(summary.heat.to_liquid),
                        summary.heat.coolant_l_min
                            ? " at " + figure_text(*summary.heat.coolant_l_min, "L/min")
                            : "",
                        count_text(summary.cdus, "CDU"));
  } else if (summary.heat.to_liquid > 0) {
    text += fmt::format("; {} to liquid", kilowatt_text(summary.heat.to_liquid));
  }
  if (summary.heat_exceeds_load())
    text += " (by makers' heat ratings, which exceed their power ratings)";
  return text +
         fmt::format("; the racks weigh {}", figure_text(to_kilograms(summary.weight) / 1000, "t"));
}

std::string growth_line(const Summary& summary, const Origin& origin) {
  if (summary.laid_out_nodes == summary.nodes)
    return "no room is laid out for more nodes; grow_to plans for it";
  return fmt::format(
      "{} can be added without recabling, to {}{}",
      count_text(summary.laid_out_nodes - summary.nodes, "node"),
      number_text(summary.laid_out_nodes),
      origin.edited || origin.record_edited ? ", unless an edit stands in the way" : "");
}

std::string cable_line(const Design& design, const Summary& summary) {
  const Count total = summary.length_mm();
  std::vector<std::string> shares;
  const auto share = [&](std::string_view name, Count length) {
    if (length > 0)
      shares.push_back(fmt::format(
          "{}% {}", 200 * length < total ? "<1" : decimal(100 * quotient(length, total), 0), name));
  };
  share("copper", summary.copper_mm());
  share("AOC", summary.length_mm(CableKind::aoc));
  share("multimode", summary.length_mm(CableKind::mmf));
  share("single mode", summary.length_mm(CableKind::smf));
  const Count unknown = summary.unknown_cables;
  std::string unknown_text = "those of " + count_text(unknown, "link") + " are unknown";
  if (design.cables.empty() && unknown > 0) return unknown_text;
  return fmt::format("{}, {} ({}); {}{}", number_text(static_cast<Count>(design.cables.size())),
                     figure_text(to_metres(total) / 1000, "km"), join(shares, ", "),
                     count_text(summary.modules, "module"), unknown > 0 ? "; " + unknown_text : "");
}

std::string fabric_remark(const Design& design, Fabric fabric) {
  if (const Fabric carrier = design.carrier_of(fabric); carrier != fabric) {
    const bool own_leaves = std::ranges::any_of(design.devices, [&](const Device& device) {
      return device.tier == 1 && device.fabric == fabric;
    });
    const bool has_spines = std::ranges::any_of(design.devices, [&](const Device& device) {
      return device.tier > 1 && device.fabric == carrier;
    });
    return fmt::format("on the {} {}", title_of(carrier),
                       own_leaves && has_spines ? "spines" : "switches");
  }
  const auto subnets = std::ranges::count(design.managers, fabric, &SubnetManager::fabric);
  if (subnets == 0) return "";
  const SubnetManager& first = *std::ranges::find(design.managers, fabric, &SubnetManager::fabric);
  std::vector<std::string> kinds;
  for (const SubnetManager& manager : design.managers) {
    if (manager.fabric == fabric && std::ranges::count(kinds, name_of(manager.kind)) == 0)
      kinds.push_back(name_of(manager.kind));
  }
  if (subnets > 1)
    return fmt::format("{} manager on each of {} subnets", list_text(kinds, "or"), subnets);
  return fmt::format("manager {}, standby {}", design.devices[first.primary].name,
                     design.devices[first.standby].name);
}

std::string tier_remark(const FabricFigures& fabric, const TierFigures& tier) {
  std::vector<std::string> parts;
  if (tier.included > 0) parts.push_back(number_text(tier.included) + " come in the racks");
  if (tier.peer_ports > 0) parts.push_back(count_text(tier.peer_ports / 2, "peer link"));
  if (const double taper = fabric.core_oversubscription.value_or(1); tier.tier == 2 && taper > 1)
    parts.push_back(ratio_text(taper) + " to the cores");
  if (tier.mixed_splits) parts.emplace_back("slower links split cages further");
  return join(parts, "; ");
}

std::string fabric_tables(const Design& design, const Style& style) {
  DataTable overview(
      {"Fabric", "Protocol", ">Endpoints", ">Planes", ">Rails", ">Tiers", ">Ratio", ""});
  DataTable tiers({"Fabric", "Tier", "Model", ">Count", ">Down", ">Up", ">Ports used", ""});
  for (const FabricFigures& fabric : count_fabrics(design)) {
    if (design.network_of(fabric.fabric) == nullptr) continue;
    const std::string& name = name_of(fabric.fabric);
    overview.add({name, protocols_text(design, fabric.fabric), number_text(fabric.endpoints),
                  std::to_string(fabric.planes),
                  fabric.fabric == Fabric::compute ? std::to_string(fabric.rails) : "-",
                  std::to_string(fabric.depth), ratio_text(fabric.oversubscription),
                  fabric_remark(design, fabric.fabric)});
    for (const TierFigures& tier : fabric.tiers) {
      tiers.add({&tier == fabric.tiers.data() ? name : "", name_of(tier.role),
                 design.catalog.id_of(tier.model), number_text(tier.count),
                 std::to_string(tier.down), tier.up > 0 ? std::to_string(tier.up) : "-",
                 fmt::format("{} of {}", number_text(tier.ports_used()), number_text(tier.ports)),
                 tier_remark(fabric, tier)});
    }
  }
  return overview.text(style) + "\n" + tiers.text(style);
}

std::string group_table(const Summary& summary, const Style& style) {
  DataTable table({"Group", "Platform", ">Nodes", ">GPUs", ">Rails", ">Planes", "Compute fabric"});
  for (const GroupFigures& group : summary.groups) {
    table.add({group.name, group.platform, number_text(group.nodes), number_text(group.gpus),
               std::to_string(group.rails), std::to_string(group.planes),
               group.protocol ? fmt::format("{}, {}", title_of(*group.protocol),
                                            group.own_fabric ? "its own" : "shared")
                              : "none"});
  }
  return table.text(style);
}

std::string storage_tiers(const StorageNeed& plan, const Style& style) {
  DataTable table({"Storage tier", ">Capacity", ">Read", ">Write", "From"});
  const auto figure = [](double value, const std::string& text) { return value > 0 ? text : "-"; };
  for (const StorageTier& tier : plan.tiers) {
    table.add({tier.name, figure(tier.capacity_tb, capacity(tier.capacity_tb)),
               figure(tier.read_gb_s, figure_text(tier.read_gb_s, "GB/s")),
               figure(tier.write_gb_s, figure_text(tier.write_gb_s, "GB/s")), tier.provided_by});
  }
  return table.text(style);
}

std::string cost_table(const Costs& costs, const Style& style) {
  DataTable table({"Cost of", ">" + (costs.currency.empty() ? "Amount" : costs.currency), ""});
  for (const auto& [name, subtotal] : cost_breakdown(costs))
    table.add({name, money_text(subtotal.amount), omission_text(subtotal)});
  return table.text(style);
}

}  // namespace

std::string summary_text(const Design& design, const Style& style) {
  const Summary summary = summarise(design);
  const std::string& reference = summary.reference;
  std::string text = style.paint(
      Colour::bold, fmt::format("{}{} in {} of {}", design.name.empty() ? "" : design.name + ": ",
                                gpus_text(design, summary.gpus), count_text(summary.nodes, "node"),
                                platforms_text(design)));
  text += fmt::format(" ({}{})\n",
                      design.network_of(Fabric::compute) != nullptr ? name_of(design.layout())
                                                                    : "no compute fabric",
                      reference == "none" ? "" : ", " + reference);
  if (const std::string issue = revision_text(design.document); !issue.empty())
    text += issue + "\n";
  if (!design.imported.sources.empty()) text += headline(style, "Source", source_line(design));
  text += headline(style, "Racks", rack_line(design, summary));
  text += headline(style, "Power", power_line(design, summary));
  if (!design.racks.empty()) text += headline(style, "Heat", cooling_line(summary));
  if (const std::string totals = totals_line(summary); !totals.empty())
    text += headline(style, "Totals", totals);
  if (design.imported.sources.empty() || design.network_of(Fabric::storage) != nullptr)
    text += headline(style, "Storage", storage_line(design));
  text += headline(style, "Cables", cable_line(design, summary));
  if (!design.rationale.spec.empty())
    text += headline(style, "Growth", growth_line(summary, design.origin));
  const std::optional<Costs> costs = costs_of(design);
  if (costs) {
    text += headline(
        style, "Cost",
        fmt::format("{}, or {} a GPU{}{}", money_text(costs->total.amount, costs->currency),
                    money_text(costs->per_gpu, costs->currency),
                    costs->total.unpriced > 0 ? "; this " : "", omission_text(costs->total)));
  }
  const std::optional<Ownership> owned = ownership_of(design);
  if (owned) {
    std::vector<std::string> clauses{ownership_text(*owned)};
    clauses.insert(clauses.end(), owned->caveats.begin(), owned->caveats.end());
    text += headline(style, "To own", join(clauses, "; "));
  }
  if (summary.groups.size() > 1) text += "\n" + group_table(summary, style);
  for (const DataTable& table : hall_tables(design)) text += "\n" + table.text(style);
  text += "\n" + fabric_tables(design, style);
  if (costs) text += "\n" + cost_table(*costs, style);
  if (owned && owned->working_hours) text += "\n" + ownership_table(*owned).text(style);
  const auto& given = design.rationale.given;
  if (given.contains("storage.dataset.size") || given.contains("storage.checkpoint.size"))
    text += "\n" + storage_tiers(design.rationale.storage, style);
  return text;
}

std::string density_text(const Summary& summary) {
  std::vector<std::string> parts;
  for (const GroupFigures& group : summary.groups) {
    if (group.density.nodes == 0) continue;
    parts.push_back(fmt::format("{}{} a rack, limited by {}",
                                summary.groups.size() > 1 ? group.name + ": " : "",
                                count_text(group.density.nodes, "node"), group.density.why));
  }
  return join(parts, "; ");
}

std::string arrays_text(const Design& design) {
  const std::vector<ArrayCount> arrays = count_arrays(design);
  if (arrays.empty()) return {};
  std::vector<std::string> parts;
  parts.reserve(arrays.size());
  for (const ArrayCount& array : arrays)
    parts.push_back(
        fmt::format("{} x {}", number_text(array.count), design.catalog.id_of(array.model)));
  std::vector<std::string> filesystems;
  for (const ArrayCount& array : arrays) {
    const std::string& own = design.catalog.models[array.model].array.filesystem;
    if (!own.empty() && std::ranges::count(filesystems, own) == 0) filesystems.push_back(own);
  }
  return fmt::format("{} ({})", list_text(parts), list_text(filesystems));
}

}  // namespace railwright
