// Compares the racks, devices, modules, cables and bill lines of two designs.

#include "evaluate/differences/diff.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include <fmt/format.h>

#include "evaluate/differences/cable_runs.hpp"
#include "evaluate/differences/same_things.hpp"
#include "model/cage_index.hpp"
#include "model/names.hpp"
#include "support/parallel.hpp"

namespace railwright {

RAILWRIGHT_NAMES(Action, "remove", "move", "add", "plug", "relabel", "rename", "swap")

namespace {

void record(Difference& difference, WorkItem item) {
  Changes& changes = item.kind == "device"  ? difference.devices
                     : item.kind == "cable" ? difference.cables
                     : item.kind == "rack"  ? difference.racks
                                            : difference.modules;
  changes.added += item.action == Action::add ? 1 : 0;
  changes.moved += item.action == Action::move ? 1 : 0;
  changes.removed += item.action == Action::remove ? 1 : 0;
  changes.renamed += item.action == Action::rename || item.action == Action::relabel ? 1 : 0;
  changes.swapped += item.action == Action::swap ? 1 : 0;
  difference.work.push_back(std::move(item));
}

WorkItem job_of(const Design& design, DeviceId id) {
  const Device& device = design.devices[id];
  WorkItem item{
      Action::add, "device", device.name,
      device.part ? design.catalog.parts[device.part].number : design.catalog.id_of(device.model)};
  if (!device.rack) return item;
  const Rack& rack = design.racks[device.rack];
  item.to = fmt::format("{} (x {}, y {}){}", rack.name, metre_text(rack.x), metre_text(rack.y),
                        device.u > 0 ? fmt::format(" U{}", device.u) : "");
  return item;
}

WorkItem job_of(const Design& design, RackId id) {
  const Rack& rack = design.racks[id];
  return {
      Action::add,
      "rack",
      rack.name,
      design.catalog.entries[design.catalog.racks[rack.model].entry].id,
      {},
      fmt::format("{} row {} position {} (x {}, y {})", design.hall_of(id).name, rack.tile.row + 1,
                  rack.tile.position + 1, metre_text(rack.x), metre_text(rack.y))};
}

bool has_moved(const Design& before, RackId was, const Design& after, RackId is) {
  return before.racks[was].x != after.racks[is].x || before.racks[was].y != after.racks[is].y;
}

WorkItem removal(WorkItem item) {
  item.action = Action::remove;
  std::swap(item.from, item.to);
  return item;
}

/// `is_carried(was, is)` says whether one that has moved did so inside something else.
template <typename Row, typename IsCarried>
void diff_rows(const Design& before, const Design& after, const Table<Row> Design::* table,
               const PerRow<Row, Id<Row>>& earlier, const IsCarried& is_carried,
               Difference& difference) {
  PerRow<Row, bool> stays(before.*table);
  for (const Id<Row> id : (after.*table).ids()) {
    const WorkItem item = job_of(after, id);
    if (!earlier[id]) {
      record(difference, item);
      continue;
    }
    stays[earlier[id]] = true;
    const WorkItem was = job_of(before, earlier[id]);
    if (was.name != item.name)
      record(difference, {Action::rename, item.kind, item.name, item.part, was.name, item.name});
    if (has_moved(before, earlier[id], after, id))
      record(difference, {Action::move,
                          item.kind,
                          item.name,
                          item.part,
                          was.to,
                          item.to,
                          {},
                          is_carried(earlier[id], id)});
  }
  for (const Id<Row> id : (before.*table).ids()) {
    if (!stays[id]) record(difference, removal(job_of(before, id)));
  }
}

/// A cage is known by its name and its device's.
void diff_modules(const Design& before, const Design& after, Difference& difference) {
  const CageIndex old_cages(before);
  const CageIndex new_cages(after);
  const std::vector<PartId> old = modules_by_cage(before, old_cages);
  const std::vector<PartId> now = modules_by_cage(after, new_cages);
  std::unordered_map<std::string_view, DeviceId> by_name;
  for (const DeviceId id : before.devices.ids()) by_name[before.devices[id].name] = id;
  const auto module_before = [&](const Plug& plug) {
    const auto was = by_name.find(after.devices[plug.device].name);
    if (was == by_name.end()) return PartId();
    const std::vector<Cage>& cages = before.model_of(was->second).cages;
    const std::string& name = after.cage_of(plug).name;
    const std::size_t cage = plug.cage < cages.size() && cages[plug.cage].name == name
                                 ? plug.cage
                                 : std::ranges::find(cages, name, &Cage::name) - cages.begin();
    return cage < cages.size() ? old[old_cages(Plug{was->second, static_cast<std::uint16_t>(cage)})]
                               : PartId();
  };
  difference.modules.removed = std::ssize(old) - std::ranges::count(old, PartId());
  std::map<std::string, std::pair<std::string, std::string>> swaps;
  for (const DeviceId id : after.devices.ids()) {
    for (std::size_t cage = 0; cage < after.model_of(id).cages.size(); ++cage) {
      const Plug plug{id, static_cast<std::uint16_t>(cage)};
      const PartId module = now[new_cages(plug)];
      if (!module) continue;
      const PartId was = module_before(plug);
      if (!was) {
        ++difference.modules.added;
        continue;
      }
      --difference.modules.removed;
      if (const std::string& part = after.catalog.parts[module].number;
          part != before.catalog.parts[was].number)
        swaps[after.devices[id].name + ":" + after.cage_of(plug).name] = {
            before.catalog.parts[was].number, part};
    }
  }
  for (const auto& [cage, parts] : swaps)
    record(difference, {Action::swap, "module", cage, parts.second, parts.first, parts.second});
}

/// A cable, or a link whose cable is unknown.
struct LaidCable {
  std::string label;
  std::string_view part;
  std::vector<std::string> runs;
  std::array<std::string_view, 2> modules;

