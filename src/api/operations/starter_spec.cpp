// Writes a commented spec to start from.

#include <algorithm>

#include "api/operations/reference.hpp"
#include "design/spec/spec.hpp"
#include "support/files/format_version.hpp"
#include "support/files/yaml.hpp"

namespace railwright {

namespace {

constexpr std::string_view introduction =
    R"(# A Railwright spec. The platform and the size are all that it needs: every other key has a default,
# and 'railwright design SPEC --assumptions' lists those used. 'railwright catalog' lists the IDs.
)";

constexpr std::string_view starter_options = R"(
# name: Training cluster
# grow_to: {gpus: 2048}          # lay out for this size, and install only the present one
# reference: superpod            # or basepod, enterprise, none

# compute:
#   technology: infiniband       # or ethernet
#   layout: rail-optimized       # or rail-only, top-of-rack
#   oversubscription: 1          # a ceiling, at the leaves
#   manager: auto                # or ufm, host, embedded

# storage:
#   shares: none                 # or inband, compute: the network that carries it
#   level: better                # or good, best; or state read_gb_s, write_gb_s and capacity_tb

# site:
#   rack_kw: 45                  # the power limit of a rack
#   rack_u: 48
#   feeds: 3

# equipment:
#   - {name: cpu, model: cpu-node, count: 4}

# cabling:
#   media: optical               # or auto, multimode, single-mode
#   slack: 10%

# spares: 3%
)";

/// The spec and then the options. Those of a group that the spec has go into that group, so that
/// taking the '#' off a line never repeats a key.
std::string with_options(const YamlValue& document) {
  std::string spec = "\n" + to_yaml(document);
  std::string rest;
  const YamlValue* group = nullptr;
  for (const std::string& line : split(starter_options, '\n')) {
    const std::string key(trim(line.substr(0, line.find(':')).erase(0, 1)));
    if (!line.starts_with("#   ")) group = document.find(key);
    if (group == nullptr) {
      if (!line.empty() || !rest.ends_with("\n\n")) rest += line + "\n";
    } else if (line.starts_with("#   ") && group->is(YamlValue::Kind::map) &&
               group->find(key) == nullptr) {
      const std::string heading = "\n" + group->key + ":\n";
      spec.insert(spec.find(heading) + heading.size(), line + "\n");
    }
  }
  return spec.substr(1) + "\n" + std::string(trim(rest)) + "\n";
}

}  // namespace

std::string starter_spec(std::vector<KeyChange> keys, const Context& context) {
  if (std::ranges::count(keys, "groups", &KeyChange::key) == 0)
    keys.insert(keys.begin(), {{"platform", "dgx-h100"}, {"gpus", "1024"}});
  keys.insert(keys.begin(), {"format", std::to_string(current_format(FileKind::spec))});
  Settings settings = settings_of({.overrides = keys}, context);
  SpecFiles catalog = catalog_for(settings, context.read);
  Diagnostics diagnostics;
  const Spec checked = resolve_spec(settings, catalog, catalog.floor.get(), {}, diagnostics);
  for (auto& [path, value] : settings) value = checked.resolved.at(path);
  return std::string(introduction) + with_options(spec_document(settings));
}

}  // namespace railwright
