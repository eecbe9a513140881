// The parts of a workbook, as ECMA-376 lays them out.

#include "emit/workbook/xlsx_parts.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "support/text.hpp"

namespace railwright {
namespace {

constexpr std::string_view xml_declaration =
    R"(<?xml version="1.0" encoding="UTF-8" standalone="yes"?>)"
    "\n";
constexpr std::string_view sheet_schema =
    "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
constexpr std::string_view relation_schema =
    "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/// `cellXfs` is in the order of CellStyle. The number formats 3 and 4 are #,##0 and #,##0.00.
constexpr std::string_view cell_styles = R"(
<fonts count="2">
<font><sz val="11"/><name val="Calibri"/><family val="2"/></font>
<font><b/><sz val="11"/><name val="Calibri"/><family val="2"/></font>
</fonts>
<fills count="4">
<fill><patternFill patternType="none"/></fill>
<fill><patternFill patternType="gray125"/></fill>
<fill><patternFill patternType="solid"><fgColor rgb="FFDDE4EE"/></patternFill></fill>
<fill><patternFill patternType="solid"><fgColor rgb="FFFFF8DC"/></patternFill></fill>
</fills>
<borders count="2">
<border><left/><right/><top/><bottom/><diagonal/></border>
<border><left/><right/><top/><bottom style="thin"><color auto="1"/></bottom><diagonal/></border>
</borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="9">
<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
<xf numFmtId="0" fontId="1" fillId="2" borderId="1" xfId="0" applyFont="1" applyFill="1" applyBorder="1"/>
<xf numFmtId="0" fontId="1" fillId="0" borderId="0" xfId="0" applyFont="1"/>
<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0" applyAlignment="1"><alignment horizontal="left" indent="1"/></xf>
<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0" applyAlignment="1"><alignment horizontal="left" wrapText="1" indent="1"/></xf>
<xf numFmtId="3" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
<xf numFmtId="4" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
<xf numFmtId="4" fontId="1" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>
<xf numFmtId="4" fontId="0" fillId="3" borderId="0" xfId="0" applyNumberFormat="1" applyFill="1"/>
</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
)";

/// The bytes at which text may need escaping.
constexpr std::array<bool, 256> special_bytes = [] {
  std::array<bool, 256> special{};
  for (std::size_t c = 0; c < ' '; ++c) special.at(c) = c != '\t' && c != '\n';
  for (const char c : {'&', '<', '>', '"', '_', '\xEF'})
    special.at(static_cast<unsigned char>(c)) = true;
  return special;
}();

/// Adds the first character of `text`, and returns its bytes.
std::size_t append_special(std::string& xml, std::string_view text) {
  // XML cannot hold these two characters, nor the controls, in any other way.
  if (text.starts_with("\uFFFE") || text.starts_with("\uFFFF")) {
    xml += text[2] == '\xBE' ? "_xFFFE_" : "_xFFFF_";
    return 3;
  }
  // A spreadsheet reads _x0041_ as the letter A, unless its underscore is itself written that way.
  const bool reads_as_a_code = text.starts_with("_x") &&
                               text.find_first_not_of("0123456789abcdefABCDEF", 2) == 6 &&
                               text[6] == '_';
  const auto c = static_cast<unsigned char>(text[0]);
  if (c < ' ' || reads_as_a_code) {
    xml += fmt::format("_x{:04X}_", c);
  } else if (c == '_' || c == 0xEF) {
    xml += text[0];
  } else {
    xml += fmt::format("&#{};", c);
  }
  return 1;
}

std::string cell_text(std::string_view text) {
  std::string xml;
  append_cell_text(xml, text);
  return xml;
}

/// From 1: "A", then "AA" after "Z".
std::string column_letters(std::size_t column) {
  std::string letters;
  for (; column > 0; column = (column - 1) / 26)
    letters.insert(letters.begin(), static_cast<char>('A' + ((column - 1) % 26)));
  return letters;
}

void frame_rows(SheetPart& sheet, bool selected) {
  std::string columns;
  for (std::size_t i = 0; i < sheet.widths.size(); ++i) {
    // The fraction is a column's padding of five pixels.
    columns += fmt::format(R"(<col min="{0}" max="{0}" width="{1}.7109375" customWidth="1"/>)",
                           i + 1, sheet.widths[i]);
  }
  const std::string last = column_letters(sheet.widths.size());
  sheet.xml.prepend(fmt::format(
      R"({}<worksheet xmlns="{}"><sheetPr><pageSetUpPr fitToPage="1"/></sheetPr>)"
      R"(<dimension ref="A1:{}{}"/><sheetViews><sheetView tabSelected="{:d}" workbookViewId="0">)"
      R"(<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>)"
      R"(<selection pane="bottomLeft"/></sheetView></sheetViews>)"
      R"(<sheetFormatPr defaultRowHeight="15"/><cols>{}</cols><sheetData>)",
      xml_declaration, sheet_schema, last, sheet.rows, selected, columns));
  sheet.xml.append(fmt::format(
      R"(</sheetData><autoFilter ref="A1:{}{}"/>)"
      R"(<pageMargins left="0.7" right="0.7" top="0.75" bottom="0.75" header="0.3" footer="0.3"/>)"
      R"(<pageSetup fitToHeight="0" orientation="landscape"/></worksheet>)",
      last, sheet.filtered_rows));
}

std::string relation(std::size_t id, std::string_view kind, std::string_view target) {
  return fmt::format(R"(<Relationship Id="rId{}" Type="{}/{}" Target="{}"/>)", id, relation_schema,
                     kind, target);
}

ZipEntry relations_entry(std::string path, std::string_view relations) {
  return ZipEntry(
      std::move(path),
      fmt::format(R"({}<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/)"
                  R"(relationships">{}</Relationships>)",
                  xml_declaration, relations));
}

