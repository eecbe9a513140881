// Rule: modules and cables fit their cages and one another.

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "evaluate/design_rules/findings.hpp"
#include "model/loss.hpp"

namespace railwright {
namespace {

/// Why this shell does not go into the cage; empty if it does.
Message shell_fault(const CageType& cage, const Shell& shell, std::optional<Milliwatts> draw) {
  if (std::ranges::count(cage.forms, shell.form) == 0)
    return {"it is {form} and the cage takes {forms}", shell.form, as_list(cage.forms, "or")};
  if (!cage.top.empty() && !shell.top.empty() && cage.top != shell.top)
    return {"its top is {top} and the cage takes {cage_top}", shell.top, cage.top};
  if (!cage.lane_gbps.empty() && std::ranges::count(cage.lane_gbps, shell.lane_gbps) == 0)
    return {"the cage has no {lane_gbps}G lanes", shell.lane_gbps};
  if (cage.module_limit && draw > cage.module_limit) return "it draws more than the cage supplies";
  return {};
}

/// One end of a link, as far as its medium is concerned.
struct Seat {
  CageTypeId cage;
  int split = 1;
  PartId module;
};

/// All that decides whether a link's medium is right.
struct Joint {
  Seat head;
  Seat tail;
  PartId cable;
  int gbps = 0;
  Protocol protocol = Protocol::ethernet;
  int shared = 1;  ///< The links in a straight fibre.
};

struct Fault {
  Code code = Code::media_mismatch;
  Message what;
};

Message seat_fault(const Catalog& catalog, const Joint& joint, bool at_head) {
  const Seat& seat = at_head ? joint.head : joint.tail;
  const CageType& cage = catalog.cage_types[seat.cage];
  const CableType& cable = catalog.cables[catalog.parts[joint.cable].cable];
  const std::string& cable_part = catalog.parts[joint.cable].number;
  const Shell& end = at_head ? cable.head : cable.tail;
  if (cable.trunk) return {"{part} is a trunk, and goes between panels", cable_part};
  if (cage.only_fibre && cable.kind != cage.only_fibre)
    return {"the port takes only modules for {fibre}", name_of(*cage.only_fibre)};
  if (!is_fibre(cable.kind)) {
    if (seat.module) return {"{part} has its own ends and takes no module", cable_part};
    if (const Message fault = shell_fault(cage, end, cable.end_power); !fault.empty())
      return {"an end of {part} does not fit: {}", cable_part, fault};
    const int links = at_head ? cable.links : cable.links / cable.legs;
    if (links == seat.split && cable.gbps == joint.gbps) return {};
    return {"an end of {part} carries {links} x {link_gbps}G and its cage runs {ports} x {gbps}G",
            cable_part,
            links,
            cable.gbps,
            seat.split,
            joint.gbps};
  }
  if (!seat.module) return {"{part} is a fibre and needs a module at each end", cable_part};
  const Module& module = catalog.modules[catalog.parts[seat.module].module];
  const std::string& part = catalog.parts[seat.module].number;
  if (const Message fault = shell_fault(cage, module.shell, module.max_power); !fault.empty())
    return {"{part} does not fit: {}", part, fault};
  if (module.fibre != cable.kind)
    return {"{part} is for {fibre} and {cable} is {cable_fibre}", part, name_of(module.fibre),
            cable_part, name_of(cable.kind)};
  if (module.connector != end.form)
    return {"{part} takes {connector} and {cable} ends in {cable_connector}", part,
            module.connector, cable_part, end.form};
  const int per_connector = (at_head ? cable.legs : 1) * joint.shared;
  if (module.connectors * per_connector != seat.split) {
    return {"{part} on {cable} serves {served}, and its cage runs {ports}", part, cable_part,
            as_count(Count{module.connectors} * per_connector, "port"), seat.split};
  }
  const bool full_rate = per_connector * joint.gbps == module.lanes * module.optical_gbps &&
                         module.lanes % per_connector == 0;
  return full_rate || (per_connector == 1 && joint.gbps == module.reduced_gbps)
             ? ""
             : Message("{part} does not run at {gbps}G", part, joint.gbps);
}

Fault judge(const Catalog& catalog, const Joint& joint) {
  const Part& cable = catalog.parts[joint.cable];
  const auto wrong_protocol = [&](const Part& part) {
    return Fault{Code::protocol_mismatch, Message("{part} does not carry {protocol}", part.number,
                                                  title_of(joint.protocol))};
  };
  if (!catalog.cables[cable.cable].protocols.has(joint.protocol)) return wrong_protocol(cable);
  std::set<int> lane_rates;
  for (const bool at_head : {true, false}) {
    if (Message fault = seat_fault(catalog, joint, at_head); !fault.empty())
      return {Code::media_mismatch, std::move(fault)};
    const PartId part = (at_head ? joint.head : joint.tail).module;
    if (!part) continue;
    const Module& module = catalog.modules[catalog.parts[part].module];
    if (!module.protocols.has(joint.protocol)) return wrong_protocol(catalog.parts[part]);
    lane_rates.insert(module.optical_gbps);
  }
  return {Code::media_mismatch,
          lane_rates.size() > 1 ? "its modules send light at different lane rates" : ""};
}

class MediaChecker {
 public:
  explicit MediaChecker(Findings& findings)
      : findings_(findings),
        design_(findings.design),
        segments_(design_),
        fillings_(filled_rows<Filling>(findings.cages.size())),
        carried_(design_.cables),
        shared_(design_.cables, 1) {}

