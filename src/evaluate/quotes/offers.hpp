// A quote's lines as identified parts, and the steps of an audit.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "evaluate/quotes/audit.hpp"

namespace railwright {

/// A line of a quote in the catalog's terms.
struct Offer {
  const QuoteLine* line = nullptr;
  std::optional<Category> category;
  EntryId entry;                    ///< Unset for a line that names only a kind of part.
  PartId part;                      ///< Unset also for a cable of a length that the catalog lacks.
  std::vector<ModuleId> modules;    ///< What it may be.
  std::vector<CableTypeId> cables;  ///< What it may be.
  Millimetres length = 0;           ///< Of a cable; 0 if the line does not say.
  bool by_number = false;
  bool service = false;
  bool unclear = false;      ///< It may be an accessory of what it names, and so is not counted.
  bool open_credit = false;  ///< It takes something off the quote, and does not say what.
  PartTraits traits;
  Count quantity = 0;
  Count left = 0;  ///< Not yet given a use.

  [[nodiscard]] bool is_medium() const { return !modules.empty() || !cables.empty(); }
  /// Whether enough is known of it to give it a use.
  [[nodiscard]] bool identified() const;
  /// "'MCP7Y00-N001' (line 12)".
  [[nodiscard]] std::string name() const;
};

/// Matches each line by any of its numbers, or else by its description. The lines must outlive the
/// offers.
std::vector<Offer> identify_lines(const Design& design, const std::vector<QuoteLine>& lines);

/// Whether a line that is not counted could turn out to be this entry of the catalog.
bool could_be(const Catalog& catalog, const Offer& offer, EntryId entry, Category category);

/// The design that results from the quote's own choice of switches, adapters, arrays and PDUs, if
/// that suits the quote better. Each choice is noted in `findings`.
std::optional<Design> design_for_quote(const Design& design, const std::vector<QuoteLine>& lines,
                                       const Designer& redesign,
                                       std::vector<QuoteFinding>& findings);

/// Whether the quoted entry can stand where the design has `wanted`, with nothing else changed.
bool can_stand_in(const Catalog& catalog, EntryId quoted, EntryId wanted);

/// Each gives the offers their uses, and adds what is lacking and what is left.
void audit_devices(const Design& design, std::vector<Offer>& offers,
                   std::vector<QuoteFinding>& findings);
void audit_media(const Design& design, std::vector<Offer>& offers,
                 std::vector<QuoteFinding>& findings);

/// A finding about one line.
QuoteFinding finding_on(const Offer& offer, Code code, const Message& message, std::string fix);

/// That the quote has `quoted` of the `needed`, which are for `uses`.
QuoteFinding shortage_of(const std::string& part, const std::string& description, Category category,
                         Count needed, Count quoted, const std::vector<std::string>& uses);

}  // namespace railwright
