// Finds each switch's model, and the cage and split behind each of its ports.

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "ingest/captures/port_keys.hpp"
#include "ingest/import/import.hpp"
#include "ingest/import/unknown_hardware.hpp"
#include "model/names.hpp"
#include "support/scanner.hpp"
#include "support/tally.hpp"

namespace railwright {
namespace {

/// A port in use.
struct SeenPort {
  std::string name;
  int gbps = 0;  ///< 0 where no source says.
  bool managed = false;
};

std::vector<int> data_cages_of(const DeviceModel& model) {
  std::vector<int> cages;
  for (int cage = 0; cage < std::ssize(model.cages); ++cage) {
    if (model.cages[cage].use != Use::oob) cages.push_back(cage);
  }
  return cages;
}

/// Reads the names of ports as those of one model under one operating system.
class Faceplate {
 public:
  Faceplate(const Catalog& catalog, ModelId model, SystemId system)
      : catalog_(catalog), model_(catalog.models[model]), data_cages_(data_cages_of(model_)) {
    for (const int cage : data_cages_) {
      for (const Mode& mode : catalog.type_of(model_.cages[cage]).modes) {
        for (int port = 0; port < mode.ports; ++port)
          by_name_[port_key(port_name(catalog, model_.cages[cage], system, port, mode.ports))]
              .push_back({{},
                          static_cast<std::uint16_t>(cage),
                          static_cast<std::uint8_t>(port),
                          static_cast<std::uint8_t>(mode.ports)});
      }
    }
  }

  /// Empty unless every port is one of the model's. `numbered` is the count of its chip's ports.
  [[nodiscard]] std::optional<std::vector<LinkEnd>> read(const std::vector<SeenPort>& ports,
                                                         int numbered) const {
    std::vector<std::vector<LinkEnd>> options;
    std::map<int, std::vector<std::size_t>> in_cage;
    for (const SeenPort& port : ports) {
      if (options.emplace_back(options_of(port, numbered)).empty()) return std::nullopt;
      in_cage[options.back().front().cage].push_back(options.size() - 1);
    }
    std::vector<LinkEnd> ends(ports.size());
    for (const auto& [cage, members] : in_cage) {
      int gbps = 0;
      for (const std::size_t member : members) gbps = std::max(gbps, ports[member].gbps);
      // A mode of just that speed is tried first, and then any that is no slower.
      std::vector<Mode> modes = catalog_.type_of(model_.cages[cage]).modes;
      std::ranges::stable_partition(modes, [&](const Mode& mode) { return mode.gbps == gbps; });
      const auto holds_all = [&, &own = members](const Mode& mode) {
        std::set<int> used;
        return mode.gbps >= gbps && std::ranges::all_of(own, [&](std::size_t member) {
                 const auto end = std::ranges::find(options[member], mode.ports, &LinkEnd::split);
                 return end != options[member].end() &&
                        used.insert((ends[member] = *end).port).second;
               });
      };
      if (std::ranges::none_of(modes, holds_all)) return std::nullopt;
    }
    return ends;
  }

 private:
  [[nodiscard]] std::vector<LinkEnd> options_of(const SeenPort& port, int numbered) const {
    if (port.managed) {
      const auto cage = std::ranges::find(model_.cages, Use::oob, &Cage::use);
      if (cage == model_.cages.end()) return {};
      return {{{}, static_cast<std::uint16_t>(cage - model_.cages.begin())}};
    }
    const std::string key = port_key(port.name);
    const std::optional<Count> number = whole_of(key);
    if (!number) return by_name_.contains(key) ? by_name_.at(key) : std::vector<LinkEnd>();
    // InfiniBand gives every cage as many numbers as the most divided one has ports.
    const int usual = catalog_.type_of(model_.cages[data_cages_.front()]).modes.front().ports;
    const Count stride = std::max<Count>(numbered / std::ssize(data_cages_), usual);
    if (*number < 1 || (*number - 1) / stride >= std::ssize(data_cages_)) return {};
    std::vector<LinkEnd> ends;
    for (Count split = std::min<Count>(stride, 8); split > 0; split /= 2) {
      if ((*number - 1) % stride * split % stride == 0)
        ends.push_back({{},
                        static_cast<std::uint16_t>(data_cages_[(*number - 1) / stride]),
                        static_cast<std::uint8_t>((*number - 1) % stride * split / stride),
                        static_cast<std::uint8_t>(split)});
    }
    return ends;
  }

