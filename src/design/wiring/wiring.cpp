// Links the networks in the order of their rows in links.csv.

#include "design/wiring/wiring.hpp"

#include "design/wiring/out_of_band.hpp"
#include "design/wiring/striping.hpp"
#include "support/parallel.hpp"

namespace railwright {

namespace {

void link_hosts(Design& design, const std::vector<PlannedPort>& ports,
                std::span<PlannedSwitch> leaves, const NetworkPlan& network) {
  for (const PlannedPort& port : ports) link_host(design, port, leaves, link_on(network));
}

void link_pooled(Design& design, NetworkPlan& network) {
  GuestLeaves& border = network.border;
  link_hosts(design, border.ports, border.leaves, network);
  link_hosts(design, network.ports, network.leaves, network);
  link_tiers(design, network);
  link_guests(design, network, border.leaves, border.spine_side, network.fabric->fabric);
  link_hosts(design, network.manager_ports, network.leaves, network);
}

void link_networks(Design& design, Equipment& equipment, Placement& placement,
                   const Control& control) {
  const Spec& spec = placement.draft.spec;
  for (NetworkPlan& network : equipment.compute) {
    const Link like = link_on(network);
    each_node_port(placement.draft, network,
                   [&](const PlannedPort& port) { link_host(design, port, network.leaves, like); });
  }
  for (NetworkPlan& network : equipment.compute) {
    control.poll();
    link_hosts(design, network.ports, network.leaves, network);
    link_tiers(design, network);
  }
  for (NetworkPlan& network : equipment.compute)
    link_hosts(design, network.manager_ports, network.leaves, network);

  Management& management = placement.management;
  link_pooled(design, equipment.storage);
  link_pooled(design, management.inband);
  link_tiers(design, management.oob);
  const Fabric carrier = spec.fabric(Fabric::oob).carrier;
  link_out_of_band(design, spec, management, placement.racking,
                   carrier == Fabric::compute  ? equipment.compute.front()
                   : carrier == Fabric::inband ? management.inband
                                               : management.oob);
}

}  // namespace

void add_links(Design& design, Equipment& equipment, Placement& placement, const Control& control) {
  Count compute = 0;
  for (const NetworkPlan& network : equipment.compute) {
    for (const LeafBlock& block : network.shape->blocks) compute += block.nodes * block.rails;
    compute += (std::ssize(network.leaves) * network.request.main.up) +
               (network.tree.spines() * network.tree.spine_up);
  }
  // The other networks have about 8 to 24 links for each node.
  const Count nodes = placement.draft.spec.total(&GroupSpec::nodes);
  design.links.reserve(static_cast<std::size_t>(compute + (24 * nodes)));
  const auto sure = static_cast<std::size_t>(compute + (8 * nodes));
  side_by_side(
      sure / 20, [&] { link_networks(design, equipment, placement, control); },
      [sure, ready = design.links.readier()] { ready(0, sure); });
}

}  // namespace railwright
