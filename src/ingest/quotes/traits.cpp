// What the words of a quote's description say of a part.

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "ingest/quotes/quote.hpp"
#include "support/scanner.hpp"

namespace railwright {
namespace {

class Phrase {
 public:
  explicit Phrase(std::string_view text) : text_(spaced(text)) {}

  /// Whether it has one of these words or phrases, or its plural.
  [[nodiscard]] bool has(std::initializer_list<std::string_view> words) const {
    return std::ranges::any_of(words, [&](std::string_view word) {
      const std::string start = ' ' + std::string(word);
      return contains(text_, start + ' ') || contains(text_, start + "s ") ||
             contains(text_, start + "es ");
    });
  }
  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string text_;
};

/// In "switch 64 ports 2 power supplies 2 cords", what follows the noun says nothing of the kind,
/// unless it follows at once: "switch cable".
std::string before_fittings(std::string_view clause) {
  std::string text = spaced(clause);
  const std::vector<std::string_view> words = words_of(text);
  for (std::size_t i = 0; i + 2 < words.size(); ++i) {
    const bool lists_ports = whole_of(words[i + 1]) && words[i + 2].starts_with("port");
    if (is_any(words[i], {"switch", "server", "system"}) && lists_ports)
      return text.substr(0, words[i + 1].data() - text.data());
  }
  return text;
}

void find_category(const Phrase& words, PartTraits& traits) {
  const bool cable =
      words.has({"cable", "dac", "aoc", "acc", "aec", "lead", "splitter", "breakout", "copper",
                 "twinax", "cat5e", "cat6", "cat6a", "cat 5e", "cat 6", "cat 6a"});
  std::optional<Category>& category = traits.category;
  if (words.has(
          {"licence", "license", "subscription", "entitlement", "software", "windows", "vmware"})) {
    category = Category::licence;
  } else if (words.has({"cable management", "cable manager", "cable tray"})) {
    traits.service = true;
  } else if (words.has({"power cord", "power cable", "c13", "c14", "c19", "c20"}) &&
             !words.has({"pdu"})) {
    category = Category::cord;
  } else if (words.has({"pdu", "power distribution", "power shelf", "power shelves"})) {
    category = Category::pdu;
  } else if (words.has({"patch panel", "cassette"})) {
    category = Category::panel;
  } else if (words.has({"transceiver", "module", "optic"}) && !cable &&
             !words.has({"fibre optic", "fiber optic"})) {
    category = Category::module;
  } else if (cable || words.has({"fibre", "fiber", "trunk", "jumper", "patch cord"})) {
    category = Category::cable;
  } else if (words.has({"adapter", "nic", "hca", "dpu", "supernic", "card"})) {
    category = Category::adapter;
  } else if (words.has({"switch", "leaf", "spine"})) {
    category = Category::network_switch;
  } else if (words.has({"ufm", "subnet manager"})) {
    category = Category::appliance;
  } else if (words.has({"storage", "array", "filesystem"})) {
    category = Category::storage;
  } else if (words.has({"cdu", "coolant"})) {
    category = Category::cdu;
  } else if (words.has({"gpu", "dgx", "hgx", "nvl72"})) {
    category = Category::node;
  } else if (words.has({"server", "superserver", "node", "xeon", "epyc"})) {
    category = Category::server;
  } else if (words.has({"rack", "cabinet", "enclosure"})) {
    category = Category::rack;
  }
  // A server's description may name its adapters, so their makers' names count last.
  if (!category && !traits.service && words.has({"connectx", "bluefield"}))
    category = Category::adapter;
}

void find_kinds(const Phrase& words, PartTraits& traits) {
  std::vector<CableKind>& kinds = traits.kinds;
  if (words.has({"cat5e", "cat6", "cat6a", "cat 5e", "cat 6", "cat 6a", "rj45"})) {
    kinds = {CableKind::cat};
  } else if (words.has({"aoc", "active optical", "active fiber", "active fibre"})) {
    kinds = {CableKind::aoc};
  } else if (words.has({"acc", "aec", "active copper"})) {
    kinds = {CableKind::acc};
  } else if (words.has({"dac", "copper", "twinax", "direct attach"})) {
    kinds = {CableKind::dac};
  } else if (words.has({"multimode", "multi mode", "mmf", "mm", "om3", "om4", "om5", "sr", "sr4",
                        "sr8", "2xsr4", "vr4", "850nm"})) {
    kinds = {CableKind::mmf};
  } else if (words.has({"singlemode", "single mode", "smf", "sm", "os2", "dr", "dr1", "dr4", "dr8",
                        "2xdr4", "fr", "fr4", "2xfr4", "lr4", "cwdm4", "1310nm"})) {
    kinds = {CableKind::smf};
  } else if (words.has({"fibre", "fiber"})) {
    kinds = {CableKind::mmf, CableKind::smf};
  }
}

/// "400g", "400gbe", "2x400g", "ndr": the speed in all, and the ports that it is divided among.
std::pair<int, int> speed_of(std::string_view word) {
  static const std::map<std::string_view, int> generation_gbps{
      {"edr", 100}, {"hdr", 200}, {"ndr200", 200}, {"ndr", 400}, {"xdr", 800}};
  Scanner text(word);
  int ports = 1;
  int gbps = text.at_digit() ? text.number() : 0;
  if (gbps > 0 && gbps <= 8 && text.take("x"))
    ports = std::exchange(gbps, text.at_digit() ? text.number() : 0);
  if (const auto named = generation_gbps.find(text.rest());
      named != generation_gbps.end() && gbps == 0)
    return {ports * named->second, ports};
  if (word == "1.6t" || word == "1.6tb") return {1600, 1};
  const bool unit = text.rest() == "g" || text.rest().starts_with("gb") || text.rest() == "ge";
  return {unit && text.good() ? ports * gbps : 0, ports};
}

Millimetres length_of(std::string_view word) {
  for (const auto& [unit, millimetres] :
       std::initializer_list<std::pair<std::string_view, double>>{{"km", 1e6},
                                                                  {"cm", 10},
                                                                  {"m", 1e3},
                                                                  {"meter", 1e3},
                                                                  {"meters", 1e3},
                                                                  {"metre", 1e3},
                                                                  {"metres", 1e3},
                                                                  {"ft", 304.8}}) {
    if (!word.ends_with(unit)) continue;
    const double value =
        real_of(word.substr(0, word.size() - unit.size())).value_or(0) * millimetres;
    if (value > 0 && value < 1e8) return static_cast<Millimetres>(std::lround(value));
  }
  return 0;
}

/// Closes up "2 x 400 G", "30 m" and "QSFP DD", so that each figure is one word.
std::string with_units_joined(std::string text) {
  text = replace_all(replace_all(std::move(text), " x ", "x"), "qsfp dd", "qsfpdd");
  text = replace_all(replace_all(std::move(text), " feet ", " ft "), " mtp", " mpo");
  for (const int fibres : {12, 16, 24, 32})
    text =
        replace_all(std::move(text), fmt::format("mpo {} ", fibres), fmt::format("mpo{} ", fibres));
  for (const std::string unit :
       {"m ", "cm ", "km ", "ft ", "meter", "metre", "g ", "gb", "kw ", "kva "}) {
    for (std::size_t at = text.find(' ' + unit); at != std::string::npos;
         at = text.find(' ' + unit, at + 1)) {
      if (at > 0 && is_digit(text[at - 1])) text.erase(at, 1);
    }
  }
  return text;
}

void find_figures(const Phrase& words, PartTraits& traits) {
  const std::string text = with_units_joined(words.text());
  bool after_to = false;
  for (std::string_view word : words_of(text)) {
    after_to = after_to || word == "to";
    const auto [gbps, ports] = speed_of(word);
    if (gbps > 0) traits.gbps.push_back(gbps);
    if (gbps > 0 && ports > 1 && !after_to) traits.ports = ports;
    if (ports > 1 && after_to) traits.legs = ports;
    if (word.size() > 2 && word[1] == 'x' && is_digit(word[0])) word.remove_prefix(2);
    if (word.starts_with("osfp")) traits.forms.emplace_back("osfp");
    if (word.starts_with("qsfp") || word.starts_with("sfp")) traits.forms.emplace_back(word);
    if (word == "finned" || word == "ihs") traits.tops.emplace_back("finned");
    if (word == "flat" || word == "rhs" || word == "flt") traits.tops.emplace_back("flat");
    if (traits.connector.empty() && (word.starts_with("mpo") || word.starts_with("mtp")))
      traits.connector = is_any(word, {"mpo16", "mpo24", "mpo32"}) ? word : "mpo";
    if (traits.connector.empty() && word == "lc") traits.connector = "lc";
    if (word == "apc" || word == "upc") traits.polish = word;
  }
}

/// The figure in "42u" or "80kw"; 0 for any other word.
double figure_in(std::string_view word, std::string_view unit) {
  constexpr double largest = 1e5;
  const double figure =
      word.ends_with(unit) ? real_of(word.substr(0, word.size() - unit.size())).value_or(0) : 0;
  return figure > 0 && figure < largest ? figure : 0;
}

void find_sizes(const Phrase& phrase, PartTraits& traits) {
  const std::string text = with_units_joined(phrase.text());
  const std::vector<std::string_view> words = words_of(text);
  Millimetres reach = 0;
  double volts = 0;
  double amps = 0;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const auto word_at = [&](std::size_t at) { return at < words.size() ? words[at] : ""; };
    const std::string_view word = words[i];
    const bool is_reach =
        is_any(word_at(i - 1), {"reach", "max", "over"}) || word_at(i - 2) == "up";
    if (Millimetres& length = is_reach ? reach : traits.length; length == 0)
      length = length_of(word);
    const auto count = static_cast<int>(std::max(figure_in(word, ""), figure_in(word, "x")));
    if (is_any(word_at(i + 1), {"gpu", "gpus"}) && count <= 16 && traits.gpus == 0)
      traits.gpus = count;
    if (count > 0 && (is_any(word_at(i + 1), {"pack", "pk"}) ||
                      (word_at(i - 1) == "of" && is_any(word_at(i - 2), {"pack", "box", "bag"}))))
      traits.pieces = count;
    traits.height_u = std::max(traits.height_u, static_cast<int>(figure_in(word, "u")));
    traits.most_kw = std::max({traits.most_kw, figure_in(word, "kw"), figure_in(word, "kva"),
                               1000 * figure_in(word, "mw")});
    volts = std::max(volts, figure_in(word, "v"));
    amps = std::max(amps, figure_in(word, "a"));
  }
  if (traits.length == 0) traits.length = reach;
  // The volts may be those of one phase.
  if (traits.most_kw == 0) traits.most_kw = 3 * volts * amps / 1000;
}

void find_plugs(const Phrase& words, PartTraits& traits) {
  if (traits.category == Category::module && words.has({"fr4", "2xfr4", "lr4", "cwdm4"}))
    traits.connector = "lc-cwdm4";
  // Modules take duplex LC, or MPO without pins in the crossed polarity.
  if (traits.category == Category::fibre && !traits.trunk &&
      words.has({"simplex", "sc", "st", "male", "pinned", "type a", "polarity a"}))
    traits.connector = "other";
}

/// "Server with 8x MI300X".
bool lists_gpus(std::string_view description) {
  const std::string text = spaced(description);
  const std::size_t with = text.find(" with ");
  return with != std::string::npos && !contains(text, " no gpu") &&
         Phrase(text.substr(with)).has({"gpu", "hgx", "instinct", "h100", "h200", "b200", "b300"});
}

std::string with_feet_spelt(std::string_view description) {
  std::string text;
  for (std::size_t i = 0; i < description.size(); ++i) {
    const bool is_feet = description[i] == '\'' && i > 0 && is_digit(description[i - 1]) &&
                         (i + 1 == description.size() || !is_digit(description[i + 1]));
    text += is_feet ? "ft " : description.substr(i, 1);
  }
  return text;
}

}  // namespace