  const Catalog& catalog_;
  const DeviceModel& model_;
  std::vector<int> data_cages_;
  std::map<std::string, std::vector<LinkEnd>> by_name_;
};

class SwitchFinder {
 public:
  SwitchFinder(Design& design, Survey& survey, const ImportHints& hints)
      : design_(design), catalog_(design.catalog), survey_(survey), hints_(hints), ends_(survey) {}

  void run() {
    for (const CapturedDeviceId id : survey_.topology.devices.ids()) {
      if (survey_.is_switch(id)) identify(id);
    }
    faceplates_.clear();
    for (const auto& [kind, members] : unknown_) describe_unknown(std::get<0>(kind), members);
    for (const auto& [model, count] : by_ports_) {
      survey_.infer(Message("by their ports and speed, {switches} taken to be {model}",
                            as_count(count, "switch is", "switches are"), catalog_.id_of(model)),
                    "If that is wrong, import again with --switch, or with a table that has a "
                    "column 'model'.");
    }
  }

 private:
  [[nodiscard]] std::vector<SeenPort> ports_of(CapturedDeviceId id) const {
    std::vector<SeenPort> ports;
    for (const std::uint32_t end : ends_.of[id]) {
      const std::string& name = ends_.seen(end).port;
      const bool managed = is_management_port(name, true);
      const bool rated = hints_.gbps || survey_.topology.links[end / 2].rate.gbps() > 0;
      ports.push_back(
          {name, rated && !managed ? SurveyEnds::link_at(design_, end).gbps : 0, managed});
    }
    return ports;
  }

  bool try_model(CapturedDeviceId id, ModelId model, const std::vector<SeenPort>& ports) {
    Device& device = design_.devices[DeviceId(id.index())];
    const DeviceModel& facts = catalog_.models[model];
    if (!catalog_.type_of(facts.cages.front())
             .protocols.has(design_.networks[device.network].protocol))
      return false;
    std::vector<SystemId> systems;
    systems.reserve(facts.systems.size());
    for (const std::string& name : facts.systems)
      systems.push_back(catalog_.row_of<System>(catalog_.find(name, {Section::systems})));
    if (systems.empty()) systems.emplace_back();
    return std::ranges::any_of(systems, [&](SystemId system) {
      const auto found = faceplates_.try_emplace({model, system}, catalog_, model, system)
                             .first->second.read(ports, survey_.topology.devices[id].ports);
      if (!found) return false;
      device.model = model;
      device.system = system;
      for (std::size_t i = 0; i < ports.size(); ++i) {
        LinkEnd& end = SurveyEnds::end_at(design_, ends_.of[id][i]);
        end = {end.device, (*found)[i].cage, (*found)[i].port, (*found)[i].split};
      }
      return true;
    });
  }

  /// The first model that has this many ports of this speed, beside one for its own functions.
  [[nodiscard]] ModelId model_with(int numbered, const std::vector<SeenPort>& ports) const {
    Tally<int> speeds;
    for (const SeenPort& port : ports) speeds.add(port.gbps);
    for (const ModelId id : catalog_.models.ids()) {
      const DeviceModel& model = catalog_.models[id];
      if (model.category != Category::network_switch || model.unknown) continue;
      const CageType& type = catalog_.type_of(model.cages.front());
      const Count own = std::ssize(data_cages_of(model)) * type.modes.front().ports;
      if (type.protocols.infiniband && type.modes.front().gbps == speeds.usual() &&
          std::abs(numbered - own) <= 1)
        return id;
    }
    return {};
  }

  void identify(CapturedDeviceId id) {
    const CapturedDevice& box = survey_.topology.devices[id];
    const std::vector<SeenPort> ports = ports_of(id);
    const std::string& title = box.model.empty() ? survey_.of(id).model : box.model;
    const auto meant = [&](const std::string& text) {
      const auto [known, fresh] = meanings_.try_emplace(text);
      if (fresh) known->second = entry_meant_by(catalog_, text, Section::switches);
      return known->second;
    };
    if (const EntryId listed = meant(survey_.of(id).model);
        listed && meant(box.model) && listed != meant(box.model)) {
      survey_.findings.merge({Code::sources_disagree,
                              Message("{device} calls itself a {model}, and the table has {listed}",
                                      box.name, box.model, survey_.of(id).model),
                              "Correct the table.",
                              {},
                              survey_.of(id).where});
    }
    if (const EntryId stated = title.empty() ? hints_.switch_model : meant(title)) {
      if (try_model(id, catalog_.row_of<DeviceModel>(stated), ports)) return;
      survey_.findings.merge({Code::sources_disagree,
                              Message("the ports of {device} are not those of a {model}, so it is "
                                      "imported as unknown hardware",
                                      survey_.of(id).name, catalog_.entries[stated].id),
                              "Give each switch its own model in a table."});
    } else if (const ModelId model = title.empty() ? model_with(box.ports, ports) : ModelId();
               model && try_model(id, model, ports)) {
      ++by_ports_[model];
      return;
    }
    const Device& device = design_.devices[DeviceId(id.index())];
    const bool is_numbered = box.chips.size() == 1;
    unknown_[{title, box.ports, is_numbered ? NetworkId() : device.network,
              is_numbered ? 0 : device.tier}]
        .push_back(id);
  }

