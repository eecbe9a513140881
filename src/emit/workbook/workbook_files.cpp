// Writes a pack's tables as sheets.

#include "emit/workbook/workbook_files.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "emit/formats/writers.hpp"
#include "emit/pack/tables.hpp"
#include "emit/workbook/cut_sheet.hpp"
#include "model/figures/provenance.hpp"
#include "model/figures/summary.hpp"

namespace railwright {
namespace {

void fabric_rows(const Design& design, SheetRows& out) {
  for (const FabricFigures& fabric : count_fabrics(design)) {
    for (const TierFigures& tier : fabric.tiers) {
      out.text(name_of(fabric.fabric))
          .text(title_of(design.protocol_of(fabric.fabric)))
          .number(fabric.planes)
          .number(fabric.endpoints)
          .milli(thousandths(fabric.oversubscription));
      out.text(name_of(tier.role))
          .text(design.catalog.id_of(tier.model))
          .number(tier.count)
          .number(tier.down)
          .number(tier.up)
          .number(tier.ports_used())
          .number(tier.ports)
          .end_row();
    }
  }
}

void assumption_rows(const Design& design, SheetRows& out) {
  const auto row = [&](std::string_view kind, std::string_view about, std::string_view value,
                       std::string_view why) {
    out.text(kind).text(about);
    out.figure(value, CellStyle::prose).text(why, CellStyle::prose).end_row();
  };

  for (const Diagnostic& diagnostic : design.diagnostics)
    row(name_of(diagnostic.severity), describe(diagnostic.code).name, diagnostic.message,
        diagnostic.fix);
  for (const Assumption& each : design.rationale.assumptions)
    row("default", each.path, each.value, each.why);
  for (const Unconfirmed& entry : unconfirmed_facts(design)) {
    for (const Fact& fact : entry.facts)
      row("unconfirmed", entry.entry + " " + fact.path, fact.value, "No source was found.");
  }
}

void add_pack_tables(Book& book, const Design& design, bool with_cabling) {
  const PackView view{design, bundle_cables(design)};
  for (const auto& [sheet, file] : {std::pair{"Racks", "racks.csv"},
                                    {"Devices", "devices.csv"},
                                    {"Power", "power.csv"},
                                    {"Cooling", "cooling.csv"},
                                    {"Cable register", "cables.csv"},
                                    {"Port map", "links.csv"},
                                    {"Segments", "segments.csv"},
                                    {"Spares", "spares.csv"}}) {
    const PackTable table = pack_table(file);
    if (table.file == "segments.csv" && design.segments.empty()) continue;
    if (!with_cabling &&
        (table.file == "cables.csv" || table.file == "links.csv" || table.file == "segments.csv")) {
      book.add_sheet(sheet, {"note"}, [&](SheetRows& out) {
        out.text(fmt::format("This table is too long for the pack's workbook. It is in {}, and "
                             "'railwright export --format xlsx' writes it over several sheets.",
                             table.file),
                 CellStyle::prose)
            .end_row();
      });
      continue;
    }
    book.add_sheet(sheet, headings_of(table, design),
                   [&](SheetRows& out) { write_table(table, view, out); });
  }
}

}  // namespace

OutputFile workbook_file(const Design& design, WorkbookLimits limits) {
  const auto write = [&design, limits](Book& book) {
    add_summary_and_bill(book, design);
    book.add_sheet("Fabrics",
                   {"fabric", "technology", "planes", "endpoints", "oversubscription", "tier",
                    "model", "count", "down", "up", "ports_used", "ports"},
                   [&](SheetRows& out) { fabric_rows(design, out); });
    add_pack_tables(book, design, design.links.size() <= limits.links);
    book.add_sheet("Assumptions", {"kind", "about", "value", "why"},
                   [&](SheetRows& out) { assumption_rows(design, out); });
    if (design.links.size() <= limits.links) add_cut_sheet(book, design);
    if (design.origin.own_bill_lines.empty()) return;

    book.add_sheet("Your bill lines", headings_of(pack_table("bom.csv"), design),
                   [&](SheetRows& out) { write_own_bill_lines(design, out); });
  };
  return xlsx_file("design.xlsx", write, limits.sheet_rows);
}

std::vector<OutputFile> workbook_files(const Design& design) {
  return {workbook_file(design, {.links = std::size_t{2} * (excel_rows - 1)})};
}

std::vector<OutputFile> xlsx_files(const ExportRequest& request, Diagnostics& /*diagnostics*/) {
  return {workbook_file(request.design)};
}

}  // namespace railwright
