// From chips to devices: a host's adapters are one device, and so are a chassis's chips.

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>
#include <utility>

#include <fmt/format.h>

#include "ingest/captures/port_keys.hpp"
#include "ingest/captures/topology.hpp"
#include "support/disjoint_sets.hpp"
#include "support/scanner.hpp"
#include "support/text.hpp"

namespace railwright {
namespace {

struct SeenChip {
  const Chip* chip = nullptr;
  NodeName name;
  bool whole = false;
  bool linked = false;
  CapturedDeviceId box;
};

struct SeenLink {
  const SubnetLink* link = nullptr;
  std::array<std::uint32_t, 2> chips{};
  int file = 0;

  [[nodiscard]] const ChipPort& port(int end) const { return end == 0 ? link->a : link->z; }
};

std::uint64_t port_index(std::uint32_t owner, int number) {
  return (std::uint64_t{owner} << 32U) + static_cast<std::uint64_t>(number);
}

class SubnetMerger {
 public:
  explicit SubnetMerger(CapturedTopology& topology) : topology_(&topology) {}

  /// Two tools may know one adapter by different GUIDs, so a link is known by its switch port.
  void add(const Subnet& subnet, int file) {
    std::vector<std::uint32_t> index;
    for (const Chip& chip : subnet.chips) {
      // A stand-in's number means nothing outside its own file.
      const std::uint64_t key =
          chip.guid >> 32U == 0 ? port_index(file, static_cast<int>(chip.guid)) : chip.guid;
      const auto [found, fresh] = by_guid_.emplace(key, chips_.size());
      if (fresh) chips_.push_back({&chip, node_name_of(chip)});
      chips_[found->second].whole = chips_[found->second].whole || chip.whole;
      index.push_back(found->second);
    }
    for (const SubnetLink& link : subnet.links) {
      const SeenLink seen{&link, {index[link.a.chip.index()], index[link.z.chip.index()]}, file};
      if (seen_before(seen, 0) || seen_before(seen, 1)) continue;
      for (const int end : {0, 1}) {
        chips_[seen.chips[end]].linked = true;
        if (is_switch_chip(seen.chips[end]))
          by_port_.emplace(port_index(seen.chips[end], seen.port(end).number), links_.size());
      }
      links_.push_back(seen);
    }
  }

  void finish() {
    group_switches();
    group_hosts();
    std::unordered_map<std::uint64_t, std::size_t> by_plane_port;
    for (const SeenLink& seen : links_) {
      const SeenChip& a = chips_[seen.chips[0]];
      const SeenChip& z = chips_[seen.chips[1]];
      if (a.name.inner || z.name.inner) {
        ++topology_->aggregation_links;
      } else if (a.box == z.box && &a != &z && is_switch_chip(seen.chips[0])) {
        ++topology_->inner_links;
      } else if (!joins_earlier_plane(seen, by_plane_port)) {
        topology_->links.push_back({end_of(seen, 0), end_of(seen, 1), seen.link->rate,
                                    seen.link->active, seen.link->could_be_faster, seen.file,
                                    seen.link->line, seen.link->disputed});
      }
    }
  }

 private:
  [[nodiscard]] bool is_switch_chip(std::uint32_t index) const {
    return chips_[index].chip->kind == ChipKind::switch_chip;
  }

  bool seen_before(const SeenLink& seen, int end) {
    const auto found = by_port_.find(port_index(seen.chips[end], seen.port(end).number));
    if (found == by_port_.end() || links_[found->second].file == seen.file) return false;
    const SeenLink& first = links_[found->second];
    const int far =
        first.chips[0] == seen.chips[end] && first.port(0).number == seen.port(end).number ? 1 : 0;
    const bool agree =
        first.port(far).number == seen.port(1 - end).number &&
        chips_[first.chips[far]].chip->description == chips_[seen.chips[1 - end]].chip->description;
    if (!agree && std::exchange(topology_->complete, false)) {
      topology_->diagnostics.push_back(
          {Code::capture_incomplete,
           Message("this capture and {file} give port {port} of {device} different far ends",
                   topology_->files[first.file], seen.port(end).number,
                   as_quoted(chips_[seen.chips[end]].chip->description)),
           "Give only captures that were taken at one time.",
           {},
           {topology_->files[seen.file], seen.link->line, 0}});
    }
    return true;
  }

  CapturedDeviceId add_box(const SeenChip& seen, DeviceKind kind, bool named) {
    const std::string& shown = seen.name.device.empty() ? seen.chip->description : seen.name.device;
    return topology_->devices.add(
        {named ? shown
               : fmt::format("{} ({:#018x})", shown.empty() ? "unnamed" : shown, seen.chip->guid),
         kind, named, kind == DeviceKind::network_switch});
  }

