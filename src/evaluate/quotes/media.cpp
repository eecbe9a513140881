// What the allotment of a quote's modules and cables means for its buyer.

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "evaluate/quotes/stock.hpp"
#include "support/text.hpp"

namespace railwright {
namespace {

std::string plug_text(const std::string& top, const std::vector<std::string>& forms, int ports,
                      int gbps) {
  return fmt::format("{}{}, {} x {}G", top.empty() ? "" : top + "-top ", upper(join(forms, "/")),
                     ports, gbps);
}

class MediaReporter {
 public:
  MediaReporter(const Design& design, std::vector<Offer>& offers,
                std::vector<QuoteFinding>& findings)
      : design_(design),
        catalog_(design.catalog),
        allotment_(allot_media(design, offers)),
        findings_(findings) {
    for (const Offer& offer : offers) {
      if (offer.is_medium() && offer.identified() && offer.quantity > 0)
        offers_[kinds_of(offer).front()].push_back(&offer);
    }
  }

  void run() {
    for (const auto& [kind, use] : allotment_.kinds) {
      if (use.lacking.count > 0) report_shortage(kind, use);
    }
    std::vector<std::string> without_spares;
    for (const auto& [kind, offers] : offers_) {
      Count used = 0;
      Count left = 0;
      for (const Offer* offer : offers) {
        used += offer->quantity - offer->left;
        left += offer->left;
      }
      const double percent = design_.requirements.spares_of(part_of(kind).category);
      const Count spares =
          used == 0 ? 0
                    : ceil_of(static_cast<double>(used) * std::max(percent, 10.0) / 100) +
                          std::ssize(offers);
      // What is left of a kind that is short is of the wrong lengths, which the shortage gives.
      const auto use = allotment_.kinds.find(kind);
      const bool is_short = use != allotment_.kinds.end() && use->second.lacking.count > 0;
      if (left > spares && !is_short)
        report_leftover(*std::ranges::max(offers, {}, &Offer::left), left, used);
      for (const Offer* offer : offers) {
        report_reach(*offer);
        report_vagueness(*offer);
      }
      if (left == 0 && percent > 0 && allotment_.kinds.at(kind).lacking.count == 0)
        without_spares.push_back(offers.front()->line->name());
      if (allotment_.served.contains(offers.front()) && !is_in_design(*offers.front())) {
        findings_.push_back(finding_on(
            *offers.front(), Code::quote_differs,
            Message("{item} is not the design's part, but fits {uses}", offers.front()->name(),
                    as_list(purposes_of(allotment_.kinds.at(kind), false))),
            ""));
      }
    }
    if (!without_spares.empty()) {
      findings_.push_back({{Code::quote_differs,
                            Message("the quote leaves no spares of {parts}",
                                    as_summary(some_of(without_spares), without_spares)),
                            "The design adds some, for parts that arrive faulty."}});
    }
  }

 private:
  [[nodiscard]] const Part& part_of(const MediumKind& kind) const {
    return catalog_.parts[kind.module ? catalog_.modules[kind.module].part
                                      : catalog_.cables[kind.cable].lengths.front()];
  }

  [[nodiscard]] bool is_in_design(const Offer& offer) const {
    return std::ranges::any_of(design_.bom, [&](const BomLine& line) {
      const Part& part = catalog_.parts[line.part];
      return std::ranges::count(offer.modules, part.module) +
                 std::ranges::count(offer.cables, part.cable) >
             0;
    });
  }

  static std::vector<std::string> purposes_of(const KindUse& use, bool counts) {
    std::vector<std::string> purposes;
    for (const auto& [purpose, count] : use.purposes) {
      std::string text = fmt::format("{} {}", title_of(purpose.first), purpose.second);
      if (counts && purpose.second == "leaf-spine links")
        text += ", the uplinks that join its switches";
      purposes.push_back(counts ? fmt::format("{} for {}", number_text(count), text) : text);
    }
    return purposes;
  }

  /// The shortest cable of a kind that reaches; unset if none is made.
  [[nodiscard]] PartId long_enough(const MediumKind& kind, Millimetres length) const {
    if (kind.module) return {};
    for (const PartId id : catalog_.cables[kind.cable].lengths) {
      if (catalog_.parts[id].length >= length) return id;
    }
    return {};
  }

