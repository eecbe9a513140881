// NetBox's bulk import, as netbox/dcim/forms/bulk_import.py of release 4.6 defines it. Each logical
// port is an interface and each link a cable, which needs no support for breakouts.

#include <algorithm>
#include <map>
#include <memory>
#include <set>

#include "emit/formats/text_file.hpp"
#include "emit/formats/writers.hpp"
#include "evaluate/operations/selection.hpp"
#include "model/loss.hpp"
#include "model/names.hpp"

namespace railwright {
namespace {

constexpr std::string_view status_planned = "planned";

struct NetboxType {
  std::string manufacturer;
  std::string slug;
  PartId part;
};

/// What several of the files refer to.
struct NetboxIndex {
  std::string site;
  std::map<std::string, std::string> manufacturers;  ///< Names by slug.
  std::map<ModelId, NetboxType> types;
  std::set<std::pair<Role, Fabric>> roles;
};

/// Free text, cut between characters to NetBox's 200.
std::string_view netbox_description(std::string_view text) {
  return start_of(text, 200);
}

std::string role_name(Role role, Fabric fabric) {
  return is_switch(role)      ? name_of(fabric) + "-" + name_of(role)
         : role == Role::node ? "gpu-node"
                              : name_of(role);
}

std::string_view interface_type(const Design& design, const Link& link, const LinkEnd& end) {
  static const std::map<int, std::string_view> infiniband{{100, "infiniband-edr"},
                                                          {200, "infiniband-hdr"},
                                                          {400, "infiniband-ndr"},
                                                          {800, "infiniband-xdr"}};
  // An Ethernet type names the cage. The interface's speed says what the port runs at.
  static const std::map<std::string, std::string_view> cages{
      {"sfp28", "25gbase-x-sfp28"},     {"qsfp28", "100gbase-x-qsfp28"},
      {"qsfp56", "200gbase-x-qsfp56"},  {"qsfp112", "400gbase-x-qsfp112"},
      {"qsfp-dd", "400gbase-x-qsfpdd"}, {"osfp", "800gbase-x-osfp"}};
  if (design.protocol_of(link) == Protocol::infiniband)
    return infiniband.contains(link.gbps) ? infiniband.at(link.gbps) : "other";
  const CageType& cage = design.catalog.type_of(design.cage_of(end));
  const std::string& form = cage.forms.front();
  if (form == "rj45") return link.gbps == 1 ? "1000base-t" : "10gbase-t";
  if (form == "osfp" && cage.modes.front().ports * cage.modes.front().gbps <= 400)
    return cage.top == "flat" ? "400gbase-x-osfp-rhs" : "400gbase-x-osfp";
  return cages.contains(form) ? cages.at(form) : "other";
}

NetboxIndex netbox_index(const Design& design) {
  NetboxIndex index{design.name.empty() ? cluster_slug(design) : design.name};
  require_length(index.site, {"NetBox", 100}, "site name", "name");
  for (const Rack& rack : design.racks) require_length(rack.name, {"NetBox", 100}, "rack name");
  std::set<std::string> slugs;
  for (const Device& device : design.devices) {
    require_length(device.name, {"NetBox", 64}, "device name");
    index.roles.emplace(device.role, is_switch(device.role) ? device.fabric : Fabric::none);
    if (index.types.contains(device.model)) continue;
    const Entry& entry = design.catalog.entry_of(device.model);
    const std::string vendor = slug_of(entry.vendor).empty() ? "Generic" : entry.vendor;
    require_length(vendor, {"NetBox", 100}, "manufacturer");
    require_length(entry.id, {"NetBox", 96}, "model");
    if (device.part)
      require_length(design.catalog.parts[device.part].number, {"NetBox", 50}, "part number");
    std::string slug = slug_of(entry.id);
    while (slug.empty() || !slugs.insert(slug).second) slug += 'x';
    index.types[device.model] = {index.manufacturers.emplace(slug_of(vendor), vendor).first->second,
                                 slug, device.part};
  }
  for (const Link& link : design.links) {
    for (const LinkEnd& end : {link.a, link.z})
      require_length(port_name(design, end), {"NetBox", 64}, "interface name");
    if (link.cable) require_length(cable_label(design, link.cable), {"NetBox", 100}, "cable label");
  }
  return index;
}

void netbox_roles(const Design& /*design*/, const NetboxIndex& index, RowWriter& out) {
  constexpr std::array<std::string_view, 5> colours{"4caf50", "2196f3", "ff9800", "9c27b0",
                                                    "607d8b"};
  for (const auto& [role, fabric] : index.roles) {
    const std::string name = role_name(role, fabric);
    out.text(name).text(name).text(colours.at(index_of(fabric))).end_row();
  }
}

void netbox_types(const Design& design, const NetboxIndex& index, RowWriter& out) {
  for (const auto& [id, type] : index.types) {
    const DeviceModel& model = design.catalog.models[id];
    const Entry& entry = design.catalog.entry_of(id);
    out.text(type.manufacturer).text(entry.id).text(type.slug).number(model.height_u);
    out.text(type.part ? design.catalog.parts[type.part].number : "");
    out.text(netbox_description(entry.name));
    (model.weight ? out.figure(decimal(to_kilograms(*model.weight), 2)).text("kg") : out.blank(2))
        .end_row();
  }
}

void netbox_racks(const Design& design, const NetboxIndex& index, RowWriter& out) {
  for (const Rack& rack : design.racks) {
    const bool stands = design.catalog.racks[rack.model].customers;
    out.text(index.site)
        .text(rack.name)
        .text(stands ? "active" : status_planned)
        .number(19)
        .number(rack.height_u);
    out.text(rack.tile.position == no_index
                 ? ""
                 : fmt::format("Hall {}, row {}, position {}", rack.tile.hall + 1,
                               rack.tile.row + 1, rack.tile.position + 1))
        .end_row();
  }
}

void netbox_devices(const Design& design, const NetboxIndex& index, RowWriter& out) {
  for (const Device& device : design.devices) {
    out.text(device.name).text(role_name(device.role, device.fabric));
    out.text(index.types.at(device.model).manufacturer).text(design.catalog.id_of(device.model));
    out.text(status_planned)
        .text(index.site)
        .text(device.rack ? design.racks[device.rack].name : "");
    (device.rack && device.u > 0
         ? out.number(device.u).text(device.face == Face::rear ? "rear" : "front")
         : out.blank(2))
        .end_row();
  }
}

void netbox_interfaces(const Design& design, const NetboxIndex& /*index*/, RowWriter& out) {
  constexpr Count kbps_in_gbps = 1'000'000;
  for (const Link& link : design.links) {
    for (const LinkEnd& end : {link.a, link.z}) {
      const Cage& cage = design.cage_of(end);
      out.text(design.devices[end.device].name).text(port_name(design, end));
      out.text(interface_type(design, link, end)).number(link.gbps * kbps_in_gbps);
      out.text("true").text(cage.use == Use::oob ? "true" : "false").text(cage.name);
      out.text(end.module ? netbox_description(design.catalog.parts[end.module].number) : "")
          .end_row();
    }
  }
}

void netbox_cables(const Design& design, const NetboxIndex& index, RowWriter& out) {
  constexpr std::array<std::string_view, 6> kinds{"cat6a", "dac-passive", "dac-active",
                                                  "aoc",   "mmf-om4",     "smf-os2"};
  for (const LinkId id : design.links.ids()) {
    const Link& link = design.links[id];
    for (const LinkEnd& end : {link.a, link.z}) {
      out.text(index.site).text(design.devices[end.device].name);
      out.text("dcim.interface").text(port_name(design, end));
    }
    if (!link.cable) {
      out.text(status_planned).blank(4).text("The cable is unknown").end_row();
      continue;
    }
    const Cable& cable = design.cables[link.cable];
    std::string about = design.catalog.parts[cable.part].number;
    for (const Segment& segment : design.segments_of(id)) {
      if (segment.cable != link.cable) about += ", then " + cable_label(design, segment.cable);
    }
    out.text(status_planned).text(kinds.at(index_of(design.type_of(cable).kind)));
    out.text(cable_label(design, link.cable));
    out.figure(decimal(to_metres(fibre_run(design, id).length_mm), 2)).text("m");
    out.text(netbox_description(about)).end_row();
  }
}

/// The import of interfaces finds a device by its name alone, in every site.
void warn_of_common_names(const Design& design, Diagnostics& diagnostics) {
  const std::string own = slug_of(design.name);
  const auto common = std::ranges::find_if(design.devices, [&](const Device& device) {
    return !design.catalog.models[device.model].customers && !is_passive(device.role) &&
           (own.empty() || slug_of(device.name).find(own) == std::string::npos);
  });
  if (common == design.devices.end()) return;
  diagnostics.add({Code::names_not_unique,
                   Message("NetBox refuses the interfaces if any site has another device with one "
                           "of these names, such as {device}",
                           as_quoted(common->name)),
                   "If it has another cluster, put this one's name into every device's with "
                   "names.node, names.switch and names.other, or with 'railwright rename'."});
}

}  // namespace

std::vector<OutputFile> netbox_files(const ExportRequest& request, Diagnostics& diagnostics) {
  const Design& design = request.design;
  warn_of_common_names(design, diagnostics);
  const auto shared = std::make_shared<const NetboxIndex>(netbox_index(design));
  std::vector<OutputFile> files;
  const auto add = [&](std::string_view name, std::vector<std::string_view> headings,
                       void (*rows)(const Design&, const NetboxIndex&, RowWriter&)) {
    files.push_back(
        csv_file(fmt::format("{}-{}.csv", files.size() + 1, name), std::move(headings),
                 [&design, shared, rows](RowWriter& out) { rows(design, *shared, out); }));
  };
  add("sites", {"name", "slug", "status"},
      [](const Design& of, const NetboxIndex& index, RowWriter& out) {
        out.text(index.site).text(cluster_slug(of)).text(status_planned).end_row();
      });
  add("manufacturers", {"name", "slug"},
      [](const Design& /*design*/, const NetboxIndex& index, RowWriter& out) {
        for (const auto& [slug, name] : index.manufacturers) out.text(name).text(slug).end_row();
      });
  add("device-roles", {"name", "slug", "color"}, netbox_roles);
  add("device-types",
      {"manufacturer", "model", "slug", "u_height", "part_number", "description", "weight",
       "weight_unit"},
      netbox_types);
  add("racks", {"site", "name", "status", "width", "u_height", "description"}, netbox_racks);
  add("devices",
      {"name", "role", "manufacturer", "device_type", "status", "site", "rack", "position", "face"},
      netbox_devices);
  add("interfaces",
      {"device", "name", "type", "speed", "enabled", "mgmt_only", "label", "description"},
      netbox_interfaces);
  add("cables",
      {"side_a_site", "side_a_device", "side_a_type", "side_a_name", "side_b_site", "side_b_device",
       "side_b_type", "side_b_name", "status", "type", "label", "length", "length_unit",
       "description"},
      netbox_cables);
  return files;
}

}  // namespace railwright
