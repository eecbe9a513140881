// Rule: each supply has a cord, each outlet at most one, and no cord, bank or phase is overloaded.

#include <algorithm>
#include <set>

#include "evaluate/design_rules/findings.hpp"
#include "support/row_lists.hpp"

namespace railwright {
namespace {

/// Whether the cord goes to a free outlet of the right kind in its device's rack.
bool check_outlet(Findings& findings, std::size_t row, PerRow<Device, std::vector<bool>>& taken) {
  const Design& design = findings.design;
  const Cord& cord = design.cords[row];
  const PduFacts& pdu = design.model_of(cord.pdu).pdu;
  const Supplies& supplies = design.model_of(cord.device).supplies;
  std::vector<bool>& outlets = taken[cord.pdu];
  outlets.resize(static_cast<std::size_t>(pdu.outlets[0]) +
                 static_cast<std::size_t>(pdu.outlets[1]));
  const Outlet kind = pdu.kind_of(cord.outlet);
  const bool fits = kind == supplies.inlet || (!supplies.inlet_stated && kind == Outlet::c19);
  const RackId rack = design.devices[cord.device].rack;
  const RackId pdu_rack = design.devices[cord.pdu].rack;
  const char* fault = pdu_rack != rack && !rack.is_unknown() && !pdu_rack.is_unknown()
                          ? "is in another rack"
                      : cord.outlet >= outlets.size() ? "does not exist"
                      : !fits                         ? "is of another kind than the inlet"
                      : outlets[cord.outlet]          ? "is taken"
                                                      : nullptr;
  if (fault == nullptr) {
    outlets[cord.outlet] = true;
    return true;
  }
  findings.error(Code::cord_fault,
                 findings.design.origin.row("cords.csv", design.origin.cord_lines, row),
                 Message("supply {supply} of {device} goes to outlet {outlet} of {pdu}, which {}",
                         cord.supply + 1, findings.name(cord.device), cord.outlet + 1,
                         findings.name(cord.pdu), fault),
                 "Give it a free outlet of its own kind, in its own rack.");
  return false;
}

/// A PDU's load by phase: with every feed up, then with each of the first twelve feeds lost.
using PhaseLoads = std::array<std::array<Milliwatts, 3>, 13>;

/// The loads of the PDUs that have any.
class PduLoads {
 public:
  explicit PduLoads(const Design& design) : rows_(design.devices) {}

  PhaseLoads& of(DeviceId pdu) {
    if (!rows_[pdu]) rows_[pdu] = loads_.add({});
    return loads_[rows_[pdu]];
  }
  [[nodiscard]] const PhaseLoads* find(DeviceId pdu) const {
    return rows_[pdu] ? &loads_[rows_[pdu]] : nullptr;
  }