  /// Chips that share a system's GUID are one chassis, whatever their descriptions. The words that
  /// those start with are its name, and the rest is a chip's place.
  void name_chips_by_system() {
    std::map<std::uint64_t, std::vector<SeenChip*>> systems;
    for (SeenChip& seen : chips_) {
      const Chip& chip = *seen.chip;
      if (chip.kind == ChipKind::switch_chip && chip.system_guid != 0 && chip.chassis == 0 &&
          seen.name.part.empty())
        systems[chip.system_guid].push_back(&seen);
    }
    for (const auto& [guid, members] : systems) {
      if (members.size() < 2) continue;
      std::string_view common = members.front()->chip->description;
      std::set<std::string_view> descriptions;
      for (const SeenChip* seen : members) {
        descriptions.insert(seen->chip->description);
        common = {common.begin(), std::ranges::mismatch(common, seen->chip->description).in1};
      }
      const bool differ = descriptions.size() == members.size();
      if (differ) common = common.substr(0, common.find_last_of(" -_/:") + 1);
      const std::string name(common.substr(0, common.find_last_not_of(" -_/:") + 1));
      for (SeenChip* seen : members) {
        seen->name.device = is_factory_name(name) ? "" : name;
        seen->name.part = differ ? seen->chip->description.substr(common.size())
                                 : fmt::format("{:x}", seen->chip->guid);
      }
    }
  }

  /// Chips of one name are one chassis if each has its own place in it. Otherwise the name is
  /// shared, and only the system's GUID or the tool's own grouping joins them.
  void group_switches() {
    name_chips_by_system();
    std::map<std::string, std::set<std::string>> places;
    std::set<std::string> shared;
    for (const SeenChip& seen : chips_) {
      const std::string key = lower(seen.name.device);
      if (seen.chip->kind == ChipKind::switch_chip && !places[key].insert(seen.name.part).second)
        shared.insert(key);
    }
    std::map<std::string, CapturedDeviceId> devices;
    for (SeenChip& seen : chips_) {
      const Chip& chip = *seen.chip;
      if (chip.kind != ChipKind::switch_chip) continue;
      std::string key = lower(seen.name.device);
      const bool named = !key.empty() && !shared.contains(key);
      if (chip.chassis != 0 && seen.name.part.empty()) {
        key = fmt::format("\nchassis {}", chip.chassis);
      } else if (!named) {
        key = fmt::format("\n{}",
                          chip.system_guid != 0 && !seen.name.part.empty() && seen.name.part != "U1"
                              ? chip.system_guid
                              : chip.guid);
      }
      CapturedDeviceId& id = devices[key];
      if (!id) id = add_box(seen, DeviceKind::network_switch, named);
      seen.box = id;
      CapturedDevice& box = topology_->devices[id];
      box.surveyed = box.surveyed && seen.whole;
      box.addresses.push_back(chip.guid);
      box.chips.push_back(seen.name.part);
      box.model = seen.name.model;
      box.ports = std::max(box.ports, chip.ports);
      ++chips_in_[id];
    }
  }

  /// One description on two adapters of a subnet is an image's default, and names neither.
  void group_hosts() {
    DisjointSets subnets(chips_.size());
    for (const SeenLink& seen : links_) subnets.unite(seen.chips[0], seen.chips[1]);
    std::unordered_map<std::string, std::uint32_t> first_with;
    std::vector<bool> shared(chips_.size());
    for (const SeenLink& seen : links_) {
      for (const int end : {0, 1}) {
        const std::uint32_t index = seen.chips[end];
        if (is_switch_chip(index)) continue;
        const auto [first, fresh] =
            first_with.emplace(fmt::format("{} {} {}", subnets.find(index), seen.port(end).number,
                                           chips_[index].chip->description),
                               index);
        if (first->second != index) shared[index] = shared[first->second] = true;
      }
    }
    std::unordered_map<std::string, CapturedDeviceId> devices;
    for (std::uint32_t index = 0; index < chips_.size(); ++index) {
      SeenChip& seen = chips_[index];
      if (is_switch_chip(index) || seen.name.inner || !seen.linked) continue;
      if (seen.name.device.empty() || shared[index]) {
        seen.box = add_box(seen, DeviceKind::host, false);
        continue;
      }
      CapturedDeviceId& id = devices[lower(seen.name.device)];
      if (!id) id = add_box(seen, DeviceKind::host, true);
      seen.box = id;
    }
  }

