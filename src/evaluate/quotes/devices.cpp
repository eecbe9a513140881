// Everything in a bill but its modules and cables.

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "evaluate/quotes/descriptions.hpp"
#include "evaluate/quotes/offers.hpp"
#include "model/figures/bill_words.hpp"

namespace railwright {
namespace {

struct DeviceNeed {
  const BomLine* line = nullptr;
  const Part* part = nullptr;
  Count lacking = 0;
  std::vector<const Offer*> offers;
};

class DeviceAuditor {
 public:
  DeviceAuditor(const Design& design, std::vector<Offer>& offers,
                std::vector<QuoteFinding>& findings)
      : design_(design), offers_(offers), findings_(findings) {
    for (const BomLine& line : design.bom) {
      const Part& part = design.catalog.parts[line.part];
      if (!is_medium(part.category)) needs_.push_back({&line, &part, line.installed});
    }
  }

  void run() {
    give([](const Offer& offer, const DeviceNeed& need) {
      return offer.entry == need.part->entry && offer.category == need.part->category;
    });
    give([&](const Offer& offer, const DeviceNeed& need) {
      return offer.entry && offer.entry != need.part->entry &&
             can_stand_in(design_.catalog, offer.entry, need.part->entry);
    });
    give([&](const Offer& offer, const DeviceNeed& need) {
      return !offer.entry && offer.category == need.part->category && shares_a_word(offer, need);
    });
    give([](const Offer& offer, const DeviceNeed& need) {
      return !offer.entry && offer.category == need.part->category &&
             offer.category != Category::licence;
    });
    report_shortages();
    report_stand_ins();
    for (const Offer& offer : offers_) {
      if (offer.left > 0 && offer.identified() && !offer.is_medium()) report_leftover(offer);
    }
  }

 private:
  /// Tells a "UFM licence" from a "Base Command licence", and a C13 cord from a C19 one.
  [[nodiscard]] bool shares_a_word(const Offer& offer, const DeviceNeed& need) const {
    const std::string text = match_key(offer.line->description + offer.line->name());
    const std::vector<std::string> words = split(design_.catalog.entries[need.part->entry].id, '-');
    return std::ranges::any_of(words, [&](const std::string& word) {
      return word.size() > 2 && word != "licence" && word != "cord" &&
             text.find(word) != std::string::npos;
    });
  }

  template <typename Suits>
  void give(const Suits& suits) {
    for (DeviceNeed& need : needs_) {
      for (Offer& offer : offers_) {
        if (need.lacking == 0 || offer.left == 0 || !offer.identified() || !suits(offer, need) ||
            (!offer.entry && falls_short(offer.traits, design_.catalog, need.part->entry)))
          continue;
        const Count taken = std::min(need.lacking, offer.left);
        offer.left -= taken;
        need.lacking -= taken;
        need.offers.push_back(&offer);
        // Nothing says how many of an unknown array do the work of the design's.
        if (!offer.entry && offer.category == Category::storage) need.lacking = offer.left = 0;
      }
    }
  }

  [[nodiscard]] std::string consequence(Category category) const {
    if (category == Category::appliance)
      return "Without it, its InfiniBand fabric has no subnet manager.";
    const Supplies& supplies = design_.catalog.models[design_.groups.front().platform].supplies;
    const int feeds = design_.halls.front().feeds;
    if (category != Category::pdu || feeds < 2 || supplies.count == 0) return {};
    const Count left = supplies.count - ceil_div(supplies.count, feeds - 1);
    if (left >= supplies.needed) return {};
    return fmt::format(
        "A compute rack needs a PDU on each of {} feeds: with {}, losing a feed leaves a node {} "
        "of its {} supplies, and it needs {}.",
        feeds, feeds - 1, left, supplies.count, supplies.needed);
  }

  /// PDUs, racks and cords are counted together, since a quote seldom tells their models apart.
  void report_shortages() {
    std::map<std::pair<Category, PartId>, std::vector<const DeviceNeed*>> pools;
    for (const DeviceNeed& need : needs_) {
      const Category category = need.part->category;
      const bool pooled =
          (category == Category::pdu || category == Category::rack || category == Category::cord) &&
          std::ranges::none_of(need.offers,
                               [](const Offer* offer) { return static_cast<bool>(offer->entry); });
      pools[{category, pooled ? PartId() : need.line->part}].push_back(&need);
    }
    for (const auto& [key, members] : pools) {
      Count needed = 0;
      Count lacking = 0;
      std::vector<std::string> numbers;
      std::vector<std::string> uses;
      Location where;
      for (const DeviceNeed* need : members) {
        needed += need->line->installed;
        lacking += need->lacking;
        numbers.push_back(need->part->number);
        for (const Term& term : need->line->terms) {
          if (!term.is_spare())
            uses.push_back(
                fmt::format("{} for {}", number_text(term.count), purpose_text(term.purpose)));
        }
        if (!need->offers.empty()) where = need->offers.front()->line->where;
      }
      if (lacking == 0) continue;
      const std::string what = members.size() > 1
                                   ? name_of(key.first)
                                   : name_of(key.first) + ": " + members.front()->part->description;
      QuoteFinding& found = findings_.emplace_back(
          shortage_of(list_text(numbers), what, key.first, needed, needed - lacking, uses));
      found.finding.where = where;
      found.entry = members.front()->part->entry;
      if (const std::string more = consequence(key.first); !more.empty())
        found.finding.fix += ' ' + more;
      const Catalog& catalog = design_.catalog;
      const bool of_managers =
          key.first == Category::panel &&
          catalog.models[catalog.row_of<DeviceModel>(members.front()->part->entry)].cable_manager;
      if (key.first != Category::cord && !of_managers) continue;
      found.finding.severity = Severity::warning;
      found.finding.fix =
          of_managers ? "Ask whether the racks come with cable management, and add it if not."
                      : "Ask whether the devices ship with cords, and add them if not.";
    }
  }