  void report_shortage(const MediumKind& kind, const KindUse& use) {
    const Part& part = part_of(kind);
    const Entry& entry = catalog_.entries[part.entry];
    const auto quoted = offers_.find(kind);
    const Offer* offer = quoted != offers_.end() ? quoted->second.front() : nullptr;
    const bool generic = offer != nullptr && !offer->entry;
    const std::string family = entry.vendor.empty() ? entry.id : upper(entry.id);
    const std::string name = generic ? offer->line->name() : kind.module ? part.number : family;
    QuoteFinding& found = findings_.emplace_back(
        shortage_of(name, generic ? name_of(part.category) : entry.name, part.category, use.needed,
                    use.needed - use.lacking.count, purposes_of(use, true)));
    found.entry = part.entry;
    if (offer != nullptr) found.finding.where = offer->line->where;
    if (kind.module) return;
    std::map<std::pair<Millimetres, PartId>, Count> lengths;
    bool all_reach = true;
    for (const MediumNeed& need : allotment_.unmet) {
      if (std::ranges::count(need.kinds, kind) == 0) continue;
      PartId enough = long_enough(kind, need.length);
      all_reach = all_reach && enough;
      for (const MediumKind& other : need.kinds)
        enough = enough ? enough : long_enough(other, need.length);
      if (enough) ++lengths[{catalog_.parts[enough].length, enough}];
    }
    std::vector<std::string> orders;
    orders.reserve(lengths.size());
    for (const auto& [cut, count] : lengths)
      orders.push_back(
          fmt::format("{} of {}", number_text(count), catalog_.parts[cut.second].number));
    if (!all_reach) {
      found.finding.fix =
          fmt::format("It is not made long enough for routes of {}, so add {}.", use.lacking.text(),
                      orders.empty() ? "optics for those" : list_text(orders));
      return;
    }
    found.finding.fix = generic || orders.empty()
                            ? fmt::format("Add {}, for routes of {}.",
                                          number_text(use.lacking.count), use.lacking.text())
                            : fmt::format("Add {}.", list_text(orders));
  }

  void add_no_reach(const Offer& offer, const RouteRange& routes) {
    Millimetres reach = 0;
    for (const MediumKind& kind : kinds_of(offer))
      reach = std::max(reach, reach_of(catalog_, offer, kind));
    const std::string_view is = !offer.modules.empty()  ? "reaches"
                                : offer.length == reach ? "is"
                                                        : "is made no longer than";
    QuoteFinding& found = findings_.emplace_back(finding_on(
        offer, Code::quote_no_reach,
        Message("{item} {} {reach_m}, which is too short for {routes} of {}", offer.name(), is,
                as_metres(reach), as_count(routes.count, "route"), routes.text()),
        "Order longer parts, or optics where copper cannot reach. The pack's cables.csv has every "
        "route."));
    found.needed = routes.count;
  }

  void report_vagueness(const Offer& offer) {
    const auto builds = allotment_.builds.find(&offer);
    if (builds == allotment_.builds.end() || builds->second.size() < 2) return;
    findings_.push_back(
        finding_on(offer, Code::quote_unidentified,
                   Message("{item} is one part, but would have to be {kinds}", offer.name(),
                           as_list({builds->second.begin(), builds->second.end()})),
                   "Ask for its ordering number."));
    findings_.back().withholds_pass = true;
  }

  void report_reach(const Offer& offer) {
    if (const auto reach = allotment_.too_long.find(&offer); reach != allotment_.too_long.end()) {
      findings_.push_back(
          finding_on(offer, Code::quote_no_reach,
                     Message("{item} is {length_m}, and the modules reach only {reach_m}",
                             offer.name(), as_metres(offer.length), as_metres(reach->second)),
                     "Order shorter fibres."));
      findings_.back().finding.severity = Severity::warning;
    }
    if (const auto routes = allotment_.too_short.find(&offer);
        routes != allotment_.too_short.end()) {
      add_no_reach(offer, routes->second);
    } else if (const auto served = allotment_.served.find(&offer);
               served != allotment_.served.end() && offer.length == 0 && offer.modules.empty()) {
      findings_.push_back(finding_on(
          offer, Code::not_examined,
          Message("{item} gives no length; its routes are {}", offer.name(), served->second.text()),
          "Ask for the lengths."));
      findings_.back().finding.severity = Severity::warning;
    }
  }

  [[nodiscard]] bool fits(const MediumKind& kind, const Link& link, const LinkEnd& end,
                          bool tail) const {
    const Socket socket = socket_at(design_, link, end);
    const Protocol protocol = design_.protocol_of(link);
    if (kind.module)
      return links_per_connector(catalog_, catalog_.modules[kind.module], socket, protocol) > 0;
    return (tail ? tail_fits : head_fits)(catalog_, catalog_.cables[kind.cable], socket, protocol);
  }

  [[nodiscard]] std::string cage_text(const Link& link, const LinkEnd& end) const {
    const CageType& type = catalog_.type_of(design_.cage_of(end));
    return fmt::format("the {} cages of the {} are {} {}", title_of(link.fabric),
                       catalog_.entry_of(design_.devices[end.device].model).name,
                       plug_text(type.top, type.forms, end.split, link.gbps),
                       title_of(design_.protocol_of(link)));
  }

  [[nodiscard]] std::string medium_text(const MediumKind& kind) const {
    if (kind.module) {
      const Module& module = catalog_.modules[kind.module];
      return fmt::format("it is {}{}",
                         plug_text(module.shell.top, {module.shell.form}, module.connectors,
                                   module.lanes * module.optical_gbps),
                         module.protocols.infiniband ? "" : ", Ethernet only");
    }
    const CableType& cable = catalog_.cables[kind.cable];
    if (is_fibre(cable.kind))
      return fmt::format("it is {} with {} plugs",
                         cable.kind == CableKind::mmf ? "multimode" : "single-mode",
                         upper(cable.head.form));
    return fmt::format(
        "it ends in {}{}{}", cable.links == cable.legs ? "single-port " : "",
        plug_text(cable.tail.top, {cable.tail.form}, cable.links / cable.legs, cable.gbps),
        cable.protocols.infiniband ? "" : ", Ethernet only");
  }

