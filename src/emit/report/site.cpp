// The report's sections on the floor, the racks and the power.

#include "emit/results/site.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "emit/report/parts.hpp"
#include "emit/report/sections.hpp"
#include "model/figures/pdu_loads.hpp"
#include "model/figures/site.hpp"

namespace railwright {
namespace {

constexpr std::size_t max_elevations = 24;

/// "2", or "2 or 3" where the halls differ.
std::string of_halls(const Design& design, int Hall::* field) {
  std::set<int> values;
  for (const Hall& hall : design.halls) values.insert(hall.*field);
  std::vector<std::string> words;
  words.reserve(values.size());
  for (const int value : values) words.push_back(std::to_string(value));
  return list_text(words, "or");
}

Markup load_table(const Summary& summary) {
  DataTable table({"~Load", ">Typical", ">Maximum", ">Share"}, "Load by kind");
  for (const auto& [name, power] :
       {std::pair("Compute: nodes and rack systems", summary.compute),
        std::pair("Network: switches, their modules and managers", summary.network),
        std::pair("Servers, storage, CDUs and other", summary.other)}) {
    const double share = quotient(power.max, std::max<Milliwatts>(summary.total.max, 1));
    table.add({name, kilowatt_text(power.typical), kilowatt_text(power.max),
               meter(share, decimal(100 * share, 1) + "%")});
  }
  table.add({"All", kilowatt_text(summary.total.typical), kilowatt_text(summary.total.max), ""},
            "total");
  return table.html();
}

Markup rack_load_table(const Design& design) {
  const PerRow<Rack, RackRole> roles = rack_roles(design);
  DataTable table({"~Racks", ">Count", "Heaviest load in", ">Load of its limit"}, "Load by rack");
  for (const bool compute : {true, false}) {
    const Rack* heaviest = nullptr;
    Count count = 0;
    for (const RackId id : design.racks.ids()) {
      if ((roles[id] == RackRole::compute) != compute) continue;
      ++count;
      if (heaviest == nullptr || design.racks[id].load > heaviest->load)
        heaviest = &design.racks[id];
    }
    if (heaviest == nullptr) continue;
    table.add({compute ? "Compute racks" : "Network and service racks", number_text(count),
               thing_link(heaviest->name),
               meter(quotient(heaviest->load, std::max<Milliwatts>(heaviest->limit, 1)),
                     kilowatt_text(heaviest->load) + " of " + kilowatt_text(heaviest->limit))});
  }
  return table.html();
}

Markup pdu_table(const Design& design) {
  // By model: the worst load with every feed up, and with one lost.
  std::map<ModelId, std::array<Milliwatts, 2>> worst;
  std::map<ModelId, Milliwatts> least_capacity;
  each_pdu_load(design, [&](const PduLoad& load) {
    const Device& pdu = design.devices[load.pdu];
    const Milliwatts capacity = design.hall_of(pdu.rack).capacity_of(design.model_of(load.pdu).pdu);
    Milliwatts& least = least_capacity.try_emplace(pdu.model, capacity).first->second;
    least = std::min(least, capacity);
    Milliwatts& most = worst[design.devices[load.pdu].model].at(load.lost_feed == no_index ? 0 : 1);
    most = std::max(most, load.phases[0] + load.phases[1] + load.phases[2]);
  });
  DataTable table({"~The most loaded PDU", ">Every feed up", ">One feed lost"}, "Load by PDU");
  for (const auto& [model, loads] : worst) {
    const Milliwatts limit = least_capacity.at(model);
    const auto bar = [&](Milliwatts load) {
      return load == 0 ? Markup("–")
                       : meter(quotient(load, limit),
                               kilowatt_text(load) + " of " + kilowatt_text(limit));
    };
    table.add({design.catalog.entry_of(model).name, bar(loads[0]), bar(loads[1])});
  }
  return worst.empty() ? Markup() : table.html();
}

}  // namespace

std::pair<std::vector<Drawing>, std::string> common_elevations(const Design& design) {
  std::vector<Drawing> drawings;
  Count left_out = 0;
  for (const RackKind& kind : rack_kinds(design)) {
    if (drawings.size() < max_elevations) {
      drawings.push_back(draw_elevation(design, kind));
    } else {
      left_out += std::ssize(kind.racks);
    }
  }
  std::string caption =
      "Racks that hold the same models at the same heights are drawn once, from the front (the "
      "cold aisle) and from the rear. A switch is shaded on the side that has its ports. Any "
      "strips at the rear "
      "are upright PDUs.";
  if (left_out > 0) {
    caption += fmt::format(
        " These are the {} most common kinds. For the other {}, see the table of devices.",
        max_elevations, count_text(left_out, "rack"));
  }
  return {std::move(drawings), std::move(caption)};
}

Markup floor_section(const ReportData& data, const Control& /*control*/) {
  Markup section = figure(draw_floor(data.design));
  for (const DataTable& table : hall_tables(data.design)) section += table.html();
  return section;
}

Markup racks_section(const ReportData& data, const Control& /*control*/) {
  if (data.design.racks.empty()) return remark("No rack is known.");
  const auto [drawings, caption] = common_elevations(data.design);
  Markup figures;
  for (const Drawing& drawing : drawings) figures += figure(drawing, true);
  return remark(caption) + classed("div", "elevations", figures);
}

Markup power_section(const ReportData& data, const Control& /*control*/) {
  const Design& design = data.design;
  const Summary& summary = data.summary;
  const Hall& site = design.halls.front();
  Markup tiles =
      tile("Maximum load", kilowatt_text(summary.total.max),
           kilowatt_text(summary.total.typical) + " typical") +
      (std::ranges::count(design.devices, Role::pdu, &Device::role) == 0
           ? tile("Feeds to a compute rack", "Unknown", "")
           : tile("Feeds to a compute rack", of_halls(design, &Hall::feeds),
                  fmt::format("{} V, {}; a circuit for each PDU",
                              of_halls(design, &Hall::feed_volts),
                              count_text(site.feed_phases, "phase")))) +
      tile("Heat to air", kilowatt_text(summary.heat.to_air), figure_text(summary.heat.cfm, "CFM"));
  if (summary.cdus > 0) {
    const std::optional<double> flow = summary.heat.coolant_l_min;
    tiles +=
        tile("Heat to liquid", kilowatt_text(summary.heat.to_liquid),
             count_text(summary.cdus, "CDU") + (flow ? ", " + figure_text(*flow, "L/min") : ""));
  }
  tiles += tile("Weight", figure_text(to_kilograms(summary.weight) / 1000, "t"),
                count_text(summary.racks, "rack"));
  Markup caveats =
      "Without a typical rating, a GPU node counts at the share of its maximum in "
      "site.typical_load, and any other device at all of it. ";
  if (summary.heat_exceeds_load())
    caveats +=
        "The heat is over the load because the makers' heat ratings exceed their power ratings. ";
  for (const Diagnostic& diagnostic : design.diagnostics) {
    if (diagnostic.code == Code::unknown_rating) caveats += sentence(diagnostic.message);
  }
  if (design.racks.empty())
    return (summary.total.max > 0 ? load_table(summary) : Markup()) +
           remark(caveats + " Feeds, heat and weight are unknown, as the racks are.");
  return classed("div", "tiles", tiles) + load_table(summary) + remark(caveats) +
         rack_load_table(design) + pdu_table(design);
}

}  // namespace railwright
