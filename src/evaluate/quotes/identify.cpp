// Finds the catalog's entry for each line of a quote.

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <unordered_map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "evaluate/quotes/descriptions.hpp"
#include "evaluate/quotes/offers.hpp"
#include "support/scanner.hpp"

namespace railwright {
namespace {

struct KnownName {
  EntryId entry;
  PartId part;
  Millimetres length = 0;
};

/// NVIDIA's code for a length, in both styles of number: 030 is 30 m and 01A is 1.5 m.
Millimetres length_in_code(std::string_view code) {
  const bool half = code.ends_with('a');
  const std::optional<Count> metres =
      code.size() == 3 ? whole_of(code.substr(0, half ? 2 : 3)) : std::nullopt;
  return metres ? (static_cast<Millimetres>(*metres) * metre) + (half ? metre / 2 : 0) : 0;
}

/// The words of a text, in which a hyphen or a point may be part of a number.
std::vector<std::string> tokens_of(std::string text) {
  std::ranges::replace_if(text, [](char c) { return contains("()[]{},;:/#\"'|", {&c, 1}); }, ' ');
  const std::vector<std::string_view> words = words_of(text);
  return {words.begin(), words.end()};
}

/// Whether a description of one kind of thing may name a part of another. People call a GPU node a
/// server, and an NVL72 a rack.
bool is_of_kind(Category named, Category own, bool loosely) {
  const auto coarse = [&](Category category) {
    if (category == Category::fibre) return Category::cable;
    const bool is_box = category == Category::server || category == Category::rack ||
                        category == Category::appliance || category == Category::storage;
    return is_box && loosely ? Category::node : category;
  };
  return coarse(named) == coarse(own);
}

/// Of a credit, what it is for.
std::string text_of(const QuoteLine& line) {
  const std::string text = line.description.empty() ? join(line.numbers, ", ") : line.description;
  const std::size_t at = line.is_credit ? lower(text).find(" for ") : std::string::npos;
  return at != std::string::npos && starts_with_any(lower(text), {"credit", "return"})
             ? text.substr(at + std::string_view(" for ").size())
             : text;
}

class LineIdentifier {
 public:
  explicit LineIdentifier(const Design& design) : catalog_(design.catalog) {
    for (const BomLine& line : design.bom)
      usual_part_.emplace(catalog_.parts[line.part].entry, line.part);
    for (const PartId id : catalog_.parts.ids()) {
      const Part& part = catalog_.parts[id];
      usual_part_.emplace(part.entry, id);
      names_.emplace(match_key(part.number), KnownName{part.entry, id, part.length});
      descriptions_.emplace(match_key(part.description), KnownName{part.entry, id, part.length});
    }
    for (const auto& [number, id] : catalog_.part_numbers)
      names_.emplace(match_key(number),
                     KnownName{catalog_.parts[id].entry, id, catalog_.parts[id].length});
    for (const auto& [id, part] : usual_part_) add_entry_names(id, catalog_.parts[part]);
  }

