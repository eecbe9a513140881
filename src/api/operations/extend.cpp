// Grows a pack: as its spec planned where that will do, and otherwise in place.

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "api/changed_pack.hpp"
#include "api/open_pack.hpp"
#include "api/operations/change.hpp"
#include "api/planned_growth.hpp"
#include "evaluate/cost/prices.hpp"
#include "model/figures/summary.hpp"

namespace railwright {
namespace {

/// A request's overrides, sorted by what they are for.
struct GrowthKeys {
  std::vector<Addition> to_sizes;
  Settings of_newcomers;
};

Count racks_holding(const Design& design, GroupId group) {
  std::set<RackId> racks;
  for (const Device& device : design.devices) {
    if (device.group == group && device.rack) racks.insert(device.rack);
  }
  return std::ssize(racks);
}

/// What takes a group to the size that a key gives: `unit` is nodes, gpus or racks.
Addition addition_up_to(const Design& design, const std::string& name, const std::string& unit,
                        const KeyChange& change) {
  const auto group = name.empty() && design.groups.size() == 1
                         ? design.groups.begin()
                         : std::ranges::find(design.groups, name, &NodeGroup::name);
  if (group == design.groups.end()) {
    std::vector<std::string> names;
    for (const NodeGroup& each : design.groups) names.push_back(each.name);
    refuse(Code::usage,
           Message("{key} names none of the pack's groups, which are {groups}", change.key,
                   as_list(names)),
           "Give --add GROUP=N, or --set groups.NAME.nodes=N.");
  }
  const GroupId id(static_cast<std::size_t>(group - design.groups.begin()));
  Settings checked;
  override_setting(checked, unit, change.value);
  auto wanted = static_cast<Count>(number_in(checked.at(unit)));
  const Count gpus = std::max(design.platform_of(*group).gpus, 1);
  if (unit == "gpus") wanted = (wanted + gpus - 1) / gpus;
  const Count has = unit == "racks" ? racks_holding(design, id)
                                    : std::ranges::count(design.devices, id, &Device::group);
  if (wanted < has)
    refuse(Code::no_headroom,
           Message("{} has {nodes}, and extending removes none",
                   design.groups.size() > 1 ? "the group " + group->name : "the pack",
                   as_count(has, unit == "racks" ? "rack" : "node")),
           "For fewer, design the new size and see the recabling with 'railwright diff'.");
  return {group->name, wanted - has, unit == "racks"};
}

GrowthKeys sort_growth_keys(const Design& installed, const std::vector<KeyChange>& overrides) {
  GrowthKeys keys;
  for (const KeyChange& change : overrides) {
    const std::vector<std::string> path = split(change.key, '.');
    const bool is_size = path.back() == "nodes" || path.back() == "gpus" || path.back() == "racks";
    if (is_size && (path.size() == 1 || (path.size() == 3 && path[0] == "groups"))) {
      keys.to_sizes.push_back(
          addition_up_to(installed, path.size() == 3 ? path[1] : "", path.back(), change));
    } else if ((path[0] == "site" && path.back() != "floor" && path.back() != "halls") ||
               path[0] == "compute") {
      override_setting(keys.of_newcomers, change.key, change.value);
    } else {
      refuse(
          Code::usage,
          Message("extend sets a group's size, the hall and the new nodes' fabric, and not {given}",
                  as_quoted(change.key)),
          "Give keys of site or compute, or groups.NAME.nodes. For other changes, use 'railwright "
          "revise', or design again.");
    }
  }
  return keys;
}

/// The request as sizes in the pack's spec; empty if it asks for anything else.
std::optional<DesignSource> as_planned_sizes(const Design& installed, const ExtendRequest& request,
                                             const Context& context) {
  DesignSource pack = request.pack;
  const bool has_groups =
      settings_of({.path = pack.path, .is_pack = true}, context).contains("groups");
  std::map<GroupId, Count> added;
  for (const Addition& addition : request.additions) {
    const GroupId group = group_added_to(installed, addition.what);
    if (!group || (addition.in_racks && !installed.platform_of(installed.groups[group]).rack) ||
        !request.pack.overrides.empty())
      return std::nullopt;
    const Count nodes = std::ranges::count(installed.devices, group, &Device::group);
    added[group] +=
        addition.count *
        (addition.in_racks ? nodes / std::max<Count>(racks_holding(installed, group), 1) : 1);
  }
  for (const auto& [id, more] : added) {
    const NodeGroup& group = installed.groups[id];
    pack.overrides.push_back({has_groups ? "groups." + group.name + ".nodes" : "nodes",
                              std::to_string(group.ordered_nodes + more)});
  }
  return pack;
}

/// Refuses additions that could pass the context's limit, building nothing.
void require_small_additions(const Design& design, const std::vector<Addition>& additions,
                             Count gpu_limit) {
  constexpr Count most_in_a_node = 8;
  constexpr Count most_in_a_rack = 72;
  Count gpus = summarise(design).gpus;
  for (const Addition& addition : additions)
    gpus += addition.count * (addition.in_racks ? most_in_a_rack : most_in_a_node);
  if (gpu_limit < max_gpus && gpus > gpu_limit)
    refuse(Code::limit_exceeded,
           Message("that many could pass this server's limit of {max_gpus} GPUs",
                   as_number(gpu_limit)),
           use_a_larger_server);
}

Extension add_all(const Design& installed, const std::vector<Addition>& additions,
                  const ExtensionOptions& options, Context& context) {
  Extension all{installed};
  for (const Addition& addition : additions) {
    if (addition.count == 0) continue;
    context.control.begin("extending");
    Extension next = extend_in_place(all.design, addition, options, context.control);
    all = {std::move(next.design), all.was_full || next.was_full};
  }
  judge_change(installed, all.design, context);
  return all;
}

/// The price of what must be bought. A part that comes out earns nothing.
std::string purchase_text(const Difference& difference, const Design& larger, const Costs& costs) {
  std::map<std::string, std::optional<Money>> prices;
  for (std::size_t i = 0; i < larger.bom.size(); ++i)
    prices[larger.catalog.parts[larger.bom[i].part].number] = costs.lines[i].unit_price;
  Money amount = 0;
  bool is_whole = true;
  for (const BillChange& change : difference.bill) {
    if (change.after <= change.before) continue;
    amount += (change.after - change.before) * prices[change.part].value_or(0);
    is_whole = is_whole && prices[change.part];
  }
  return money_text(amount, costs.currency) + (is_whole ? "" : " or more");
}

GrowthChoice outcome_of(const Design& installed, const Design& larger,
                        const Difference& difference) {
  const auto switches = [](const Design& design) {
    return std::ranges::count_if(design.devices,
                                 [](const Device& device) { return device.tier > 0; });
  };
  GrowthChoice choice{.switches = switches(larger) - switches(installed),
                      .racks = difference.racks.added,
                      .new_cables = difference.cables.added,
                      .disturbed_cables = difference.cables.moved + difference.cables.removed};
  for (const FabricFigures& fabric : count_fabrics(larger)) {
    if (fabric.fabric == Fabric::compute) choice.oversubscription = fabric.oversubscription;
  }
  if (const std::optional<Costs> costs = costs_of(larger))
    choice.cost = purchase_text(difference, larger, *costs);
  return choice;
}

std::vector<GrowthChoice> weigh_choices(const Design& installed,
                                        const std::vector<Addition>& additions,
                                        ExtensionOptions options, const ChangeResult& chosen,
                                        const Context& context) {
  const WhenFull taken = options.when_full;
  std::vector<GrowthChoice> choices;
  for (const WhenFull each : {WhenFull::separate, WhenFull::ratio, WhenFull::restripe}) {
    options.when_full = each;
    GrowthChoice choice;
    Diagnostics refused;
    collect(refused, [&] {
      Context quiet = context;
      const Design larger =
          each == taken ? chosen.design : add_all(installed, additions, options, quiet).design;
      choice = outcome_of(installed, larger, diff_designs(installed, larger));
    });
    if (!refused.all().empty()) choice.obstacle = refused.all().front().message;
    choice.name = name_of(each);
    choice.chosen = each == taken;
    choices.push_back(std::move(choice));
  }
  return choices;
}

[[noreturn]] void refuse_unchosen(const std::vector<GrowthChoice>& choices,
                                  const Context& context) {
  std::vector<std::string> ways;
  for (const GrowthChoice& choice : choices) {
    if (choice.obstacle.empty())
      ways.push_back(fmt::format("{} ({} added, {} disturbed, {})", choice.name,
                                 count_text(choice.switches, "switch", "switches"),
                                 count_text(choice.disturbed_cables, "cable"),
                                 ratio_text(choice.oversubscription)));
  }
  refuse(Code::no_headroom, "the compute fabric has no room for that many nodes",
         fmt::format("Choose {} {}.", context.field("when-full"), list_text(ways, "or")));
}

}  // namespace

Addition parse_addition(const std::string& what, const std::string& size,
                        const std::string& field) {
  const std::size_t unit = size.find("rack");
  const double count =
      parse_quantity(trim(size.substr(0, unit)), {Unit::count, 1, 100'000}, field, {});
  return {what, static_cast<Count>(count), unit != std::string::npos};
}

ChangeResult extend_operation(const ExtendRequest& request, Context& context) {
  Design installed = check_pack(request.pack.path, context);
  if (exit_status(installed.diagnostics) == 0) {
    pass_on_warnings(installed.diagnostics, context);
  } else if (installed.imported.sources.empty()) {
    throw Refusal(installed.diagnostics);
  } else {
    // What was found to run is not ours to mend.
    installed = open_pack(request.pack.path, context);
  }
  GrowthKeys keys = sort_growth_keys(installed, request.pack.overrides);
  std::vector<Addition> additions = std::move(keys.to_sizes);
  additions.insert(additions.end(), request.additions.begin(), request.additions.end());
  require_small_additions(installed, additions, context.gpu_limit);
  if (additions.empty() && (!keys.of_newcomers.empty() || !request.hall.empty()))
    refuse(Code::usage, "the hall and its keys are for what is added, and nothing is",
           fmt::format("Give {}.", context.field("add")));
  const ExtensionOptions options{request.when_full.value_or(WhenFull::separate), request.hall,
                                 std::move(keys.of_newcomers)};

  std::optional<Design> larger;
  if (!installed.rationale.spec.empty() && options.keys.empty() && options.hall.empty() &&
      request.catalogs.empty()) {
    if (const std::optional<DesignSource> sizes = as_planned_sizes(installed, request, context))
      larger = grow_as_planned(installed, *sizes, context);
  }
  const Diagnostics before_growing = context.warnings;
  bool was_full = false;
  if (!larger) {
    add_catalog_files(installed, request.catalogs, context);
    Extension extension = add_all(installed, additions, options, context);
    was_full = extension.was_full;
    larger = std::move(extension.design);
  }
  ChangeResult result{diff_designs(installed, *larger), std::move(*larger)};
  if (was_full) result.choices = weigh_choices(installed, additions, options, result, context);
  if (was_full && !request.when_full && request.additions.empty()) {
    context.warnings = before_growing;
    refuse_unchosen(result.choices, context);
  }
  return result;
}

Json ChangeResult::json() const {
  Json document = DiffResult{difference}.json();
  document["choices"] = growth_choices_json(choices);
  return document;
}

std::string ChangeResult::text(const TextOptions& options) const {
  return DiffResult{difference}.text(options) +
         (choices.empty() ? "" : "\n" + growth_choices_text(choices, options.style));
}

}  // namespace railwright