  void check(LinkId id) {
    const Link& link = design_.links[id];
    if (!link.cable) return;
    const Cable& cable = design_.cables[link.cable];
    const std::span<const Segment> segments = segments_.of(id);
    const bool head_at_a = plug_of(link.a) == cable.head || !segments.empty();
    const LinkEnd& head = head_at_a ? link.a : link.z;
    const LinkEnd& tail = head_at_a ? link.z : link.a;
    const Judged& judged = judge_like(link, head, tail, cable.part);
    const int shared = judged.shared;
    const CableId last = segments.empty() ? link.cable : segments.back().cable;
    shared_[link.cable] = shared_[last] = static_cast<std::uint8_t>(shared);
    for (const Segment& segment : segments) ++carried_[segment.cable];
    if (segments.empty()) ++carried_[link.cable];
    // A cable that is not where its link is breaks the model's structure, and is reported there.
    if (segments.empty() && (plug_of(head) != cable.head ||
                             std::ranges::count(design_.legs_of(cable), plug_of(tail)) == 0))
      return;
    check_filling(id, link, head);
    check_filling(id, link, tail);
    if (const Fault& fault = judged.fault; !fault.what.empty()) {
      findings_.error(
          fault.code, findings_.at(id), Message("{link}: {}", link_name(design_, id), fault.what),
          "Choose parts that fit both ends; 'railwright catalog PART' shows what each takes.");
    } else if (shared > 1) {
      check_connector(id, link.a, link.cable, shared);
      check_connector(id, link.z, last, shared);
    } else if (judged.fibre_legs > 1) {
      check_connector(id, head, link.cable, judged.fibre_legs);
    }
  }

  void check_register() {
    for (const CableId id : design_.cables.ids()) {
      const Cable& cable = design_.cables[id];
      const CableType& type = design_.type_of(cable);
      if (carried_[id] > type.links * shared_[id] || std::cmp_greater(cable.legs, type.legs)) {
        findings_.error(Code::media_mismatch, findings_.at(id),
                        Message("{cable} is given {links} on {legs}, more than {part} has",
                                cable_label(design_, id), as_count(carried_[id], "link"),
                                as_count(cable.legs, "leg"), findings_.number(cable.part)),
                        "Give each link its own cable, or use a splitter.");
      }
    }
  }

 private:
  struct Filling {
    PartId module;
    CableId cable;
  };

  /// The fibre in each connector of a module. One with several links has at most four.
  using Connectors = std::array<CableId, 4>;