  /// Like switches get one model, with every port that any of them has.
  void describe_unknown(const std::string& title, const std::vector<CapturedDeviceId>& members) {
    UnknownHardware hardware{Section::switches, title};
    std::map<std::string, UnknownCage> by_key;
    Count numbered = 0;
    for (const CapturedDeviceId id : members) {
      const CapturedDevice& box = survey_.topology.devices[id];
      // A chip with an odd count has a port for its own functions.
      if (box.chips.size() == 1) numbered = std::max<Count>(numbered, box.ports - (box.ports % 2));
      hardware.height_u = std::max(hardware.height_u, survey_.of(id).height_u);
      for (const auto& [end, key] : keys_of(id)) {
        const std::string& name = ends_.seen(end).port;
        by_key.try_emplace(key, UnknownCage{whole_of(key) ? key : name,
                                            is_management_port(name, true) ? Use::oob : Use::any});
        numbered = std::max(numbered, box.chips.empty() ? 0 : whole_of(key).value_or(0));
        hardware.speeds.insert(SurveyEnds::link_at(design_, end).gbps);
      }
    }
    constexpr Count max_numbered = 1024;
    for (Count port = 1; port <= std::clamp<Count>(numbered, 1, max_numbered); ++port) {
      if (port <= numbered ||
          std::ranges::count(by_key | std::views::values, Use::any, &UnknownCage::use) == 0)
        by_key.try_emplace(std::to_string(port), UnknownCage{std::to_string(port)});
    }
    if (hardware.speeds.empty()) hardware.speeds.insert(assumed_gbps);
    std::vector<std::string> keys;
    std::ranges::copy(by_key | std::views::keys, std::back_inserter(keys));
    std::ranges::stable_sort(keys, natural_less);
    std::ranges::stable_sort(
        keys, {}, [&](const std::string& key) { return by_key.at(key).use == Use::oob; });
    std::map<std::string, std::uint16_t> cages;
    for (const std::string& key : keys) {
      cages[key] = static_cast<std::uint16_t>(hardware.cages.size());
      hardware.cages.push_back(by_key.at(key));
    }
    const ModelId model = add_unknown_hardware(catalog_, hardware);
    for (const CapturedDeviceId id : members) {
      design_.devices[DeviceId(id.index())].model = model;
      for (const auto& [end, key] : keys_of(id))
        SurveyEnds::end_at(design_, end).cage = cages.at(key);
    }
    survey_.infer(
        Message("{switches} unknown hardware{}, kept as {model} with the ports that were seen",
                as_count(std::ssize(members), "switch is", "switches are"),
                title.empty() ? "" : Message(" ({title})", title), catalog_.id_of(model)),
        "--switch, or a table's column model, names one of the catalog, or of a file given with "
        "--catalog.");
  }

  /// Each end of a device with a key that no other of its ends has.
  [[nodiscard]] std::vector<std::pair<std::uint32_t, std::string>> keys_of(
      CapturedDeviceId id) const {
    std::vector<std::pair<std::uint32_t, std::string>> keys;
    std::map<std::string, int> uses;
    for (const std::uint32_t end : ends_.of[id]) {
      const std::string key = port_key(ends_.seen(end).port);
      const int use = ++uses[key];
      keys.emplace_back(end, use > 1 ? fmt::format("{} {}", key, use) : key);
    }
    return keys;
  }

  Design& design_;
  Catalog& catalog_;
  Survey& survey_;
  const ImportHints& hints_;
  SurveyEnds ends_;
  std::map<std::string, EntryId> meanings_;
  std::map<std::pair<ModelId, SystemId>, Faceplate> faceplates_;
  std::map<ModelId, Count> by_ports_;
  /// By title, count of ports and, where the ports go by names, network and tier.
  std::map<std::tuple<std::string, int, NetworkId, int>, std::vector<CapturedDeviceId>> unknown_;
};

}  // namespace

void infer_switches(Design& design, Survey& survey, const ImportHints& hints) {
  SwitchFinder(design, survey, hints).run();
}

}  // namespace railwright
