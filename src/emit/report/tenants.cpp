// The part of the report that says what keeps tenants apart.

#include <fmt/format.h>

#include "emit/report/parts.hpp"
#include "emit/report/sections.hpp"
#include "evaluate/operations/address_plan.hpp"
#include "model/names.hpp"
#include "support/hostlist.hpp"

namespace railwright {
namespace {

std::string listed_hosts(const Design& design, const std::vector<DeviceId>& hosts) {
  std::vector<std::string> names;
  names.reserve(hosts.size());
  for (const DeviceId id : hosts) names.push_back(design.devices[id].name);
  return replace_all(hostlist_of(names), ",", ", ");
}

Markup tenant_table(const Design& design, const AddressPlan& plan) {
  const bool infiniband =
      std::ranges::count(design.networks, Protocol::infiniband, &Network::protocol) > 0;
  std::vector<std::string> headings{"Tenant", "~Hosts",       "VRF",
                                    "VNI",    "In-band VLAN", "In-band prefix"};
  if (infiniband) headings.emplace_back("Partition key");
  DataTable table(headings, "Tenants");
  const auto add = [&](const std::string& name, const std::vector<DeviceId>& hosts,
                       std::string_view vrf, int id, const BridgedSegment& segment,
                       std::string pkey) {
    std::vector<Cell> cells{name,
                            listed_hosts(design, hosts),
                            vrf,
                            std::to_string(plan.vrf_ids(id).vni),
                            std::to_string(segment.ids.vlan),
                            prefix_text(segment.prefix)};
    if (infiniband) cells.emplace_back(std::move(pkey));
    table.add(std::move(cells));
  };
  for (std::size_t place = 0; place < plan.tenancy.tenants.size(); ++place) {
    const Tenant& tenant = plan.tenancy.tenants[place];
    add(tenant.name, tenant.hosts, tenant.vrf(), tenant.id, plan.tenant_segments[place],
        fmt::format("{:#06x}", tenant.pkey()));
  }
  add("Shared by all", plan.tenancy.shared, shared_vrf, shared_tenant_id, plan.inband, "Every one");
  return table.html();
}

/// The formats that set it up, and the switches that none is for.
std::string means_text(const Design& design, Fabric fabric) {
  std::set<std::string> formats;
  std::set<std::string> others;
  for (const Device& device : design.devices) {
    if (!is_switch(device.role)) continue;
    const Network& network = design.networks[device.network];
    if (!network.carries(fabric) || network.protocol != Protocol::ethernet) continue;
    if (const SwitchImage* image = design.catalog.image_for(device.model, device.system)) {
      formats.insert(name_of(image->format));
    } else {
      others.insert(design.catalog.id_of(device.model));
    }
  }
  std::string text = formats.empty() ? ""
                                     : fmt::format(" The export {} sets it up.",
                                                   list_text({formats.begin(), formats.end()}));
  if (!others.empty())
    text += fmt::format(" No export configures {}: until you do, nothing keeps them apart there.",
                        list_text({others.begin(), others.end()}));
  return text;
}

Markup separation_table(const Design& design) {
  DataTable table({"Network", "~What keeps them apart"}, "What keeps tenants apart");
  for (const Fabric fabric : design.fabrics()) {
    std::vector<std::string> ways;
    if (fabric == Fabric::oob) {
      ways.emplace_back(
          "Nothing: every management port is on one segment. A filter keeps the tenants' data "
          "ports from it. Give no tenant a BMC, or a port of its system that is cabled there.");
    } else if (design.speaks(fabric, Protocol::ethernet)) {
      ways.push_back(fmt::format("{}, carried over EVPN. It takes only the shared hosts' routes.{}",
                                 design.carrier_of(fabric) == design.carrier_of(Fabric::inband)
                                     ? "A VLAN and a VRF for each tenant"
                                     : "A VRF for each tenant",
                                 means_text(design, fabric)));
    }
    if (design.speaks(fabric, Protocol::infiniband)) {
      ways.emplace_back(
          "A partition for each tenant, with the shared hosts in all of them. The export opensm "
          "sets it up once it has the real GUIDs. Set M_Keys too, so that no host can act as a "
          "manager.");
    }
    table.add({capitalised(title_of(fabric)), join(ways, " ")});
  }
  return table.html();
}

}  // namespace

Markup tenants_part(const Design& design) {
  if (design.requirements.operations.tenants.empty()) return {};
  Markup body = tag("h3", "Tenants");
  Diagnostics faults;
  collect(faults, [&] {
    body += tenant_table(design, plan_addresses(design)) + separation_table(design) +
            bullets({"The shared hosts and the customer's router reach every tenant, so a tenant "
                     "that can log in to one of them reaches the others from there.",
                     "Tenants share the links: none is promised any bandwidth."});
  });
  for (const Diagnostic& fault : faults.all())
    body += remark("Nothing keeps them apart until this is put right. " + sentence(fault.message) +
                   " " + fault.fix);
  return body;
}

}  // namespace railwright