  /// Links are judged once for each kind: by the cage, split and module of their head and of their
  /// tail, their cable's part, their speed and their network.
  using Kind = std::array<std::uint32_t, 8>;
  struct Judged {
    Fault fault;
    int shared = 1;
    int fibre_legs = 0;
  };

  const Judged& judge_like(const Link& link, const LinkEnd& head, const LinkEnd& tail,
                           PartId part) {
    const CageIndex& cages = findings_.cages;
    const Kind kind{cages.cage_of(head).type.index(),
                    head.module.index(),
                    cages.cage_of(tail).type.index(),
                    tail.module.index(),
                    (std::uint32_t{head.split} << 8U) | tail.split,
                    part.index(),
                    link.gbps,
                    link.network.index()};
    if (last_ != nullptr && std::ranges::mismatch(last_->first, kind).in2 == kind.end())
      return last_->second;
    const auto [known, fresh] = judged_.try_emplace(kind);
    last_ = &*known;
    Judged& judged = known->second;
    if (!fresh) return judged;
    const auto seat = [&](const LinkEnd& end) {
      const Module* optics = design_.optics_at(end);
      return Seat{cages.cage_of(end).type, end.split, optics != nullptr ? optics->part : PartId()};
    };
    const CableType& type = design_.type_of(design_.cables[link.cable]);
    judged.shared = links_per_fibre(design_, link);
    judged.fibre_legs = is_fibre(type.kind) ? type.legs : 0;
    Joint joint{seat(head), seat(tail), part, link.gbps, design_.protocol_of(link), judged.shared};
    judged.fault = judge(design_.catalog, joint);
    // A cable that is no splitter may be entered from either end.
    std::swap(joint.head, joint.tail);
    if (type.legs == 1 && judge(design_.catalog, joint).what.empty()) judged.fault = {};
    return judged;
  }

  void check_filling(LinkId id, const Link& link, const LinkEnd& end) {
    Filling& filling = fillings_[findings_.cages(end)];
    const Filling own{end.module, link.cable};
    if (!filling.cable) filling = own;
    if (filling.module == own.module &&
        (filling.cable == own.cable || end.module || design_.optics_at(end) != nullptr))
      return;
    findings_.error(Code::media_mismatch, findings_.at(id),
                    Message("cage {cage} of {device} is given two different modules or cable ends",
                            design_.cage_of(end).name, findings_.name(end.device)),
                    "Give all the links of a cage the same module, or the same cable.");
  }

  /// A fibre of several links fills one connector of its module, and nothing else does.
  void check_connector(LinkId id, const LinkEnd& head, CableId cable, int links) {
    connectors_of_cage_.resize(findings_.cages.size());
    Id<Connectors>& row = connectors_of_cage_[findings_.cages(head)];
    if (!row) row = connectors_.add({});
    CableId& filled_by = connectors_[row].at(static_cast<std::size_t>(head.port / links));
    if (!filled_by && std::ranges::count(connectors_[row], cable) == 0) filled_by = cable;
    if (filled_by == cable) return;
    findings_.error(
        Code::media_mismatch, findings_.at(id),
        Message("{port} is not on the fibre that fills its connector", end_name(design_, head)),
        "Give the neighbouring ports of one connector the same splitter or fibre.");
  }

  Findings& findings_;
  const Design& design_;
  SegmentCursor segments_;
  std::vector<Filling> fillings_;
  PerRow<Cable, int> carried_;
  PerRow<Cable, std::uint8_t> shared_;
  std::map<Kind, Judged> judged_;
  const std::pair<const Kind, Judged>* last_ = nullptr;  ///< Neighbouring links are mostly alike.
  Table<Connectors> connectors_;  ///< Only of cages with a fibre of several links.
  std::vector<Id<Connectors>> connectors_of_cage_;
};

}  // namespace

void check_media(Findings& findings) {
  MediaChecker checker(findings);
  for (const LinkId id : findings.design.links.ids()) checker.check(id);
  checker.check_register();
}

}  // namespace railwright