  [[nodiscard]] WorkItem job() const {
    const auto fitted = [](std::string_view module) { return module.empty() ? "none" : module; };
    return {Action::add,
            "cable",
            label,
            std::string(part),
            {},
            join(runs, "; "),
            modules[0].empty() && modules[1].empty()
                ? ""
                : fmt::format("{} and {}", fitted(modules[0]), fitted(modules[1]))};
  }
  [[nodiscard]] std::string_view first_port() const {
    return runs.empty() ? "" : std::string_view(runs.front()).substr(0, runs.front().find(" - "));
  }

  [[nodiscard]] bool may_be(const LaidCable& other) const {
    return part == other.part || part == unknown_cell || other.part == unknown_cell;
  }
  [[nodiscard]] bool runs_as(const LaidCable& other) const {
    return std::ranges::includes(runs, other.runs) || std::ranges::includes(other.runs, runs);
  }
};

/// `named` is `design`, with the names that its devices are to have.
std::vector<LaidCable> laid_cables(const Design& design, const Design& named) {
  std::vector<LaidCable> cables;
  PerRow<Cable, std::vector<std::string>> runs = cable_runs(named);
  for (const CableId id : design.cables.ids()) {
    const Cable& cable = design.cables[id];
    const Link& link = design.links[cable.first_link];
    const auto module_at = [&](const LinkEnd& end) {
      const bool is_plugged =
          cable.head == plug_of(end) || design.legs_of(cable).front() == plug_of(end);
      return is_plugged && end.module ? std::string_view(design.catalog.parts[end.module].number)
                                      : std::string_view();
    };
    cables.push_back({cable_label(design, id),
                      design.catalog.parts[cable.part].number,
                      std::move(runs[id]),
                      {module_at(link.a), module_at(link.z)}});
  }
  for (const LinkId id : design.links.ids()) {
    const Link& link = design.links[id];
    if (!link.cable.is_unknown()) continue;
    cables.push_back({link_name(design, id), unknown_cell, {link_run(named, link)}});
  }
  return cables;
}

/// Most cables of a changed pack are as they were, and in the same order. Taking those out of both
/// lists leaves few to look up.
void drop_unchanged(std::vector<LaidCable>& before, std::vector<LaidCable>& after) {
  constexpr std::ptrdiff_t look_ahead = 64;
  std::vector<LaidCable> old;
  std::vector<LaidCable> now;
  auto next = before.begin();
  for (LaidCable& cable : after) {
    const auto last = next + std::min(look_ahead, before.end() - next);
    const auto same = std::find_if(next, last, [&](const LaidCable& other) {
      return other.label == cable.label && other.part == cable.part && other.runs == cable.runs;
    });
    if (same == last) {
      now.push_back(std::move(cable));
      continue;
    }
    std::move(next, same, std::back_inserter(old));
    next = same + 1;
  }
  std::move(next, before.end(), std::back_inserter(old));
  before = std::move(old);
  after = std::move(now);
}

void diff_cables(const std::vector<LaidCable>& before, const std::vector<LaidCable>& after,
                 Difference& difference) {
  std::unordered_map<std::string_view, const LaidCable*> by_run(2 * before.size());
  for (const LaidCable& cable : before) {
    for (const std::string& run : cable.runs) by_run[run] = &cable;
  }
  std::unordered_set<const LaidCable*> claimed(before.size());
  std::vector<const LaidCable*> unmatched;
  for (const LaidCable& cable : after) {
    const auto run =
        std::ranges::find_if(cable.runs, [&](const std::string& r) { return by_run.contains(r); });
    const LaidCable* old = run != cable.runs.end() ? by_run.at(*run) : nullptr;
    if (old == nullptr || !old->may_be(cable) || !old->runs_as(cable) ||
        !claimed.insert(old).second) {
      unmatched.push_back(&cable);
      continue;
    }
    const bool replugged = old->runs != cable.runs && old->part == cable.part;
    if (!replugged && (old->label == cable.label || old->part != cable.part)) continue;
    WorkItem item = cable.job();
    item.action = replugged ? Action::plug : Action::relabel;
    item.from = replugged ? old->job().to : old->label;
    record(difference, std::move(item));
  }

  std::unordered_map<std::string_view, const LaidCable*> by_label;
  std::unordered_map<std::string_view, const LaidCable*> by_port;
  // An unknown cable has no label, and a renamed device's cable has another.
  const auto replaced_by = [&](const LaidCable& cable) -> const LaidCable* {
    for (const auto& [known, key] :
         {std::pair(&by_label, std::string_view(cable.label)), {&by_port, cable.first_port()}}) {
      const auto found = known->find(key);
      if (found != known->end() && !claimed.contains(found->second)) return found->second;
    }
    return nullptr;
  };
  for (const LaidCable& cable : before) {
    if (claimed.contains(&cable)) continue;
    by_label[cable.label] = &cable;
    by_port[cable.first_port()] = &cable;
  }
  for (const LaidCable* cable : unmatched) {
    WorkItem item = cable->job();
    const LaidCable* known = replaced_by(*cable);
    if (known != nullptr && known->label == cable->label && known->part == cable->part &&
        !known->runs_as(*cable)) {
      claimed.insert(known);
      item.action = Action::move;
      item.from = known->job().to;
    } else if (cable->part == unknown_cell && by_run.contains(cable->runs.front())) {
      continue;  // A further leg of a splitter that the earlier design knows.
    } else if (known != nullptr && difference.devices.removed == 0) {
      claimed.insert(known);
      WorkItem old = removal(known->job());
      old.accompanied = item.accompanied = true;
      record(difference, std::move(old));
    }
    record(difference, std::move(item));
  }
  for (const LaidCable& cable : before) {
    if (!claimed.contains(&cable)) record(difference, removal(cable.job()));
  }
}

/// Names come first, so that every later job uses the new ones. Cables come out before their
/// devices do, and a cable is moved only when all the devices stand, and before new ones take its
/// port.
int turn_of(const WorkItem& job) {
  const int depth = job.kind == "rack" ? 0 : job.kind == "device" ? 1 : 2;
  switch (job.accompanied ? Action::move : job.action) {
    case Action::rename:
      return depth;
    case Action::remove:
      return 12 - depth;
    case Action::move:
      return 20 + (3 * depth);
    case Action::add:
      return 21 + (3 * depth);
    case Action::swap:
      return 25;
    case Action::plug:
      return 30;
    case Action::relabel:
      break;
  }
  return 40;
}

std::vector<BillChange> diff_bills(const Design& before, const Design& after) {
  std::map<std::pair<Category, std::string>, BillChange> lines;
  for (const Design* design : {&before, &after}) {
    for (const BomLine& line : design->bom) {
      const Part& part = design->catalog.parts[line.part];
      BillChange& change =
          lines
              .try_emplace({part.category, part.number},
                           BillChange{part.number, name_of(part.category), part.description})
              .first->second;
      (design == &before ? change.before : change.after) += line.quantity;
    }
  }
  std::vector<BillChange> changes;
  for (const auto& line : lines) {
    if (line.second.before != line.second.after) changes.push_back(line.second);
  }
  return changes;
}

}  // namespace

Difference diff_designs(const Design& before, const Design& after) {
  Difference difference;
  const PerRow<Device, DeviceId> earlier = same_devices(before, after);
  const PerRow<Rack, RackId> earlier_racks = same_racks(before, after, earlier);
  const auto goes_with_its_rack = [&](DeviceId was, DeviceId is) {
    return before.devices[was].u == after.devices[is].u &&
           before.devices[was].rack == earlier_racks[after.devices[is].rack];
  };
  diff_rows(
      before, after, &Design::racks, earlier_racks, [](RackId, RackId) { return false; },
      difference);
  diff_rows(before, after, &Design::devices, earlier, goes_with_its_rack, difference);
  std::optional<Design> renamed;
  if (difference.devices.renamed > 0) {
    renamed = before;
    for (const DeviceId id : after.devices.ids()) {
      if (earlier[id]) renamed->devices[earlier[id]].name = after.devices[id].name;
    }
  }
  const Design& named = renamed ? *renamed : before;
  diff_modules(named, after, difference);
  std::vector<LaidCable> old_cables;
  std::vector<LaidCable> new_cables;
  side_by_side(
      after.links.size(), [&] { old_cables = laid_cables(before, named); },
      [&] { new_cables = laid_cables(after, after); });
  drop_unchanged(old_cables, new_cables);
  diff_cables(old_cables, new_cables, difference);
  difference.bill = diff_bills(before, after);
  std::ranges::stable_sort(difference.work, {}, turn_of);
  return difference;
}

}  // namespace railwright