std::string content_type(std::string_view path, std::string_view kind) {
  return fmt::format(R"(<Override PartName="/xl/{}" ContentType="application/)"
                     R"(vnd.openxmlformats-officedocument.spreadsheetml.{}+xml"/>)",
                     path, kind);
}

std::string sheet_path(std::size_t number) {
  return fmt::format("worksheets/sheet{}.xml", number);
}

std::string workbook_xml(const std::vector<SheetPart>& sheets) {
  std::string list;
  std::string ranges;
  for (std::size_t i = 0; i < sheets.size(); ++i) {
    const std::string name = cell_text(sheets[i].name);
    list += fmt::format(R"(<sheet name="{0}" sheetId="{1}" r:id="rId{1}"/>)", name, i + 1);
    ranges += fmt::format(
        R"(<definedName name="_xlnm._FilterDatabase" localSheetId="{0}" hidden="1">)"
        R"('{1}'!$A$1:${2}${3}</definedName>)"
        R"(<definedName name="_xlnm.Print_Titles" localSheetId="{0}">'{1}'!$1:$1</definedName>)",
        i, replace_all(name, "'", "''"), column_letters(sheets[i].widths.size()),
        sheets[i].filtered_rows);
  }
  return fmt::format(
      R"({}<workbook xmlns="{}" xmlns:r="{}"><bookViews><workbookView/></bookViews>)"
      R"(<sheets>{}</sheets><definedNames>{}</definedNames><calcPr fullCalcOnLoad="1"/></workbook>)",
      xml_declaration, sheet_schema, relation_schema, list, ranges);
}

}  // namespace

SheetPart::SheetPart(std::string title, std::size_t number)
    : name(std::move(title)), xml("xl/" + sheet_path(number)) {}

void append_cell_text(std::string& xml, std::string_view text) {
  while (!text.empty()) {
    const auto plain = static_cast<std::size_t>(
        std::ranges::find_if(text, [](unsigned char c) { return special_bytes.at(c); }) -
        text.begin());
    xml += text.substr(0, plain);
    text.remove_prefix(plain);
    if (!text.empty()) text.remove_prefix(append_special(xml, text));
  }
}

std::vector<ZipEntry> workbook_entries(std::vector<SheetPart> sheets) {
  std::string types =
      content_type("workbook.xml", "sheet.main") + content_type("styles.xml", "styles");
  std::string relations = relation(sheets.size() + 1, "styles", "styles.xml");
  for (std::size_t number = 1; number <= sheets.size(); ++number) {
    types += content_type(sheet_path(number), "worksheet");
    relations += relation(number, "worksheet", sheet_path(number));
  }
  std::vector entries{
      ZipEntry(
          "[Content_Types].xml",
          fmt::format(
              R"({}<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">)"
              R"(<Default Extension="rels" ContentType="application/)"
              R"(vnd.openxmlformats-package.relationships+xml"/>)"
              R"(<Default Extension="xml" ContentType="application/xml"/>{}</Types>)",
              xml_declaration, types)),
      relations_entry("_rels/.rels", relation(1, "officeDocument", "xl/workbook.xml")),
      ZipEntry("xl/workbook.xml", workbook_xml(sheets)),
      relations_entry("xl/_rels/workbook.xml.rels", relations),
      ZipEntry("xl/styles.xml", fmt::format(R"({}<styleSheet xmlns="{}">{}</styleSheet>)",
                                            xml_declaration, sheet_schema, cell_styles))};
  for (SheetPart& sheet : sheets) {
    frame_rows(sheet, &sheet == sheets.data());
    entries.push_back(std::move(sheet.xml));
  }
  return entries;
}

}  // namespace railwright
