// Rule: a link through panels is continuous, and within its loss budget.

#include <algorithm>

#include "evaluate/design_rules/findings.hpp"
#include "model/loss.hpp"

namespace railwright {
namespace {

/// Whether a shuffle leads from one of its ports to the other. Its ports come in sets of n in and n
/// out, for fibres of n links.
bool is_crossed(const Plug& from, const Plug& to, int links) {
  return from.device == to.device && from.cage / (2 * links) == to.cage / (2 * links) &&
         from.cage / links != to.cage / links;
}

/// Follows a link's segments from its A end. Returns what is wrong with the chain, or nothing.
/// `couplers` has the cable that came first to each cage.
Message follow(const Findings& findings, const Link& link, std::span<const Segment> segments,
               std::vector<CableId>& couplers) {
  const Design& design = findings.design;
  if (segments.front().cable != link.cable)
    return "its first segment is not the cable that links.csv names";
  const CableType& first = design.type_of(design.cables[link.cable]);
  const auto used_twice = [&](const Plug& port) {
    return Message("port {port} of {device} is used twice", port.cage + 1,
                   design.devices[port.device].name);
  };
  const auto exists = [&](const Plug& port) {
    return port.cage < design.model_of(port.device).cages.size();
  };
  Plug at = plug_of(link.a);
  for (const Segment& segment : segments) {
    const Cable& cable = design.cables[segment.cable];
    const CableType& type = design.type_of(cable);
    const auto label = [&] { return cable_label(design, segment.cable); };
    if (!is_fibre(type.kind) || type.kind != first.kind || type.legs > 1 ||
        type.head.form != first.head.form)
      return {"{cable} is not straight fibre of the same kind as the rest", label()};
    if (segment.leg >= type.links) return {"{cable} has no leg {leg}", label(), segment.leg + 1};
    Plug near = cable.head;
    Plug far = design.legs_of(cable).front();
    for (Plug* plug : {&near, &far})
      plug->cage = static_cast<std::uint16_t>(plug->cage + segment.leg);
    if (design.model_of(at.device).shuffle) {
      if (far.device == at.device) std::swap(near, far);
      if (!is_crossed(at, near, links_per_fibre(design, link)) || !exists(near))
        return {"{cable} is not on a port that the shuffle joins to the cable before it", label()};
      CableId& taken = couplers[findings.cages(near)];
      if (taken && taken != segment.cable) return used_twice(near);
      taken = segment.cable;
      at = near;
    }
    if (far == at) std::swap(near, far);
    if (near != at) return {"{cable} does not start where the cable before it ends", label()};
    at = far;
    if (&segment == &segments.back()) break;
    if (design.devices[at.device].role != Role::panel || !exists(at))
      return {"{cable} does not end at a port of a panel", label()};
    if (design.catalog.type_of(design.cage_of(at)).forms.front() != type.head.form)
      return {"{cable} does not fit the panel's couplers", label()};
    CableId& taken = couplers[findings.cages(at)];
    if (taken && (taken != segment.cable || !design.model_of(at.device).shuffle))
      return used_twice(at);
    taken = segment.cable;
  }
  return at == plug_of(link.z) ? "" : "its last segment does not end at its Z port";
}

}  // namespace

void check_channels(Findings& findings) {
  const Design& design = findings.design;
  std::vector<CableId> couplers(design.segments.empty() ? 0 : findings.cages.size());
  SegmentCursor cursor(design);
  // The modules and the one cable of the last such link that passed. Its neighbours are mostly
  // alike.
  std::tuple<PartId, PartId, PartId> sound;
  for (const LinkId id : design.links.ids()) {
    const Link& link = design.links[id];
    if (!link.cable) continue;
    const std::span<const Segment> segments = cursor.of(id);
    if (!segments.empty()) {
      if (const Message fault = follow(findings, link, segments, couplers); !fault.empty()) {
        findings.error(Code::media_mismatch, findings.at(id),
                       Message("{link}: {}", link_name(design, id), fault),
                       "Make segments.csv and cables.csv agree.");
        continue;
      }
    }
    const std::tuple parts(link.a.module, link.z.module, design.cables[link.cable].part);
    const bool is_plain = segments.empty() && link.a.module && link.z.module;
    if (is_plain && std::exchange(sound, parts) == parts) continue;
    const std::array optics{design.optics_at(link.a), design.optics_at(link.z)};
    if (optics[0] == nullptr || optics[1] == nullptr) continue;
    const FibreRun run = fibre_run(design, link, segments);
    for (const Module* own : optics) {
      const Module& module = *own;
      const PartId part = module.part;
      const double loss = channel_loss_db(module.fibre, run.length_mm, run.mated_pairs,
                                          design.requirements.cabling.connector_loss_db);
      if (run.length_mm > module.reach) {
        findings.error(Code::out_of_reach, findings.at(id),
                       Message("{link}: {part} reaches {reach_m} and the fibre is {length_m}",
                               link_name(design, id), findings.number(part),
                               as_metres(module.reach), as_metres(run.length_mm)),
                       "Use modules with more reach, or a shorter fibre.");
      } else if (loss > module.loss_budget_db.value_or(loss) + 1e-9) {
        findings.error(Code::loss_budget, findings.at(id),
                       Message("{link} loses {loss_db} dB, and {part} allows {budget_db} dB",
                               link_name(design, id), as_decimal(loss, 2), findings.number(part),
                               module.loss_budget_db.value_or(0)),
                       "Use connectors with less loss, fewer panels, or single-mode modules.");
      } else {
        continue;
      }
      sound = {};
      break;
    }
  }
}

}  // namespace railwright