  [[nodiscard]] Offer identify(const QuoteLine& line) const {
    const std::string text = text_of(line);
    Offer offer = unidentified(line, text);
    const PartTraits& traits = offer.traits;
    const auto same = descriptions_.find(match_key(text));
    const Subject subject = same != descriptions_.end() ? Subject::the_thing : subject_in(text);
    for (const std::string& number : line.numbers) {
      const std::optional<KnownName> known = by_number(match_key(number));
      if (!known) continue;
      // A model's name beside "PSU" says what the supply is for. An ordering number says more.
      const bool is_model = !known->part && known->length == 0;
      const bool can_have_accessories =
          !line.description.empty() && category_of(*known) < Category::cord;
      if (is_model && can_have_accessories && traits.service) break;
      offer.by_number = true;
      const Category category = category_of(*known);
      offer.unclear =
          can_have_accessories &&
          (subject >= (is_model ? Subject::unclear : Subject::accessory_first) ||
           (subject == Subject::accessory && !lists_what_it_is(text)) ||
           (is_model && traits.category && !is_of_kind(*traits.category, category, true)));
      return as_entry(std::move(offer), *known);
    }
    if (same != descriptions_.end()) return as_entry(std::move(offer), same->second);
    offer.service = traits.service;
    if (traits.service) return offer;
    const std::optional<KnownName> known = named_anywhere(line, text, traits);
    const bool medium = traits.category && is_medium(*traits.category);
    offer.unclear = traits.category != Category::licence &&
                    (subject == Subject::unclear || (!medium && traits.category < Category::cord &&
                                                     has_strange_head(text, subject, known)));
    if (medium) offer.left = offer.quantity *= traits.pieces;
    if (known && is_other_node(text, traits, *known)) {
      offer.category = Category::node;
      offer.unclear = true;
      return offer;
    }
    if (known) return as_entry(std::move(offer), *known);
    for (const ModuleId id : catalog_.modules.ids()) {
      if (traits.category == Category::module && describes(traits, catalog_.modules[id]))
        offer.modules.push_back(id);
    }
    for (const CableTypeId id : catalog_.cables.ids()) {
      if ((traits.category == Category::cable || traits.category == Category::fibre) &&
          describes(traits, catalog_.cables[id]))
        offer.cables.push_back(id);
    }
    // A module's description gives its reach, which tells apart those that differ in nothing else.
    const auto other_reach = [&](ModuleId id) {
      return catalog_.modules[id].reach != traits.length;
    };
    if (!std::ranges::all_of(offer.modules, other_reach)) std::erase_if(offer.modules, other_reach);
    return offer;
  }

 private:
  /// A family of cables, as the text before and after the length in its numbers.
  struct Family {
    std::string before;
    std::string after;
    bool coded = true;
    EntryId entry;
  };

  static Offer unidentified(const QuoteLine& line, const std::string& text) {
    const Count quantity = std::max<Count>(line.quantity.value_or(0), 0);
    PartTraits traits = traits_of(text);
    // "Cat5e" may stand in the column of numbers.
    if (!traits.category && !traits.service) {
      if (PartTraits whole = traits_of(join(line.numbers, " ") + ' ' + text);
          whole.category == Category::cable)
        traits = std::move(whole);
    }
    if (traits.length == 0)
      traits.length = traits_of(line.length + (real_of(line.length) ? " m" : "")).length;
    return {.line = &line,
            .category = traits.category,
            .length = traits.length,
            .traits = traits,
            .quantity = quantity,
            .left = quantity};
  }

  [[nodiscard]] Category category_of(const KnownName& known) const {
    return catalog_.parts[known.part ? known.part : usual_part_.at(known.entry)].category;
  }

  /// "DGX H100 system standard support", beside the node's own number.
  static bool lists_what_it_is(const std::string& text) {
    const std::string words = spaced(text);
    return contains_any(words, {" system ", " server "}) &&
           contains_any(words, {" support ", " warranty "});
  }

  /// One chassis is sold with several kinds and counts of GPU.
  [[nodiscard]] bool is_other_node(const std::string& text, const PartTraits& traits,
                                   const KnownName& known) const {
    if (catalog_.entries[known.entry].section != Section::platforms) return false;
    const PlatformFacts& own = catalog_.models[catalog_.row_of<DeviceModel>(known.entry)].platform;
    if (traits.gpus > 0 && traits.gpus != own.gpus && !own.rack) return true;
    const std::string words = spaced(text);
    return !contains(words, spaced(own.gpu)) &&
           std::ranges::any_of(catalog_.models, [&](const DeviceModel& other) {
             return !other.platform.gpu.empty() && contains(words, spaced(other.platform.gpu));
           });
  }

  /// No list has every accessory. What a line is, is the last thing that its first clause names, so
  /// that must be the device or say what it is like.
  [[nodiscard]] bool has_strange_head(const std::string& text, Subject subject,
                                      const std::optional<KnownName>& known) const {
    std::string own;
    if (known) {
      const Entry& entry = catalog_.entries[known->entry];
      own = spaced(fmt::format("{} {} {} {} {}", entry.id, entry.name, entry.vendor,
                               fmt::join(entry.aliases, " "),
                               catalog_.parts[usual_part_.at(known->entry)].description));
    }
    const std::string lead = subject_of(text);
    const std::string clause = spaced(lead.substr(0, lead.find_first_of(",;")));
    const std::vector<std::string_view> words = words_of(clause);
    const bool is_node = known && category_of(*known) == Category::node;
    bool strange = false;
    bool has_noun = false;
    for (const std::string_view word : words) {
      // From its first counted fitting on, a line lists what the device has.
      if (has_noun && !strange && whole_of(word) && subject == Subject::the_thing &&
          contains_any(clause, {" psu", " fan", " power suppl", " support "}))
        return false;
      if (contains(own, fmt::format(" {} ", word)) || vendors_.contains(std::string(word)))
        continue;
      const bool is_other_box =
          is_node && is_any(word, {"rack", "cabinet", "storage", "array", "enclosure"});
      has_noun = has_noun || is_device_noun(word);
      strange = is_other_box || (is_device_noun(word) ? false : strange || !is_descriptive(word));
    }
    return strange;
  }