  void report_stand_ins() {
    std::map<const Offer*, std::vector<std::string>> taken_for;
    for (const DeviceNeed& need : needs_) {
      for (const Offer* offer : need.offers) {
        if (offer->entry != need.part->entry) taken_for[offer].push_back(need.part->number);
      }
    }
    for (const auto& [offer, parts] : taken_for) {
      findings_.push_back(
          offer->entry
              ? finding_on(
                    *offer, Code::quote_differs,
                    Message("{item} can stand in for {parts}", offer->name(), as_list(parts)), "")
              : finding_on(*offer, Code::not_examined,
                           Message("{item} is counted as {parts}, but its model is not known",
                                   offer->name(), as_list(parts)),
                           "Check its ratings and its ports against the design's."));
    }
  }

  /// What the design's other parts already hold of this, in words; empty if nothing.
  [[nodiscard]] std::string held_inside(const Offer& offer) const {
    const Catalog& catalog = design_.catalog;
    Count count = 0;
    PartId whole;
    for (const Device& device : design_.devices) {
      if (!device.included_in ||
          (offer.entry ? catalog.models[device.model].entry != offer.entry
                       : catalog.models[device.model].category != offer.category))
        continue;
      if (offer.part && catalog.parts[offer.part].category != catalog.models[device.model].category)
        continue;
      ++count;
      whole = device.included_in;
    }
    if (whole && offer.part != whole)
      return fmt::format("{} come inside the {}", number_text(count),
                         catalog.parts[whole].description);
    // Where any group has slots for them, adapters are bought.
    const auto has_slots = [&](const NodeGroup& group) {
      return std::ranges::count(design_.platform_of(group).cards, Fabric::compute,
                                &FittedCards::fabric) > 0;
    };
    const ModelId platform = design_.groups.front().platform;
    const DeviceModel& node = catalog.models[platform];
    const std::vector<HostPort> ports = host_ports(node, Use::compute);
    if (offer.category != Category::adapter || ports.empty() ||
        std::ranges::any_of(design_.groups, has_slots))
      return {};
    return fmt::format("the adapters are already built in: each {} has {} {} compute ports inside",
                       catalog.entry_of(platform).name, ports.size(),
                       node.cages[ports.front().cage].adapter);
  }

  void report_leftover(const Offer& offer) {
    Count spares = 0;
    bool lacking_its_kind = false;
    for (const DeviceNeed& need : needs_) {
      if (offer.entry ? can_stand_in(design_.catalog, offer.entry, need.part->entry)
                      : offer.category == need.part->category)
        spares += need.line->spare;
      lacking_its_kind =
          lacking_its_kind || (need.lacking > 0 && need.part->category == offer.category &&
                               offer.category != Category::licence);
    }
    if (offer.left <= spares) return;
    const Message many("{count} of {item}", as_number(offer.left), offer.name());
    if (const std::string inside = held_inside(offer); !inside.empty() && !lacking_its_kind) {
      findings_.push_back(finding_on(offer, Code::quote_built_in,
                                     Message("{} are not needed: {}", many, inside),
                                     "Take them off the quote."));
    } else if (lacking_its_kind && offer.left == offer.quantity) {
      findings_.push_back(
          finding_on(offer, Code::quote_no_fit,
                     Message("{item} cannot take the place of the design's own: it "
                             "differs in model, ports, speed, protocol or power",
                             offer.name()),
                     "Replace it with the part that is missing, or change the spec to this one."));
    } else {
      findings_.push_back(finding_on(offer, Code::quote_surplus,
                                     Message("{} have no use in the design", many),
                                     "Take them off the quote, unless they are meant as spares."));
    }
  }

  const Design& design_;
  std::vector<Offer>& offers_;
  std::vector<QuoteFinding>& findings_;
  std::vector<DeviceNeed> needs_;
};

}  // namespace

void audit_devices(const Design& design, std::vector<Offer>& offers,
                   std::vector<QuoteFinding>& findings) {
  DeviceAuditor(design, offers, findings).run();
}

}  // namespace railwright