std::string spaced(std::string_view text) {
  const std::string source = replace_all(lower(text), "\u00D7", "x");
  std::string result = " ";
  for (std::size_t i = 0; i < source.size(); ++i) {
    const char c = source[i];
    const bool point = (c == '.' || c == ',') && is_digit(result.back()) && i + 1 < source.size() &&
                       is_digit(source[i + 1]);
    // A comma before three digits groups them.
    if (point && c == ',' &&
        std::min(source.find_first_not_of("0123456789", i + 1), source.size()) == i + 4)
      continue;
    if (point || is_digit(c) || (c >= 'a' && c <= 'z')) {
      result += point ? '.' : c;
    } else if (result.back() != ' ') {
      result += ' ';
    }
  }
  return result.back() == ' ' ? result : result + ' ';
}

std::string subject_of(std::string_view description) {
  const std::string text = lower(description);
  std::size_t end = text.size();
  for (const char* mark : {" with ", " w/", " incl", " for ", "("})
    end = std::min(end, text.find(mark, 1));
  return text.substr(0, end);
}

PartTraits traits_of(std::string_view description) {
  PartTraits traits;
  const Subject subject = subject_in(description);
  // The first clause that names a kind of thing says what the line is.
  for (const std::string& clause : split(subject_of(description), ',')) {
    if (!traits.category && !traits.service) find_category(Phrase(before_fittings(clause)), traits);
  }
  if (subject >= Subject::accessory && traits.category != Category::licence) {
    traits.service = true;
    traits.category.reset();
  }
  if (traits.category == Category::server && lists_gpus(description))
    traits.category = Category::node;
  const Phrase words(with_feet_spelt(description));
  find_kinds(words, traits);
  find_figures(words, traits);
  find_sizes(words, traits);
  if (words.has({"twin", "twin port", "dual port"})) traits.ports = 2;
  if (words.has({"single port"}) && traits.ports == 0) traits.ports = 1;
  if (words.has({"splitter", "breakout"})) {
    if (traits.legs == 0) traits.legs = words.has({"1 2"}) ? 2 : words.has({"1 4"}) ? 4 : -1;
  } else if (traits.ports == traits.legs) {
    traits.legs = 0;
  }
  traits.trunk = words.has({"trunk"});
  traits.ethernet_only = words.has({"ethernet only"});
  traits.infiniband = words.has({"ib", "infiniband", "edr", "hdr"}) &&
                      !contains_any(words.text(), {" eth", "gbe", " vpi "});
  // "MPO-12 OM4 7 m" is a fibre, though it does not say so.
  const bool has_only_plugs = !traits.category && !traits.service && !traits.connector.empty() &&
                              traits.length > 0 && traits.gbps.empty() && traits.forms.empty();
  if ((traits.category == Category::cable || has_only_plugs) && !traits.kinds.empty() &&
      is_fibre(traits.kinds.front()))
    traits.category = Category::fibre;
  find_plugs(words, traits);
  return traits;
}

}  // namespace railwright