  /// A number or a model in the description. Outside its subject only one of the same kind counts:
  /// "cable for the QM9700" is no switch.
  [[nodiscard]] std::optional<KnownName> named_anywhere(const QuoteLine& line,
                                                        const std::string& text,
                                                        const PartTraits& traits) const {
    const std::optional<KnownName> inside =
        named_in(join(line.numbers, " ") + ' ' + subject_of(text), traits, true);
    const bool in_brackets = !contains_any(spaced(text), {" for ", " with "});
    if (!inside && !traits.category && !in_brackets) return std::nullopt;
    const std::string rest = text.substr(std::min(subject_of(text).size(), text.size()));
    const std::optional<KnownName> outside =
        named_in(rest, traits, in_brackets && traits.category == Category::server);
    const bool says_more =
        outside && (!inside || (outside->entry == inside->entry && !inside->part));
    return says_more ? outside : inside;
  }

  void add_entry_names(EntryId id, const Part& part) {
    const Entry& entry = catalog_.entries[id];
    for (const std::string& word : tokens_of(lower(entry.vendor))) vendors_.insert(word);
    for (const std::string& name : {entry.id, entry.name})
      names_.emplace(match_key(name), KnownName{id});
    for (const std::string& alias : entry.aliases) {
      const std::string name = match_key(alias);
      const Millimetres length =
          part.cable && name.size() > 6 ? length_in_code(name.substr(name.size() - 3)) : 0;
      names_.emplace(name, KnownName{id, {}, length});
      if (length > 0) families_.push_back({name.substr(0, name.size() - 3), "", true, id});
    }
    if (const YamlValue* pattern = entry.facts->find("part");
        pattern != nullptr && part.cable && contains(pattern->text, "}")) {
      families_.push_back({match_key(pattern->text.substr(0, pattern->text.find('{'))),
                           match_key(pattern->text.substr(pattern->text.find('}'))),
                           contains(pattern->text, "{code}"), id});
    }
  }

  [[nodiscard]] std::optional<KnownName> by_number(const std::string& number) const {
    if (const auto found = names_.find(number); found != names_.end()) return found->second;
    for (const Family& family : families_) {
      if (number.size() <= family.before.size() + family.after.size() ||
          !number.starts_with(family.before) || !number.ends_with(family.after))
        continue;
      const std::string code = number.substr(
          family.before.size(), number.size() - family.before.size() - family.after.size());
      const Millimetres length = family.coded ? length_in_code(code)
                                 : code.size() <= 3
                                     ? static_cast<Millimetres>(whole_of(code).value_or(0)) * metre
                                     : 0;
      if (length > 0) return KnownName{family.entry, {}, length};
    }
    return std::nullopt;
  }

  /// "CBL-MFP7E10-N003".
  [[nodiscard]] std::optional<KnownName> after_resellers_prefix(const std::string& word) const {
    const std::optional<KnownName> known = by_number(match_key(word.substr(word.find('-') + 1)));
    return known && (known->part || known->length > 0) ? known : std::nullopt;
  }

  /// The longest run of up to five words that is a number or a model, if it is the kind of thing
  /// that the description says. A model gives way to its own ordering number.
  [[nodiscard]] std::optional<KnownName> named_in(const std::string& text, const PartTraits& traits,
                                                  bool loosely) const {
    constexpr std::size_t max_words = 5;
    const std::vector<std::string> words = tokens_of(text);
    std::optional<KnownName> model;
    for (std::size_t length = max_words; length > 0; --length) {
      for (std::size_t first = 0; first + length <= words.size(); ++first) {
        const auto run = std::span(words).subspan(first, length);
        std::optional<KnownName> known = by_number(match_key(join({run.begin(), run.end()}, "")));
        if (!known && length == 1 && traits.category) known = after_resellers_prefix(run.front());
        if (!known ||
            (traits.category && !is_of_kind(*traits.category, category_of(*known), loosely)))
          continue;
        if (!model || (known->entry == model->entry && !model->part && model->length == 0))
          model = known;
      }
    }
    return model;
  }

