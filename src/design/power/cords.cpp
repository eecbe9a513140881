// Chooses an outlet for each supply.

#include "design/power/cords.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <stdexcept>

#include "design/sizing/racks.hpp"
#include "model/catalog/ratings.hpp"
#include "model/figures/rack_supply.hpp"

namespace railwright {
namespace {

/// The outlets that one feed offers a rack's devices, in their order. Every feed offers the same.
std::vector<OutletChoice> plan_feed(const Design& design, const SiteSpec& site,
                                    const std::vector<ModelId>& pdus,
                                    const std::vector<ModelId>& loads, int feeds) {
  RackLoad load;
  for (const ModelId model : loads) load = load + load_of(design.catalog, site, model, feeds);
  std::optional<std::vector<OutletChoice>> choices =
      assign_outlets(design.catalog, site, pdus, load.cords);
  if (!choices) throw std::logic_error("a rack has fewer outlets than sizing counted on");
  return std::move(*choices);
}

/// Like racks would all load the same phase least. So each rack starts one phase further on, where
/// every phase of the PDU has the same outlets.
std::uint16_t turned(const PduFacts& pdu, int outlet, RackId rack) {
  const bool alike = pdu.outlets[0] % pdu.phases == 0 && pdu.outlets[1] % pdu.phases == 0;
  const int turn = alike ? static_cast<int>(rack.index()) % pdu.phases : 0;
  return static_cast<std::uint16_t>(outlet - pdu.phase_of(outlet) + pdu.phase_of(outlet + turn));
}

void warn_of_other_feeds(const Design& design, const SiteSpec& site, const std::set<ModelId>& pdus,
                         Diagnostics& diagnostics) {
  // Where there are power shelves, the stated current is that of their circuits.
  const bool has_shelves = std::ranges::any_of(design.devices, [&](const Device& device) {
    return device.role == Role::pdu &&
           design.catalog.models[device.model].pdu.output == Current::dc;
  });
  for (const ModelId id : pdus) {
    const PduFacts& pdu = design.catalog.models[id].pdu;
    const int volts = pdu.volts.value_or(site.feed_volts);
    const bool has_its_volts = is_made_for(pdu, site.feed_volts, site.feed_phases, std::nullopt);
    if (has_its_volts &&
        (has_shelves || is_made_for(pdu, site.feed_volts, site.feed_phases, site.feed_amps)))
      continue;
    diagnostics.add(
        {Code::feed_mismatch,
         has_its_volts
             ? Message(
                   "{model} is made for circuits of {rated_amps} A, and the feeds have {amps} A",
                   design.catalog.id_of(id), pdu.amps.value_or(0), site.feed_amps)
             : Message("{model} is made for {rated_volts} V on {rated_phases}, and the feeds have "
                       "{volts} V on {phases}",
                       design.catalog.id_of(id), volts, as_count(pdu.made_for_phases, "phase"),
                       site.feed_volts, site.feed_phases),
         "Set site.pdu to one for these feeds, from a catalog file of your own if need be.",
         has_its_volts ? "site.feed_amps" : "site.feed_volts"});
  }
}

}  // namespace

void add_cords(Design& design, const Spec& spec, Diagnostics& diagnostics) {
  const PerRow<Rack, RackSupply> racks = supplies_by_rack(design);
  std::map<std::tuple<std::vector<ModelId>, std::vector<ModelId>, int, int>,
           std::vector<OutletChoice>>
      plans;
  std::map<int, std::set<ModelId>> used;
  const auto models_of = [&](const std::vector<DeviceId>& ids) {
    std::vector<ModelId> models;
    models.reserve(ids.size());
    for (const DeviceId id : ids) models.push_back(design.devices[id].model);
    return models;
  };
  for (const RackId id : design.racks.ids()) {
    const RackSupply& rack = racks[id];
    if (rack.feeds.empty() || design.model_of(rack.feeds[0][0]).pdu.output == Current::dc) continue;
    const auto feeds = static_cast<int>(rack.feeds.size());
    const int hall = design.racks[id].tile.hall;
    const auto [plan, fresh] =
        plans.try_emplace({models_of(rack.feeds[0]), models_of(rack.loads), feeds, hall});
    if (fresh) {
      plan->second = plan_feed(design, spec.hall(hall), std::get<0>(plan->first),
                               std::get<1>(plan->first), feeds);
      used[hall].insert(std::get<0>(plan->first).begin(), std::get<0>(plan->first).end());
    }
    int first_choice = 0;
    int next_feed = 0;
    for (const DeviceId device : rack.loads) {
      const int supplies = std::max(design.model_of(device).supplies.count, 1);
      for (int supply = 0; supply < supplies; ++supply) {
        const OutletChoice& choice = plan->second[first_choice + (supply / feeds)];
        const DeviceId pdu = rack.feeds[next_feed++ % feeds][choice.pdu];
        design.cords.push_back({device, pdu, static_cast<std::uint8_t>(supply),
                                turned(design.model_of(pdu).pdu, choice.outlet, id)});
      }
      first_choice += static_cast<int>(ceil_div(supplies, feeds));
    }
  }
  for (const auto& [hall, pdus] : used)
    warn_of_other_feeds(design, spec.hall(hall), pdus, diagnostics);
}

}  // namespace railwright