  [[nodiscard]] bool is_one_of_several(const SeenChip& seen) const {
    const auto found = chips_in_.find(seen.box);
    return found != chips_in_.end() && found->second > 1;
  }

  /// An XDR switch is a chip for each plane, with no boards. One cable reaches them all.
  bool joins_earlier_plane(const SeenLink& seen,
                           std::unordered_map<std::uint64_t, std::size_t>& earlier) {
    std::vector<std::uint64_t> keys;
    for (const int end : {0, 1}) {
      const SeenChip& chip = chips_[seen.chips[end]];
      if (!is_one_of_several(chip) || !chip.name.part.starts_with('U')) continue;
      keys.push_back(port_index(chip.box.index(), seen.port(end).number));
      const auto found = earlier.find(keys.back());
      if (found == earlier.end()) continue;
      CapturedLink& wire = topology_->links[found->second];
      if (std::minmax(wire.a.box, wire.z.box) !=
              std::minmax(chip.box, chips_[seen.chips[1 - end]].box) &&
          topology_->devices[chips_[seen.chips[1 - end]].box].named)
        continue;
      wire.rate.lanes = std::min(wire.rate.lanes + seen.link->rate.lanes, 1 << 24);
      return true;
    }
    for (const std::uint64_t key : keys) earlier.emplace(key, topology_->links.size());
    return false;
  }

  [[nodiscard]] WireEnd end_of(const SeenLink& seen, int end) const {
    const SeenChip& chip = chips_[seen.chips[end]];
    const ChipPort& port = seen.port(end);
    const std::string number = std::to_string(port.number);
    if (chip.chip->kind == ChipKind::switch_chip) {
      if (contains(chip.name.part, "/") ||
          (is_one_of_several(chip) && !chip.name.part.empty() && !chip.name.part.starts_with('U')))
        return {chip.box, chip.name.part + '/' + number, port.label};
      if (chip.chip->chassis != 0 && !port.label.empty()) return {chip.box, port.label};
      return {chip.box, number, port.label};
    }
    const bool plane = chips_[seen.chips[1 - end]].name.part.starts_with('U') &&
                       is_one_of_several(chips_[seen.chips[1 - end]]);
    std::string name = chip.name.part;
    if (port.number > 1 && !name.empty() && !plane) name += '/' + number;
    return {chip.box, std::move(name), "", chip.chip->guid, port.guid};
  }

  CapturedTopology* topology_;
  std::vector<SeenChip> chips_;
  std::vector<SeenLink> links_;
  std::unordered_map<std::uint64_t, std::uint32_t> by_guid_;
  std::unordered_map<std::uint64_t, std::size_t> by_port_;
  std::map<CapturedDeviceId, int> chips_in_;
};

}  // namespace

NodeName node_name_of(const Chip& chip) {
  const std::string_view text = chip.description;
  if (chip.kind != ChipKind::switch_chip) {
    if (contains(text, "Aggregation Node") || text.starts_with("MF0;")) return {.inner = true};
    Scanner words(text);
    const std::string_view host = words.word();
    const std::string adapter(trim(words.rest()));
    if (!is_factory_name(text) && !is_factory_name(host)) return {std::string(host), adapter};
    return {"", is_adapter_key(port_key(adapter)) ? adapter : ""};
  }
  // "MF0;leaf01:MQM9700/U1", or with a board: "MF0;core1:MCS8500/L16/U2".
  Scanner managed(text);
  managed.expect("MF0;");
  const std::string_view name = managed.until_last(":");
  const std::string_view model = managed.until("/");
  if (managed.good())
    return {std::string(name), std::string(managed.rest()), false, std::string(model)};
  // "QLogic 12800-040 GUID=0x00066a00e8000101 L101", "ISR9288 Voltaire Line 2 Chip 1".
  std::size_t place = text.find(' ', text.find("GUID="));
  for (const char* board : {" Line ", " Spine "}) {
    if (contains(text, " Chip ")) place = std::min(place, text.find(board));
  }
  if (place != std::string_view::npos)
    return {std::string(text.substr(0, place)), std::string(trim(text.substr(place)))};
  return {is_factory_name(text) ? "" : chip.description};
}

void add_subnets(CapturedTopology& topology, const std::vector<const Capture*>& captures) {
  SubnetMerger merger(topology);
  for (int file = 0; file < std::ssize(captures); ++file) merger.add(captures[file]->subnet, file);
  merger.finish();
}

}  // namespace railwright