  /// What stops this kind from meeting a need that it could be mistaken for; empty if it is
  /// nothing like it.
  [[nodiscard]] std::string obstacle(const MediumKind& kind, const MediumNeed& need) const {
    const Link& link = *need.link;
    const MediumKind& wanted = need.kinds.front();
    if (kind.module) {
      if (!wanted.module) return {};
      const Module& module = catalog_.modules[kind.module];
      if (module.shell.form.substr(0, 3) != catalog_.modules[wanted.module].shell.form.substr(0, 3))
        return {};
      return fits(kind, link, *need.end, false)
                 ? "the rest of its links is for another fibre, connector or speed"
                 : cage_text(link, *need.end);
    }
    const CableType& cable = catalog_.cables[kind.cable];
    if (is_fibre(cable.kind)) {
      const bool fibre = wanted.cable && is_fibre(catalog_.cables[wanted.cable].kind);
      return fibre ? "the modules take " +
                         quote(catalog_.entries[catalog_.cables[wanted.cable].entry].name)
                   : "";
    }
    for (const auto& [head, tail] : {std::pair(&link.z, &link.a), std::pair(&link.a, &link.z)}) {
      if (fits(kind, link, *head, false) && !fits(kind, link, *tail, true))
        return cage_text(link, *tail);
    }
    return wanted.cable && !is_fibre(catalog_.cables[wanted.cable].kind) &&
                   catalog_.cables[wanted.cable].kind != CableKind::cat &&
                   !fits(kind, link, link.a, true)
               ? cage_text(link, link.a)
               : "";
  }

  [[nodiscard]] bool fits_anywhere(const MediumKind& kind) const {
    return (kind.cable && is_fibre(catalog_.cables[kind.cable].kind)) ||
           std::ranges::any_of(design_.links, [&](const Link& link) {
             if (kind.module)
               return fits(kind, link, link.a, false) || fits(kind, link, link.z, false);
             return (fits(kind, link, link.a, false) && fits(kind, link, link.z, true)) ||
                    (fits(kind, link, link.z, false) && fits(kind, link, link.a, true));
           });
  }

  void report_leftover(const Offer& offer, Count left, Count used) {
    const std::vector<MediumKind> kinds = kinds_of(offer);
    std::map<std::string, Count> obstacles;
    std::set<const Link*> meant_for;
    // A fibre that fits some links is no mistake for another.
    const bool spare_fibre = used > 0 && offer.category == Category::fibre;
    for (const MediumNeed& need : allotment_.unmet) {
      const std::string text = spare_fibre ? "" : obstacle(kinds.front(), need);
      if (text.empty()) continue;
      ++obstacles[text];
      const Millimetres route = need.link->cable ? design_.cables[need.link->cable].routed : 0;
      if (offer.modules.empty() && offer.length > 0 && route > offer.length &&
          !is_fibre(catalog_.cables[offer.cables.front()].kind) &&
          meant_for.insert(need.link).second)
        allotment_.too_short[&offer].add(route);
    }
    const Message many("{count} of {item}", as_number(left), offer.name());
    if (obstacles.empty() &&
        std::ranges::any_of(kinds, [&](const MediumKind& kind) { return fits_anywhere(kind); })) {
      findings_.push_back(finding_on(
          offer, Code::quote_surplus,
          Message("{} are surplus: the design has a use for {used}", many, as_number(used)),
          "Take them off the quote, but for a few spares."));
      return;
    }
    std::vector<std::string> reasons;
    reasons.reserve(obstacles.size());
    for (const auto& [text, count] : obstacles) reasons.push_back(text);
    std::ranges::stable_sort(reasons, std::greater(),
                             [&](const std::string& text) { return obstacles[text]; });
    reasons.resize(std::min<std::size_t>(reasons.size(), 2));
    findings_.push_back(finding_on(
        offer, Code::quote_no_fit,
        Message("{} do not fit: {medium}, but {}", many, medium_text(kinds.front()),
                reasons.empty() ? "no link of the design takes that"
                                : Message("{}", join(reasons, "; "))),
        allotment_.unmet.empty() ? "Take them off the quote."
                                 : "Replace them with the parts that are missing or short."));
  }

  const Design& design_;
  const Catalog& catalog_;
  Allotment allotment_;
  std::map<MediumKind, std::vector<const Offer*>> offers_;
  std::vector<QuoteFinding>& findings_;
};

}  // namespace

void audit_media(const Design& design, std::vector<Offer>& offers,
                 std::vector<QuoteFinding>& findings) {
  MediaReporter(design, offers, findings).run();
}

}  // namespace railwright
