// Writes the workbook's summary and bill.

#include <fmt/format.h>

#include "emit/workbook/workbook_files.hpp"
#include "evaluate/cost/prices.hpp"
#include "model/figures/bill_words.hpp"
#include "model/figures/summary.hpp"
#include "model/names.hpp"

namespace railwright {
namespace {

// The bill's columns, by letter. Its lines start in row 2.
constexpr char spare_column = 'E';
constexpr char quantity_column = 'F';
constexpr char price_column = 'G';
constexpr char cost_column = 'H';
constexpr char first_fabric_column = 'I';  ///< The four fabrics, then the rest.

std::optional<double> in_currency(std::optional<Money> amount) {
  return amount ? std::optional(to_currency(*amount)) : std::nullopt;
}

std::string bill_range(const Design& design, char column) {
  return fmt::format("Bill!${0}$2:${0}${1}", column, design.bom.size() + 1);
}

void fact_rows(const Design& design, SheetRows& out) {
  const Summary summary = summarise(design);
  const auto words = [&](std::string_view item, std::string_view value) {
    if (!value.empty()) out.text(item).text(value).end_row();
  };
  const auto figure = [&](std::string_view item, double value, std::string_view note = {}) {
    out.text(item);
    out.amount(std::round(value * 10) / 10, value < 1000 ? CellStyle::plain : CellStyle::whole)
        .text(note, CellStyle::note)
        .end_row();
  };
  const auto count = [&](std::string_view item, auto value, std::string_view note = {}) {
    figure(item, static_cast<double>(value), note);
  };
  const std::string gaps =
      summary.omissions.empty() ? "" : "some ratings are unknown: see Assumptions";
  words("Cluster", design.name);
  words("Issue", revision_text(design.document));
  words("Incomplete", design.imported.incomplete ? incomplete_import : "");
  words("Platform", platforms_text(design));
  words("Layout", name_of(design.layout()));
  count("GPUs", summary.gpus);
  count("Nodes", summary.nodes);
  count("Racks", summary.racks, "nodes are in " + number_text(summary.compute_racks));
  count("Switches", summary.switches);
  count("Modules", summary.modules, "installed");
  count("Cables", design.cables.size(), "installed");
  figure("Cable length (m)", to_metres(summary.length_mm()));
  figure("Maximum power (kW)", to_kilowatts(summary.total.max), gaps);
  figure("Typical power (kW)", to_kilowatts(summary.total.typical), gaps);
  figure("Network power (kW)", to_kilowatts(summary.network.max), "at most");
  figure("Heat to air (kW)", to_kilowatts(summary.heat.to_air));
  if (summary.cdus > 0) figure("Heat to liquid (kW)", to_kilowatts(summary.heat.to_liquid));
  figure("Weight (kg)", to_kilograms(summary.weight), gaps);
}

/// The sum over the bill of a column's counts times the prices, and what that sum leaves out.
void cost_cells(const Design& design, char column, const Subtotal& subtotal, Count divisor,
                CellStyle look, SheetRows& out) {
  const std::string counts = bill_range(design, column);
  const std::string prices = bill_range(design, price_column);
  const std::string unpriced = fmt::format("SUMPRODUCT(({}>0)*(1-ISNUMBER({})))", counts, prices);
  out.formula(fmt::format("=SUMPRODUCT({},{}){}", counts, prices,
                          divisor > 1 ? fmt::format("/{}", divisor) : ""),
              to_currency(subtotal.amount) / static_cast<double>(divisor), look);
  out.phrase(fmt::format(R"x(=IF({0}=0,"","leaves out "&{0}&" unpriced line"&IF({0}=1,"","s")))x",
                         unpriced),
             omission_text(subtotal));
  out.end_row();
}

void cost_rows(const Design& design, const Costs& costs, SheetRows& out) {
  out.end_filter();
  out.end_row();
  out.text(costs.currency.empty() ? "Cost" : "Cost in " + costs.currency, CellStyle::bold);
  out.blank();
  out.text("follows the unit prices on the Bill sheet", CellStyle::note).end_row();
  const std::vector<std::pair<std::string, Subtotal>> parts = cost_breakdown(costs);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const bool total = i + 1 == parts.size();
    const char column = total                   ? quantity_column
                        : i + 2 == parts.size() ? spare_column
                                                : static_cast<char>(first_fabric_column + i);
    out.text(parts[i].first, total ? CellStyle::bold : CellStyle::plain);
    cost_cells(design, column, parts[i].second, 1, total ? CellStyle::bold_money : CellStyle::money,
               out);
  }
  out.text("total per GPU");
  cost_cells(design, quantity_column, costs.total, std::max<Count>(summarise(design).gpus, 1),
             CellStyle::money, out);
}

void bill_rows(const Design& design, const Costs& costs, SheetRows& out) {
  for (std::size_t i = 0; i < design.bom.size(); ++i) {
    const BomLine& line = design.bom[i];
    const LineCost& cost = costs.lines[i];
    const Part& part = design.catalog.parts[line.part];
    out.text(part.number).text(name_of(part.category)).text(part.description);
    out.number(line.installed).number(line.spare).number(line.quantity);
    out.amount(in_currency(cost.unit_price), CellStyle::input);
    out.formula(fmt::format(R"(=IF(ISNUMBER({0}{2}),{1}{2}*{0}{2},""))", price_column,
                            quantity_column, i + 2),
                in_currency(cost.cost), CellStyle::money);
    Count rest = line.quantity - line.spare;
    for (const Count count : cost.in_fabrics) {
      (count > 0 ? out.number(count) : out.blank());
      rest -= count;
    }
    (rest != 0 ? out.number(rest) : out.blank());
    out.text(why_of(line), CellStyle::prose).end_row();
  }
  out.end_filter();
  out.end_row();
  out.blank(2);
  out.text("Total", CellStyle::bold).blank(cost_column - 'D');
  cost_cells(design, quantity_column, costs.total, 1, CellStyle::bold_money, out);
}

}  // namespace

void add_summary_and_bill(Book& book, const Design& design) {
  const Costs costs =
      costs_at(design, design.catalog.prices ? *design.catalog.prices : PriceList());
  book.add_sheet("Summary", {"item", "value", "note"}, [&](SheetRows& out) {
    fact_rows(design, out);
    cost_rows(design, costs, out);
  });
  const std::string price =
      costs.currency.empty() ? "unit_price" : fmt::format("unit_price ({})", costs.currency);
  book.add_sheet("Bill",
                 {"part", "category", "description", "installed", "spare", "quantity", price,
                  "cost", "compute", "storage", "inband", "oob", "other", "why"},
                 [&](SheetRows& out) { bill_rows(design, costs, out); });
}

}  // namespace railwright
