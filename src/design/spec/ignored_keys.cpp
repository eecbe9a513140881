// A key that has no effect is never silent. Most are found by what resolving the spec did not ask
// for, so a new key is covered without being listed here.

#include <algorithm>

#include <fmt/format.h>

#include "design/spec/values.hpp"
#include "support/text.hpp"

namespace railwright {

namespace {

bool is_infiniband(const Spec& spec, Fabric fabric) {
  const auto speaks = [](const FabricSpec& own) { return own.protocol == Protocol::infiniband; };
  return fabric == Fabric::compute ? std::ranges::any_of(spec.compute, speaks)
                                   : speaks(spec.fabric(fabric));
}

/// Whether a key does its work outside resolve_spec, or can have only the value that it has.
bool works_elsewhere(const Spec& spec, const std::string& key) {
  if (key.starts_with("infiniband."))
    return is_infiniband(spec, Fabric::compute) || is_infiniband(spec, Fabric::storage);
  if (key == "addresses.tenants") return !spec.operations.tenants.empty();
  if (key == "addresses.compute" || key == "ethernet.adaptive_routing")
    return std::ranges::count(spec.compute, Protocol::ethernet, &FabricSpec::protocol) > 0;
  if (key == "addresses.storage")
    return spec.fabric(Fabric::storage).carrier == Fabric::storage &&
           !is_infiniband(spec, Fabric::storage);
  return key == "format" || key == "catalog" || key == "prices" || key == "tenants" ||
         key.starts_with("workload.") || key.starts_with("cost.") || key.starts_with("names.") ||
         key.starts_with("ethernet.") || key.starts_with("addresses.") ||
         key.ends_with(".technology");
}

/// What a key needs in order to matter.
std::string condition_of(const Spec& spec, const std::string& path) {
  const std::string key = path.starts_with("site.halls.")
                              ? "site" + path.substr(path.rfind('.'))
                              : group_key(path).value_or(GroupKey{"", path}).key;
  for (const Fabric fabric : {Fabric::compute, Fabric::storage, Fabric::inband}) {
    const FabricSpec& own = spec.fabric(fabric);
    const std::string name = name_of(fabric);
    if (!key.starts_with(name + ".") && key != "addresses." + name) continue;
    if (!own.present()) return fmt::format("there is no {} fabric", name);
    if (own.rides() && key != "storage.array" && key != "storage.filesystem")
      return fmt::format("{} rides on the {} network", title_of(fabric), title_of(own.carrier));
    if (key.ends_with(".adapter")) return "no node has slots for it";
    if (fabric == Fabric::compute && !own.group.empty() && key == path)
      return "every group has a fabric of its own";
  }
  static constexpr auto conditions = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"site.hall_distance_m", "there is one hall, or site.routes joins them"},
      {"site.rows", "the floor table gives the rows"},
      {"site.racks_per_row", "the floor table gives the rows"},
      {"site.buy_racks", "there is no floor table"},
      {"site.network_rack", "site.rules is 1"},
      {"site.cable_manager", "site.rules is 1"},
      {"site.cdu", "the platform is air-cooled"},
      {"site.spare_cdus", "the platform is air-cooled"},
      {"site.coolant_c", "the platform is air-cooled"},
      {"cabling.shuffle", "there is one plane, or compute.shuffles is false"},
      {"cabling.panel", "cabling.structured is not true"},
      {"cabling.connector_loss_db", "cabling.structured is not true"},
      {"cabling.media", "every fabric has a media policy of its own"},
      {"compute.manager", "the compute fabric is Ethernet"},
      {"storage.manager", "the storage fabric is Ethernet"},
      {"storage.", "no array is bought"},
      {"management.server", "there are no management servers"},
      {"edge.", "there are no edge links that use it"},
      {"infiniband.", "no fabric is InfiniBand"},
      {"ethernet.", "the compute fabric is not Ethernet"},
      {"addresses.tenants", "there are no tenants"},
      {"addresses.", "that fabric is InfiniBand"},
  });
  const auto* const found =
      std::ranges::find_if(conditions, [&](const auto& row) { return key.starts_with(row.first); });
  return std::string(found != conditions.end() ? found->second : "other keys settle what it would");
}

}  // namespace

void report_ignored_keys(const Values& values, const Spec& spec, Diagnostics& diagnostics) {
  const std::string partitions = "infiniband.partitions";
  for (const PartitionSpec& partition : spec.operations.infiniband.partitions) {
    if (is_infiniband(spec, partition.fabric)) continue;
    diagnostics.add(
        Diagnostic(
            Code::key_ignored,
            Message("the partition {partition} is on the {fabric} fabric, which is "
                    "Ethernet, so nothing would keep its hosts apart",
                    as_quoted(partition.name), title_of(partition.fabric)),
            fmt::format(
                "List its hosts under tenants in its place, or set {}.technology: infiniband.",
                name_of(partition.fabric)),
            partitions, partition.at)
            .as(Severity::error));
  }
  for (const std::string& key : values.unread()) {
    if (key == partitions || works_elsewhere(spec, key)) continue;
    diagnostics.add({Code::key_ignored,
                     Message("{key} has no effect, since {}", key, condition_of(spec, key)),
                     "Remove the key.", key});
  }
}

}  // namespace railwright
