// Finds the switches that a format is for, and says what becomes of the others.

#include "emit/configuration/switch_export.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "model/names.hpp"

namespace railwright {
namespace {

using SwitchKind = std::pair<ModelId, SystemId>;
using SwitchesByKind = std::map<SwitchKind, std::vector<DeviceId>>;

Message kind_text(const Design& design, const std::vector<DeviceId>& switches) {
  const Device& first = design.devices[switches.front()];
  const Catalog& catalog = design.catalog;
  return {"{switches} such as {device} ({model}, {system})",
          as_count(std::ssize(switches), "switch", "switches"), first.name,
          catalog.id_of(first.model),
          first.system ? catalog.id_of(first.system) : "no known system"};
}

Diagnostic left_out(const EthernetPlan& plan, const std::vector<DeviceId>& switches) {
  const std::string others = formats_text(plan, switches);
  if (!others.empty()) {
    return Diagnostic(Code::not_rendered,
                      Message("{} take another format", kind_text(plan.design, switches)),
                      fmt::format("Export them with {}.", others))
        .as(Severity::note);
  }
  return {Code::not_rendered,
          Message("no configuration can be written for {}", kind_text(plan.design, switches)),
          "Railwright writes Cumulus Linux, EOS and community SONiC, on the switches that the "
          "catalog has images for. Configure these from '--format addresses' and the port map."};
}

/// A switch that could run the format's system with a change of the spec.
std::string os_advice(ConfigFormat format, const EthernetPlan& plan) {
  const Catalog& catalog = plan.design.catalog;
  for (const DeviceId id : plan.routers) {
    const Device& device = plan.design.devices[id];
    for (const std::string& system : plan.design.model_of(id).systems) {
      const SwitchImage* image = catalog.image_for(
          device.model, catalog.row_of<System>(catalog.find(system, {Section::systems})));
      if (image != nullptr && image->format == format)
        return fmt::format(" Or set {}.os: {}, which also renames the ports.",
                           name_of(device.fabric), system);
    }
  }
  return {};
}

[[noreturn]] void refuse_format(ConfigFormat format, const EthernetPlan& plan,
                                const SwitchesByKind& kinds) {
  std::vector<Message> clauses;
  for (const auto& kind : kinds) clauses.push_back(kind_text(plan.design, kind.second));
  const std::string others = formats_text(plan, plan.routers);
  refuse(
      Code::format_not_applicable,
      Message("{format} is for none of these: {}", name_of(format), joined_clauses(clauses)),
      (others.empty() ? "No format is: Railwright writes Cumulus Linux, EOS and community SONiC, "
                        "on the switches that the catalog has images for."
                      : fmt::format("Use {}.", others)) +
          os_advice(format, plan));
}

void review_limits(const EthernetPlan& plan, DeviceId id, Diagnostics& diagnostics) {
  const SwitchImage& image = *plan.images[id];
  const std::string& name = plan.design.devices[id].name;
  const auto warn = [&](const Message& message, std::string fix) {
    diagnostics.merge(
        Diagnostic(Code::system_lacks_feature, message, std::move(fix)).as(Severity::warning));
  };
  if (const int paths = equal_paths(plan, id); paths > image.max_paths) {
    warn(Message("{device} has {paths} equal paths, and {release} uses at most {limit} on it", name,
                 paths, image.release, image.max_paths),
         "The others stand by, so the predicted bandwidth is not reached. Use fewer and faster "
         "uplinks, or raise max_paths in its image if your release allows.");
  }
  if (!image.max_filter_rules) return;
  const SwitchConfig config = switch_config(plan, id);
  Count rules = 0;
  for (const PacketFilter& filter : config.filters)
    rules += std::ssize(filter.rules) *
             std::ranges::count(config.ports, filter.name, &PortConfig::filter);
  if (rules <= *image.max_filter_rules) return;
  warn(Message("the filters of {device} take {rules} rules, and it holds {limit}", name, rules,
               *image.max_filter_rules),
       "List fewer prefixes in addresses.admin.");
}

}  // namespace

std::string formats_text(const EthernetPlan& plan, const std::vector<DeviceId>& switches) {
  std::set<std::string> options;
  for (const DeviceId id : switches) {
    if (plan.images[id] != nullptr) options.insert("--format " + name_of(plan.images[id]->format));
  }
  return list_text({options.begin(), options.end()});
}

SwitchExport switches_for(ConfigFormat format, const ExportRequest& request,
                          Diagnostics& diagnostics) {
  const Design& design = request.design;
  SwitchExport result{
      plan_ethernet(request, chosen_fabrics(request, Protocol::ethernet, name_of(format)))};
  const EthernetPlan& plan = *result.plan;
  SwitchesByKind others;
  std::set<SwitchKind> seen;
  for (const DeviceId id : plan.routers) {
    const SwitchKind kind{design.devices[id].model, design.devices[id].system};
    const SwitchImage* image = plan.images[id];
    if (image == nullptr || image->format != format) {
      others[kind].push_back(id);
      continue;
    }
    result.switches.push_back(id);
    review_limits(plan, id, diagnostics);
    if (!seen.insert(kind).second) continue;
    // A system's patterns and its release may come from a user's catalog.
    for (const int split : {1, 2, 4})
      require_name(
          replace_all(port_name(design, {.device = id, .split = static_cast<std::uint8_t>(split)}),
                      "/", "-"),
          {"a switch"}, "port name", "catalog");
    require_name(replace_all(image->release, " ", "-"), {"a comment"}, "release", "catalog");
    if (const std::string& caution = design.catalog.entries[image->entry].caution; !caution.empty())
      diagnostics.add({Code::part_caution,
                       Message("{model}: {}", design.catalog.id_of(kind.first), caution),
                       "Try the file on one switch first."});
  }
  if (result.switches.empty()) refuse_format(format, plan, others);
  require_device_names(design, result.switches, {"a switch", 63});
  for (const auto& kind : others) diagnostics.add(left_out(plan, kind.second));
  review_out_of_band(plan, diagnostics);
  return result;
}

}  // namespace railwright
