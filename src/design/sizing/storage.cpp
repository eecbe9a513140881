// Counts the arrays that give the bandwidth and capacity needed.

#include "design/sizing/storage.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "design/sizing/link_modes.hpp"

namespace railwright {
namespace {

/// Raises the shared tier to the level and the figures that the spec states.
void add_stated_need(const Catalog& catalog, const Spec& spec, StorageTier& tier) {
  const StorageSpec& storage = spec.storage;
  const auto at_least = [&](double& figure, std::optional<double> need, ReasonFigure what) {
    if (!need) return;
    figure = std::max(figure, *need);
    tier.reasons.push_back(Reason{ReasonKind::stated_need}.with(what, *need));
  };
  const Count gpus = spec.gpus(catalog, &GroupSpec::nodes);
  if (storage.level) {
    const Level& level = catalog.levels[storage.level];
    // A part-filled last unit counts whole, but a cluster smaller than one unit takes its share.
    const double units = gpus < level.gpus ? quotient(gpus, level.gpus)
                                           : static_cast<double>(ceil_div(gpus, level.gpus));
    tier.read_gb_s = std::max({tier.read_gb_s, level.read * units, level.node_read});
    tier.write_gb_s = std::max(tier.write_gb_s, level.write * units);
    tier.reasons.push_back(
        Reason{ReasonKind::level, ReasonBasis::rule, catalog.entries[level.entry].id}
            .with(ReasonFigure::units, units)
            .with(ReasonFigure::gpus, level.gpus)
            .with(ReasonFigure::read_gb_s, level.read)
            .with(ReasonFigure::write_gb_s, level.write));
  }
  at_least(tier.read_gb_s, storage.read_gb_s, ReasonFigure::read_gb_s);
  if (storage.gbps_per_gpu)
    at_least(tier.read_gb_s, *storage.gbps_per_gpu * static_cast<double>(gpus) / 8,
             ReasonFigure::read_gb_s);
  at_least(tier.write_gb_s, storage.write_gb_s, ReasonFigure::write_gb_s);
  at_least(tier.capacity_tb, storage.capacity_tb, ReasonFigure::capacity_tb);
}

/// How many of one kind of unit meet the need, and the figure that decides it.
std::pair<Count, std::string> units_for(const Catalog& catalog, const Spec& spec, ModelId id,
                                        const StorageTier& need) {
  const DeviceModel& model = catalog.models[id];
  const FabricSpec& fabric = spec.fabric(Fabric::storage);
  double ports_gb_s = 0;
  for (const HostPort port : host_ports(model, Use::storage)) {
    ports_gb_s +=
        host_side(catalog, id, model.cages[port.cage], 1, fabric.leaf, fabric).mode.gbps / 8.0;
  }
  std::pair<Count, std::string> units{model.array.least, "the smallest system"};
  const auto meet = [&](double wanted, std::optional<double> each, double most,
                        std::string_view unit) {
    const double given = std::min(each.value_or(0), most);
    if (!each || ceil_of(wanted / given) <= units.first) return;
    units = {ceil_of(wanted / given),
             fmt::format("{} {} at {} each", decimal(wanted, 1), unit, decimal(given, 2))};
  };
  meet(need.read_gb_s, model.array.read_gb_s, ports_gb_s, "GB/s read");
  meet(need.write_gb_s, model.array.write_gb_s, ports_gb_s, "GB/s write");
  meet(need.capacity_tb, model.array.capacity_tb, HUGE_VAL, "TB");
  return units;
}

void add_arrays(const Catalog& catalog, const Spec& spec, StoragePlan& plan,
                Diagnostics& diagnostics) {
  constexpr Count max_arrays = 20'000;
  StorageTier& tier = plan.tiers.front();
  const ModelId id = spec.storage.array;
  const ArrayFacts& array = catalog.models[id].array;
  const auto [needed, why] = units_for(catalog, spec, id, tier);
  const Count count = spec.storage.arrays.value_or(needed);
  if (count < needed) {
    diagnostics.add({Code::storage_short,
                     Message("{arrays} are pinned, and {} takes {needed}", as_count(count, "array"),
                             why, as_number(needed)),
                     set_key("storage.arrays", std::to_string(needed), ", or lower the need."),
                     "storage.arrays"});
  }
  std::vector<std::pair<ModelId, Count>> units{{id, count}};
  bool capacity_known = array.capacity_tb.has_value();
  if (!array.companion.empty()) {
    const ModelId companion = catalog.model(array.companion);
    // Pinned arrays beyond the need take their companions with them.
    units.emplace_back(companion, ceil_div(units_for(catalog, spec, companion, tier).first *
                                               std::max(count, needed),
                                           needed));
    capacity_known = capacity_known || catalog.models[companion].array.capacity_tb;
  }
  if (tier.capacity_tb > 0 && !capacity_known) {
    diagnostics.add(
        {Code::storage_short,
         Message("the capacity of {model} is unknown, so {needed_tb} TB is not shown to fit",
                 catalog.id_of(id), as_decimal(tier.capacity_tb, 0)),
         "Give its capacity_tb in a catalog file.", "storage.array"});
  }
  std::vector<std::string> bought;
  for (const auto& [model, number] : units) {
    if (number > max_arrays) {
      refuse(Code::fabric_too_large,
             Message("the storage need takes {arrays} of {model}, over the limit of {limit}",
                     as_number(number), catalog.id_of(model), as_number(max_arrays)),
             "Check the sizes and their units, or choose a larger array.", "storage.array");
    }
    plan.arrays.push_back(
        {plan.arrays.empty() ? "storage" : "gateway", model, static_cast<int>(number)});
    bought.push_back(fmt::format("{} x {}", number_text(number), catalog.id_of(model)));
  }
  if (array.filesystem == "nfs") tier.name = "nfs";
  tier.provided_by = fmt::format("{} ({})", list_text(bought), array.filesystem);
  plan.why = spec.storage.arrays ? "pinned" : why;
}

}  // namespace

StoragePlan size_storage(const Catalog& catalog, const Spec& spec, Diagnostics& diagnostics) {
  StoragePlan plan{{.tiers = plan_tiers(catalog, spec)}};
  add_stated_need(catalog, spec, plan.tiers.front());
  const StorageTier need = plan.tiers.front();
  plan.read_gb_s = need.read_gb_s;
  plan.write_gb_s = need.write_gb_s;
  if (spec.storage.array && (!need.reasons.empty() || spec.storage.arrays)) {
    add_arrays(catalog, spec, plan, diagnostics);
  } else if (need.reasons.empty()) {
    plan.tiers.erase(plan.tiers.begin());
  } else {
    plan.tiers.front().provided_by = "nothing";
    diagnostics.add({Code::storage_short,
                     Message("storage is needed for {}, and no array is bought",
                             reason_text(need.reasons.front())),
                     {"Remove storage.arrays, or lower the need.", {{"storage.arrays", "null"}}},
                     "storage.arrays"});
  }

  constexpr Count large_cluster = 256;
  const bool nfs_alone = plan.arrays.empty() ? static_cast<bool>(spec.edge.home_nfs)
                                             : plan.tiers.front().name == "nfs";
  if (nfs_alone && spec.total(&GroupSpec::nodes) >= large_cluster) {
    diagnostics.add(
        {Code::nfs_bottleneck,
         Message("NFS alone feeds {nodes}; at this size its metadata and per-mount limits can "
                 "stall training before its throughput does",
                 as_count(spec.total(&GroupSpec::nodes), "node")),
         plan.arrays.empty()
             ? "No array is bought. Set storage.level, or state the need with storage.read_gb_s."
             : "Use a parallel file system (storage.filesystem: lustre, gpfs or weka), or "
               "have the vendor confirm NFS over RDMA at this size.",
         plan.arrays.empty() ? "storage.level" : "storage.filesystem"});
  }
  return plan;
}

}  // namespace railwright
