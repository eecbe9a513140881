// Reads a quote, holds it to the design, and gives the verdict.

#include "evaluate/quotes/audit.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "evaluate/quotes/offers.hpp"

namespace railwright {
namespace {

bool is_shortage(const QuoteFinding& found) {
  return found.finding.code == Code::quote_missing || found.finding.code == Code::quote_short;
}

bool is_title(const Offer& offer) {
  return !offer.line->quantity && !offer.entry && offer.line->odd_quantity.empty();
}

void list_unidentified(const std::vector<Offer>& offers, std::vector<QuoteFinding>& findings) {
  for (const Offer& offer : offers) {
    if (offer.open_credit) {
      findings.push_back(finding_on(
          offer, Code::quote_unidentified,
          Message("{item} is a credit, but it is not clear what it takes off", offer.name()),
          "Ask for a quote with the net quantities."));
      findings.back().withholds_pass = true;
      continue;
    }
    if (offer.identified() || is_title(offer)) continue;
    const std::string& odd = offer.line->odd_quantity;
    const std::string& text = offer.line->description;
    const std::string name = offer.line->numbers.empty() || text.empty()
                                 ? offer.name()
                                 : offer.name() + ", " + quote(text) + ",";
    if (offer.service) {
      findings.push_back(finding_on(
          offer, Code::quote_unidentified,
          Message("{item} is a service or a fitting, which the design does not count", name), ""));
      findings.back().finding.severity = Severity::note;
    } else if (!offer.line->quantity) {
      findings.push_back(
          finding_on(offer, Code::quote_unidentified,
                     odd.empty() ? Message("{item} has no quantity, and is not counted", name)
                                 : Message("{item} has the quantity {given}, and is not counted",
                                           name, as_quoted(odd)),
                     "Ask for its quantity as a whole number."));
    } else if (!offer.line->reservation.empty()) {
      findings.push_back(finding_on(offer, Code::quote_unidentified,
                                    Message("{item} is marked {given}, and is not counted", name,
                                            as_quoted(offer.line->reservation)),
                                    "Ask whether it will be delivered."));
    } else if (offer.unclear) {
      findings.push_back(finding_on(
          offer, Code::quote_unidentified,
          Message("{item} may be an accessory, a service or another model, and is not counted",
                  name),
          "If it is the thing itself, give its ordering number and describe it so."));
    } else {
      findings.push_back(
          finding_on(offer, Code::quote_unidentified,
                     Message("{item} could not be identified, and is not counted", name),
                     "Give its maker's part number, or describe it in a catalog file."));
    }
  }
}

/// The lines that were not counted and could make a shortage good, if together they are enough.
std::vector<const Offer*> lines_that_could_be(const Catalog& catalog, const QuoteFinding& found,
                                              const std::vector<const Offer*>& open) {
  std::vector<const Offer*> lines;
  if (!is_shortage(found) || !found.category) return lines;
  Count lacking = found.needed.value_or(0) - found.quoted.value_or(0);
  for (const Offer* offer : open) {
    if (lacking <= 0 || !could_be(catalog, *offer, found.entry, *found.category)) continue;
    lines.push_back(offer);
    lacking -= offer->line->quantity ? offer->quantity : lacking;
  }
  return lacking <= 0 ? lines : std::vector<const Offer*>();
}

/// A shortage is not certain while lines that were not understood could make it good. Each of them
/// is one part, and so excuses one shortage: the largest that it can.
Verdict verdict_of(const Catalog& catalog, const std::vector<Offer>& offers,
                   std::vector<QuoteFinding>& findings) {
  std::vector<const Offer*> open;
  for (const Offer& offer : offers) {
    if (!offer.identified() && !is_title(offer) && offer.line->quantity.value_or(1) > 0)
      open.push_back(&offer);
  }
  // Those that say the most are tried first.
  std::ranges::stable_sort(open, std::greater(), [](const Offer* offer) {
    return std::tuple(static_cast<bool>(offer->entry), offer->category.has_value(),
                      offer->quantity);
  });
  std::vector<QuoteFinding*> errors;
  for (QuoteFinding& found : findings) {
    if (found.finding.severity == Severity::error) errors.push_back(&found);
  }
  std::ranges::stable_sort(errors, std::greater(), [](const QuoteFinding* found) {
    return found->needed.value_or(0) - found->quoted.value_or(0);
  });
  Verdict verdict = std::ranges::any_of(findings, &QuoteFinding::withholds_pass)
                        ? Verdict::inconclusive
                        : Verdict::pass;
  for (QuoteFinding* found : errors) {
    std::vector<std::string> names;
    for (const Offer* line : lines_that_could_be(catalog, *found, open)) {
      names.push_back(line->name());
      std::erase(open, line);
    }
    if (!names.empty())
      found->finding.fix += fmt::format(" Or find out whether {} {} this.", some_of(names),
                                        names.size() == 1 ? "is" : "are");
    verdict = std::max(verdict, names.empty() ? Verdict::fail : Verdict::inconclusive);
  }
  return verdict;
}

/// By severity; then what stops the most: nodes, switches, modules and cables before the rest.
auto rank_of(const QuoteFinding& found) {
  return std::tuple(
      -static_cast<int>(found.finding.severity),
      found.finding.code > Code::quote_short ? found.finding.code : Code::quote_missing,
      found.category.value_or(Category::licence),
      found.quoted.value_or(0) - found.needed.value_or(0));
}

/// A quote cannot be shown to cover what the design does not know, nor to hold too much.
void allow_for_unknowns(const Design& design, QuoteAudit& audit) {
  const Count parts = std::ranges::count(design.devices, PartId::unknown(), &Device::part);
  const Count cables = std::ranges::count(design.links, CableId::unknown(), &Link::cable);
  if (parts + cables == 0) return;
  for (QuoteFinding& found : audit.findings) {
    if (found.finding.code == Code::quote_surplus)
      found.finding.fix =
          "They may be for what the design does not know. Find out before you take them off.";
  }
  audit.findings.push_back({{Code::not_examined,
                             Message("the design does not know the part of {unknown_parts} or the "
                                     "cable of {unknown_cables}, so the quote may lack those",
                                     as_count(parts, "device"), as_count(cables, "link")),
                             "To add them, edit the pack's CSV tables."}});
  audit.verdict = std::max(audit.verdict, Verdict::inconclusive);
}

AuditedLine audited_line(const Catalog& catalog, const Offer& offer) {
  if (!offer.identified()) return {*offer.line};
  const std::string taken_as =
      offer.part    ? catalog.parts[offer.part].number
      : offer.entry ? catalog.entries[offer.entry].id
                    : "any such " + name_of(offer.category.value_or(Category::equipment));
  return {*offer.line, taken_as, offer.by_number ? "number" : "description",
          offer.quantity - offer.left};
}

}  // namespace

QuoteFinding finding_on(const Offer& offer, Code code, const Message& message, std::string fix) {
  return {{code, message, std::move(fix), {}, offer.line->where},
          offer.line->name(),
          offer.category,
          std::nullopt,
          offer.quantity};
}

QuoteFinding shortage_of(const std::string& part, const std::string& description, Category category,
                         Count needed, Count quoted, const std::vector<std::string>& uses) {
  const Message has = quoted == 0 ? Message("{quoted}", MessagePart("none", {.number = 0}))
                                  : Message("{quoted}, so it is {short} short", as_number(quoted),
                                            as_number(needed - quoted));
  return {{quoted == 0 ? Code::quote_missing : Code::quote_short,
           Message("{part} ({description}): the design needs {} and the quote has {}", part,
                   description,
                   uses.size() == 1
                       ? Message("{needed}",
                                 MessagePart(uses.front(), {.number = static_cast<double>(needed)}))
                       : Message("{needed} ({uses})", as_number(needed), as_joined(uses, "; ")),
                   has),
           fmt::format("Add {}.", number_text(needed - quoted))},
          part,
          category,
          needed,
          quoted};
}

QuoteAudit audit_quote(const Design& design, const InputFile& quote, const AuditOptions& options) {
  const std::vector<QuoteLine> lines = read_quote(quote, options.sheets);
  QuoteAudit audit;
  const std::optional<Design> other =
      design_for_quote(design, lines, options.redesign, audit.findings);
  const Design& standard = other ? *other : design;
  std::vector<Offer> offers = identify_lines(standard, lines);
  audit_devices(standard, offers, audit.findings);
  audit_media(standard, offers, audit.findings);
  list_unidentified(offers, audit.findings);
  std::erase_if(audit.findings, [&](const QuoteFinding& found) {
    return is_shortage(found) && found.category && options.without.contains(*found.category);
  });
  audit.verdict = verdict_of(standard.catalog, offers, audit.findings);
  allow_for_unknowns(standard, audit);
  std::ranges::stable_sort(audit.findings, {}, rank_of);
  for (const Offer& offer : offers) audit.lines.push_back(audited_line(standard.catalog, offer));
  return audit;
}

}  // namespace railwright