 private:
  PerRow<Device, Id<PhaseLoads>> rows_;
  Table<PhaseLoads> loads_;
};

struct Loads {
  PduLoads certain;
  /// What devices that do not ride through a lost feed add to that, if they keep drawing in full.
  PduLoads possible;
  /// By PDU and bank: the sum of its cords' currents, each at its worst.
  PerRow<Device, std::vector<float>> bank_amps;
};

/// `left` supplies have power after the worst loss of a feed. With fewer than it needs, each gives
/// no more than it would with just enough.
void check_rating(Findings& findings, DeviceId id, std::span<const Cord* const> cords, int left,
                  Loads& loads) {
  const Design& design = findings.design;
  const DeviceModel& model = design.model_of(id);
  const Hall& hall = design.hall_of(design.devices[id].rack);
  // A maximum that is only what the supplies can deliver already holds the modules.
  const Milliwatts draw = model.max_is_bound
                              ? model.max_power.value_or(0)
                              : std::max(design.devices[id].max_power, model.max_power.value_or(0));
  const Count sharing = left == 0 ? std::ssize(cords) : std::max(left, model.supplies.needed);
  const double volts = outlet_volts(hall.feed_volts, hall.feed_phases);
  const double amps = to_watts(draw) / static_cast<double>(sharing) / volts;
  for (const Cord* cord : cords) {
    const PduFacts& pdu = design.model_of(cord->pdu).pdu;
    if (volts == 0 || pdu.banks == 0) continue;
    loads.bank_amps[cord->pdu].resize(pdu.banks);
    // A cord that is overloaded by itself is reported as such.
    loads.bank_amps[cord->pdu][pdu.bank_of(cord->outlet)] +=
        static_cast<float>(std::min(amps, design.catalog.cord_for(pdu.kind_of(cord->outlet)).amps));
  }
  for (const Cord* cord : cords) {
    const Outlet kind = design.model_of(cord->pdu).pdu.kind_of(cord->outlet);
    const double rating = design.catalog.cord_for(kind).amps;
    if (volts == 0 || amps <= rating + 0.005) continue;
    findings.report(
        Severity::warning,
        {Code::cord_overload,
         Message("a cord of {device} carries {amps} A at {volts} V{}, and a {outlet} is rated for "
                 "{limit_amps} A",
                 findings.name(id), as_decimal(amps, 2), as_decimal(volts, 0),
                 left > 0 ? " with a feed lost" : "", capitalised(name_of(kind)), rating),
         "Give it more supplies or larger inlets, or raise site.feed_volts. If its cords are rated "
         "higher, give their amps in a catalog file.",
         {},
         findings.at(id)});
    return;
  }
}

void check_device(Findings& findings, DeviceId id, std::span<const Cord* const> cords,
                  Loads& loads) {
  const Design& design = findings.design;
  const Device& device = design.devices[id];
  const Supplies& supplies = design.model_of(id).supplies;
  const int count = std::max(supplies.count, 1);
  std::uint32_t corded = 0;
  std::array<int, 26> on_feed{};
  for (const Cord* cord : cords) {
    corded |= 1U << std::min<unsigned>(cord->supply, 31);
    ++on_feed.at(static_cast<std::size_t>(design.devices[cord->pdu].feed));
  }
  if (corded != (1U << count) - 1 || std::ssize(cords) != count) {
    findings.error(
        Code::cord_fault, findings.at(id),
        Message("{device} has {supplies} and {cords}", device.name,
                as_count(count, "supply", "supplies"), as_count(std::ssize(cords), "sound cord")),
        "Give each supply one cord in cords.csv.");
    return;
  }
  // Where the rack has too few feeds for the device, the rack's own rule reports it.
  const int worst = std::ranges::max(on_feed);
  const int feeds = design.hall_of(device.rack).feeds;
  const bool rides = count - worst >= supplies.needed && count > worst;
  const bool could =
      count - ceil_div(count, device.role == Role::node ? feeds : std::min(feeds, 2)) >=
      std::max(supplies.needed, 1);
  if (!rides && could) {
    findings.error(Code::feed_loss, findings.at(id),
                   Message("{device} has {on_one_feed} of its {supplies} supplies on one feed, and "
                           "needs {needed} to run",
                           device.name, worst, count, supplies.needed),
                   "Spread its cords evenly over the feeds.");
  }
  check_rating(findings, id, cords, count - worst, loads);
  const Milliwatts share = device.max_power / count;
  for (const Cord* cord : cords) {
    const auto phase =
        static_cast<std::size_t>(design.model_of(cord->pdu).pdu.phase_of(cord->outlet));
    PhaseLoads& certain = loads.certain.of(cord->pdu);
    PhaseLoads& shifted = rides || count == worst ? certain : loads.possible.of(cord->pdu);
    for (int lost = no_index; lost + 1 < std::ssize(certain); ++lost) {
      if (lost == design.devices[cord->pdu].feed) continue;
      certain.at(lost + 1).at(phase) += share;
      if (const int gone = lost == no_index ? 0 : on_feed.at(static_cast<std::size_t>(lost));
          gone > 0)
        shifted.at(lost + 1).at(phase) += (device.max_power / (count - gone)) - share;
    }
  }
}

/// Why a phase of the PDU is over its limit; empty if none is.
Message overload_of(const Findings& findings, DeviceId id, const PhaseLoads& cases) {
  const Design& design = findings.design;
  const PduFacts& pdu = design.model_of(id).pdu;
  const Milliwatts limit = design.hall_of(design.devices[id].rack).capacity_of(pdu) / pdu.phases;
  const auto* const over = std::ranges::find_if(
      cases, [&](const auto& phases) { return std::ranges::max(phases) > limit + watt; });
  if (over == cases.end()) return {};
  const auto lost = static_cast<int>(over - cases.begin()) - 1;
  return {"a phase of {pdu} carries {load_kw}{}, and its limit is {limit_kw}", findings.name(id),
          as_kilowatts(std::ranges::max(*over)),
          lost == no_index ? "" : Message(" with feed {lost_feed} lost", feed_name(lost)),
          as_kilowatts(limit)};
}

void check_phases(Findings& findings, DeviceId id, const Loads& loads) {
  const PhaseLoads* certain = loads.certain.find(id);
  if (certain == nullptr || !findings.design.devices[id].rack) return;
  if (const Message overload = overload_of(findings, id, *certain); !overload.empty()) {
    findings.error(Code::pdu_shortage, findings.at(id), overload,
                   "Move cords to outlets on other phases.");
    return;
  }
  const PhaseLoads* possible = loads.possible.find(id);
  if (possible == nullptr) return;
  PhaseLoads both = *certain;
  for (std::size_t lost = 0; lost < both.size(); ++lost)
    std::ranges::transform(both.at(lost), possible->at(lost), both.at(lost).begin(), std::plus());
  if (const Message overload = overload_of(findings, id, both); !overload.empty()) {
    findings.report(
        Severity::warning,
        {Code::pdu_overload,
         Message("unless its devices slow down, {}", overload),
         "Add a PDU on each feed, or a feed. Otherwise losing one feed can trip another.",
         {},
         findings.at(id)});
  }
}

void check_banks(Findings& findings, DeviceId id, const std::vector<float>& amps) {
  const auto worst = std::ranges::max_element(amps);
  const double limit = findings.design.model_of(id).pdu.bank_amps;
  if (worst == amps.end() || *worst <= limit + 0.005) return;
  findings.report(
      Severity::warning,
      {Code::bank_overload,
       Message("bank {bank} of {pdu} carries up to {amps} A with a feed lost, and its limit is "
               "{limit_amps} A",
               worst - amps.begin() + 1, findings.name(id), as_decimal(*worst, 1), limit),
       "Move cords to outlets of other banks, or correct the PDU's banks in a catalog file.",
       {},
       findings.at(id)});
}

}  // namespace

void check_cords(Findings& findings) {
  const Design& design = findings.design;
  PerRow<Device, std::vector<bool>> taken(design.devices);
  std::vector<std::pair<DeviceId, const Cord*>> sound;
  reserve_rows(sound, design.cords.size());
  for (std::size_t row = 0; row < design.cords.size(); ++row) {
    if (check_outlet(findings, row, taken))
      sound.emplace_back(design.cords[row].device, &design.cords[row]);
  }
  const RowLists cords(design.devices, std::exchange(sound, {}));
  Loads loads{PduLoads(design), PduLoads(design),
              PerRow<Device, std::vector<float>>(design.devices)};
  for (const DeviceId id : design.devices.ids()) {
    const Device& device = design.devices[id];
    const bool plugs_in = device.rack && !device.included_in && device.role != Role::pdu &&
                          !is_passive(device.role) && design.model_of(id).current == Current::ac;
    if (plugs_in && !(device.found && cords[id].empty()))
      check_device(findings, id, cords[id], loads);
  }
  for (const DeviceId id : design.devices.ids()) {
    check_phases(findings, id, loads);
    check_banks(findings, id, loads.bank_amps[id]);
  }
}

}  // namespace railwright
