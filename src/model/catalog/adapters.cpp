// Adds the cages of a platform's adapters.

#include "model/catalog/adapters.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace railwright {
namespace {

const Slots& slots_for(const DeviceModel& model, Fabric fabric) {
  return *std::ranges::find(model.platform.slots, fabric, &Slots::fabric);
}

void add_card_cages(Catalog& catalog, DeviceModel& model, const FittedCards& cards) {
  const Adapter& card = catalog.adapters[cards.adapter];
  const std::string prefix = cards.fabric == Fabric::compute   ? "NIC"
                             : cards.fabric == Fabric::storage ? "Storage"
                                                               : "Inband";
  const auto add_bank = [&](int cages, CageTypeId type, Use use) {
    model.banks.push_back({static_cast<int>(model.cages.size()), cages, type, use});
  };
  add_bank(cards.count * card.cages, card.type, use_on(cards.fabric));
  for (int index = 0; index < cards.count; ++index) {
    for (int port = 0; port < card.cages; ++port) {
      // Every card's first port is used before any card's second.
      const bool used = (port * cards.count) + index < cards.ports;
      model.cages.push_back(
          {.name = fmt::format("{}{}{}", prefix, index + 1,
                               card.cages > 1 ? fmt::format("P{}", port + 1) : ""),
           .type = card.type,
           .use = used ? use_on(cards.fabric) : Use::unused,
           .adapter = catalog.parts[card.part].number,
           .maker = card.entry});
    }
  }
  if (!card.has_bmc || !slots_for(model, cards.fabric).managed) return;
  const CageTypeId rj45 = catalog.management_cage();
  add_bank(cards.count, rj45, Use::oob);
  for (int index = 0; index < cards.count; ++index)
    model.cages.push_back({.name = fmt::format("{}{}-BMC", prefix, index + 1),
                           .type = rj45,
                           .use = Use::oob,
                           .maker = card.entry});
}

bool has_cards(const PlatformFacts& platform, const std::vector<FittedCards>& cards) {
  const auto key = [](const FittedCards& c) { return std::tuple(c.fabric, c.adapter, c.ports); };
  return platform.own_cages && std::ranges::equal(platform.cards, cards, {}, key, key);
}

}  // namespace

ModelId fitted_platform(Catalog& catalog, ModelId platform, std::vector<FittedCards> cards) {
  for (const ModelId id : catalog.models.ids()) {
    if (catalog.models[id].entry == catalog.models[platform].entry &&
        has_cards(catalog.models[id].platform, cards))
      return id;
  }
  if (const std::optional<int> own = catalog.models[platform].platform.own_cages) {
    DeviceModel bare = catalog.models[platform];
    bare.cages.resize(static_cast<std::size_t>(*own));
    std::erase_if(bare.banks, [&](const Bank& bank) { return bank.first >= *own; });
    platform = catalog.models.add(std::move(bare));
  }
  DeviceModel& model = catalog.models[platform];
  model.platform.own_cages = static_cast<int>(model.cages.size());
  for (FittedCards& own : cards) {
    own.count =
        std::max(std::min(slots_for(model, own.fabric).cards, own.ports),
                 static_cast<int>(ceil_div(own.ports, catalog.adapters[own.adapter].cages)));
    add_card_cages(catalog, model, own);
  }
  model.platform.cards = std::move(cards);
  return platform;
}

}  // namespace railwright
