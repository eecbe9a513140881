// Says what a phase buys early, for the nodes of later ones.

#include <fmt/format.h>

#include "design/growth/growth.hpp"

namespace railwright {

void explain_early_purchases(Design& design, const Spec& spec, Diagnostics& diagnostics) {
  if (!spec.grows()) return;
  Spec alone = spec.at_present_size();
  for (FabricSpec& fabric : alone.compute) fabric.spines = fabric.tiers = std::nullopt;
  Diagnostics unused;
  std::array<Count, 3> needed{};
  collect(unused, [&] {
    const Guests guests =
        guests_of(design.catalog, alone, size_storage(design.catalog, alone, unused).arrays);
    for (const ComputeShape& shape : size_compute(design.catalog, alone, guests, unused)) {
      needed[0] += shape.all_leaves();
      needed[1] += shape.tree.spines() * shape.networks;
      needed[2] += shape.tree.cores() * shape.networks;
    }
  });
  std::array<Count, 3> installed{};
  for (const Device& device : design.devices) {
    if (is_switch(device.role) && device.fabric == Fabric::compute)
      ++installed.at(static_cast<std::size_t>(device.tier - 1));
  }
  constexpr std::array nouns{std::pair("compute leaf", "compute leaves"),
                             std::pair("spine", "spines"), std::pair("core", "cores")};
  constexpr std::array reasons{"units keep their final shape, and UFM its final ports",
                               "each leaf is striped over all its final spines from the start",
                               "the spines' uplinks go to their final cores from the start"};
  std::vector<std::string>& early = design.rationale.bought_early;
  for (std::size_t tier = 0; tier < installed.size() && !unused.has(Severity::error); ++tier) {
    if (installed.at(tier) <= needed.at(tier)) continue;
    early.push_back(
        fmt::format("{} where this size alone needs {}, since {}",
                    count_text(installed.at(tier), nouns.at(tier).first, nouns.at(tier).second),
                    number_text(needed.at(tier)), reasons.at(tier)));
  }
  early.emplace_back("the other fabrics' spines for their final leaves");
  diagnostics.add({Code::bought_early,
                   Message("for growth to {nodes}, this phase buys {}",
                           as_count(spec.total(&GroupSpec::planned), "node"), join(early, "; ")),
                   "Without grow_to less is bought now, and cables move when the cluster grows.",
                   spec.size_key()});
}

}  // namespace railwright