  [[nodiscard]] Offer as_entry(Offer offer, const KnownName& known) const {
    offer.entry = known.entry;
    offer.part = known.part ? known.part : usual_part_.at(known.entry);
    const Part& part = catalog_.parts[offer.part];
    offer.category = part.category;
    if (part.module) offer.modules = {part.module};
    if (!part.cable) return offer;
    offer.cables = {part.cable};
    // Where the number and the words plainly disagree, only the shorter is certain.
    if (known.length > 0 && (offer.length == 0 || 5 * offer.length > 4 * known.length))
      offer.length = known.length;
    const std::vector<PartId>& lengths = catalog_.cables[part.cable].lengths;
    const auto same = std::ranges::find(lengths, offer.length,
                                        [&](PartId id) { return catalog_.parts[id].length; });
    offer.part = same != lengths.end() ? *same : PartId();
    return offer;
  }

  const Catalog& catalog_;
  std::map<EntryId, PartId> usual_part_;  ///< The design's, where it has one.
  std::unordered_map<std::string, KnownName> names_;
  std::unordered_map<std::string, KnownName> descriptions_;
  std::vector<Family> families_;
  std::set<std::string> vendors_;
};

}  // namespace

bool Offer::identified() const {
  if (!line->quantity || !category || unclear || !line->reservation.empty()) return false;
  // Of these, only the model says whether it will do.
  const bool needs_model = category == Category::node || category == Category::network_switch ||
                           category == Category::module || category == Category::cable ||
                           category == Category::fibre;
  return entry || is_medium() || !needs_model;
}

std::string Offer::name() const {
  return fmt::format("{} (line {})", quote(line->name()), line->where.line);
}

std::vector<Offer> identify_lines(const Design& design, const std::vector<QuoteLine>& lines) {
  const LineIdentifier identifier(design);
  std::vector<Offer> offers;
  offers.reserve(lines.size());
  for (const QuoteLine& line : lines) offers.push_back(identifier.identify(line));
  // A credit takes its part off the other lines.
  for (Offer& credit : offers) {
    Count owed = -std::min<Count>(credit.line->quantity.value_or(0), 0);
    for (Offer& offer : offers) {
      if (owed == 0) break;
      const bool same = credit.entry ? offer.entry == credit.entry &&
                                           (credit.length == 0 || offer.length == credit.length)
                                     : credit.category && offer.category == credit.category;
      const Count taken = same && offer.identified() ? std::min(owed, offer.quantity) : 0;
      offer.left = offer.quantity -= taken;
      owed -= taken;
    }
    const bool of_hardware = !credit.service || contains(spaced(credit.line->name()), " rma ");
    credit.open_credit = credit.line->is_credit && of_hardware &&
                         (credit.category || !credit.line->numbers.empty()) &&
                         (owed > 0 || !credit.line->quantity);
  }
  return offers;
}

bool could_be(const Catalog& catalog, const Offer& offer, EntryId entry, Category category) {
  if (offer.identified() || offer.service) return false;
  if (offer.entry) return can_stand_in(catalog, offer.entry, entry);
  if (offer.category && !is_of_kind(*offer.category, category, true)) return false;
  const PartTraits& traits = offer.traits;
  const bool speaks_of_media =
      !traits.kinds.empty() || !traits.forms.empty() || !traits.gbps.empty();
  if (!offer.category && !speaks_of_media) return !offer.line->numbers.empty();
  const Section section = catalog.entries[entry].section;
  if (section == Section::modules)
    return allows(traits, catalog.modules[catalog.row_of<Module>(entry)]);
  if (category == Category::cable || category == Category::fibre)
    return allows(traits, catalog.cables[catalog.row_of<CableType>(entry)]);
  return offer.category || (traits.kinds.empty() && category <= Category::network_switch);
}

}  // namespace railwright
