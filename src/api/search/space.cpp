// Lists the values worth trying for each open key.

#include "api/search/space.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "design/sizing/compute.hpp"
#include "support/files/yaml.hpp"

namespace railwright {
namespace {

/// A switch with a count of planes, and the speed that each adapter then runs at.
struct Pairing {
  std::string leaf;
  std::string planes;
  int gbps = 0;
};

/// The catalog's switches that are still sold and suit the hall's power, the usual one first.
std::vector<ModelId> possible_switches(const Catalog& catalog, const Spec& spec) {
  std::vector<ModelId> switches{spec.fabric(Fabric::compute).leaf};
  for (const ModelId id : catalog.models.ids()) {
    const Entry& entry = catalog.entry_of(id);
    if (!spec.given.contains("compute.switch") && id != switches.front() &&
        entry.section == Section::switches && entry.withdrawn.empty() && !entry.is_what_if() &&
        (catalog.models[id].current == Current::ac || spec.site.power == Current::dc))
      switches.push_back(id);
  }
  return switches;
}

ModelId usual_shuffle(const Catalog& catalog, const Spec& spec) {
  if (const ModelId named = spec.compute.front().shuffle) return named;
  const auto found = std::ranges::find_if(catalog.models, &DeviceModel::shuffle);
  return found != catalog.models.end() ? catalog.row_of<DeviceModel>(found->entry) : ModelId();
}

std::vector<Pairing> pairings_of(const Catalog& catalog, const Spec& usual,
                                 const std::vector<int>& planes) {
  std::vector<Protocol> protocols{Protocol::infiniband, Protocol::ethernet};
  if (usual.given.contains("compute.technology"))
    protocols = {usual.fabric(Fabric::compute).protocol};
  std::vector<Pairing> pairings;
  Spec spec = usual;
  FabricSpec& compute = spec.compute.front();
  for (const ModelId id : possible_switches(catalog, usual)) {
    for (const int count : planes) {
      Pairing& pairing = pairings.emplace_back(Pairing{catalog.id_of(id), std::to_string(count)});
      for (const Protocol protocol : protocols) {
        if (count > 1 && spec.resolved.at("compute.shuffles").text == "true")
          compute.shuffle = usual_shuffle(catalog, usual);
        std::tie(compute.leaf, compute.protocol, compute.planes) = std::tuple(id, protocol, count);
        Diagnostics cannot_link;
        collect(cannot_link, [&] {
          int gbps = 0;
          for (const GroupSpec& group : spec.groups) {
            if (!group.own_fabric) gbps += count * compute_side(catalog, spec, group).mode.gbps;
          }
          pairing.gbps = std::max(pairing.gbps, gbps);
        });
      }
    }
  }
  return pairings;
}

std::vector<int> possible_planes(const Catalog& catalog, const Spec& spec) {
  std::vector<int> planes{spec.compute.front().planes};
  if (spec.given.contains("compute.planes")) return planes;
  const GroupSpec& group = *std::ranges::find(spec.groups, false, &GroupSpec::own_fabric);
  const Cage& cage = catalog.models[group.platform].cages[group.rails.front().cage];
  for (const Mode& mode : catalog.type_of(cage).modes) {
    if (mode.ports % cage.adapters == 0 &&
        std::ranges::count(planes, mode.ports / cage.adapters) == 0)
      planes.push_back(mode.ports / cage.adapters);
  }
  return planes;
}

}  // namespace

Axis parse_axis(const std::string& text) {
  const std::size_t equals = text.find('=');
  Axis axis{std::string(trim(text.substr(0, equals)))};
  const YamlValue list =
      parse_yaml("[" + (equals == std::string::npos ? "" : text.substr(equals + 1)) + "]",
                 "--vary " + axis.key);
  for (const YamlValue& item : list.items) {
    if (item.text.size() == 3 && item.text[0] == '0' && item.text[1] != '.' && !axis.values.empty())
      refuse(Code::bad_value,
             Message("{given} could be one number or two, since commas part the values",
                     as_quoted(axis.values.back() + "," + item.text)),
             "Write large numbers without commas, as gpus=1024,2048.");
    axis.values.push_back(item.is(YamlValue::Kind::null) ? "null" : item.inline_text());
  }
  if (axis.values.empty())
    refuse(Code::usage, Message("--vary: {given} gives no values", as_quoted(text)),
           "Write it as compute.planes=2,4.");
  return axis;
}

std::vector<Variant> variants_of(const Settings& settings, const std::vector<Axis>& axes) {
  constexpr Count max_variants = 20'000;
  Count count = 1;
  for (const Axis& axis : axes) count = std::min(count * std::ssize(axis.values), max_variants + 1);
  if (count > max_variants) {
    refuse(Code::limit_exceeded,
           Message("the values make more than {limit} designs", as_number(max_variants)),
           "Vary fewer keys, or set some in the spec.");
  }
  std::vector<Variant> variants{{"", settings}};
  for (const Axis& axis : axes) {
    std::vector<Variant> longer;
    for (const Variant& variant : variants) {
      for (const std::string& value : axis.values) {
        Variant& added = longer.emplace_back(variant);
        added.name += fmt::format("{}{}={}", added.name.empty() ? "" : " ", axis.title(), value);
        override_setting(added.settings, axis.key, value);
      }
    }
    variants = std::move(longer);
  }
  return variants;
}

bool Space::slows_the_adapters(const Settings& candidate) const {
  const auto leaf = candidate.find("compute.switch");
  const auto planes = candidate.find("compute.planes");
  return leaf != candidate.end() && planes != candidate.end() &&
         slow_pairs.contains({leaf->second.text, planes->second.text});
}

Space open_space(const SpecFiles& catalog, const SearchRequest& request) {
  Catalog fitted = catalog;
  Diagnostics notes;
  const Spec spec = resolve_spec(request.settings, fitted, catalog.floor.get(), {}, notes);
  notes.stop_on_errors();
  // The open keys are those of the shared compute fabric.
  if (spec.compute.empty() || !spec.compute.front().group.empty()) return {.axes = request.axes};
  const auto is_varied = [&](const std::string& key) {
    return std::ranges::count(request.axes, key, &Axis::key) > 0;
  };

  Space space;
  const std::vector<Pairing> pairings = pairings_of(fitted, spec, possible_planes(fitted, spec));
  const int best_gbps = std::ranges::max(pairings, {}, &Pairing::gbps).gbps;
  std::vector<std::string> switches;
  std::vector<std::string> planes;
  for (const Pairing& pairing : pairings) {
    if (pairing.gbps < best_gbps) {
      if (!is_varied("compute.switch") && !is_varied("compute.planes"))
        space.slow_pairs.emplace(pairing.leaf, pairing.planes);
      continue;
    }
    if (std::ranges::count(switches, pairing.leaf) == 0) switches.push_back(pairing.leaf);
    if (std::ranges::count(planes, pairing.planes) == 0) planes.push_back(pairing.planes);
  }

  const auto open = [&](const std::string& key, std::vector<std::string> values,
                        const std::string& pin = "") {
    if (!request.settings.contains(key) && !request.settings.contains(pin) && !is_varied(key) &&
        !is_varied(pin))
      space.axes.push_back({key, std::move(values)});
  };
  open("compute.switch", switches);
  open("compute.planes", planes);
  open("compute.layout", names_of<Layout>());
  open("compute.oversubscription", {"1", "2", "4"}, "compute.leaf_up");
  open("compute.tiers", {"null", "2", "3"});
  const std::vector media{MediaPolicy::any, MediaPolicy::optical, MediaPolicy::single_mode};
  std::vector<std::string> media_names;
  std::ranges::transform(media, std::back_inserter(media_names),
                         [](MediaPolicy policy) { return name_of(policy); });
  open("compute.media", media_names, "cabling.media");
  if (!space.axes.empty() && space.axes.back().key == "compute.media") space.media = media;
  space.axes.insert(space.axes.end(), request.axes.begin(), request.axes.end());
  return space;
}

}  // namespace railwright
