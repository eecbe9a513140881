#include "helpers/support.hpp"
#include "support/files/csv_writer.hpp"
#include "support/files/table_reader.hpp"
#include "support/files/yaml.hpp"
#include "support/quantity.hpp"

namespace railwright::test {
namespace {

double quantity(const std::string& text, Unit unit) {
  return parse_quantity(text, {unit}, "gpus", {});
}

std::string complaint(const std::string& text, Unit unit) {
  const std::vector<Diagnostic> refusal = refusal_by([&] { quantity(text, unit); });
  return refusal.empty() ? "accepted" : refusal.front().message;
}

TEST(Quantity, ReadsCountsAsPeopleTypeThem) {
  for (const char* text : {"1024", "1,024", "1 024", "1_024", "1'024", "+1024", "01024", "1024.0",
                           "1.024e3", "1024 GPUs", " 1024 "}) {
    EXPECT_EQ(quantity(text, Unit::count), 1024) << text;
  }
  EXPECT_EQ(quantity("1.048.576", Unit::count), 1048576);
  EXPECT_EQ(quantity("1,31,072", Unit::count), 131072);
}

TEST(Quantity, ConvertsUnits) {
  for (const char* text : {"25", "25 kW", "25kW", "25KW", "25000 W", "25,000 W", "0.025 MW"})
    EXPECT_DOUBLE_EQ(quantity(text, Unit::kilowatts), 25) << text;
  EXPECT_EQ(quantity("25,5 kW", Unit::kilowatts), 25.5);
  EXPECT_EQ(quantity("1.234,5", Unit::kilowatts), 1234.5);
  EXPECT_EQ(quantity("42U", Unit::rack_units), 42);
  EXPECT_EQ(quantity("400G", Unit::gbps), 400);
  EXPECT_EQ(quantity("1.5 PB", Unit::terabytes), 1500);
  EXPECT_EQ(quantity("2 days", Unit::seconds), 172800);
  EXPECT_DOUBLE_EQ(quantity("10 ft", Unit::metres), 3.048);
  EXPECT_EQ(quantity("2:1", Unit::ratio), 2);
  EXPECT_DOUBLE_EQ(quantity("4 : 3", Unit::ratio), 4.0 / 3);
}

TEST(Quantity, NamesWhatIsAmbiguousOrWrong) {
  EXPECT_THAT(complaint("1.024", Unit::count), HasSubstr("ambiguous"));
  EXPECT_THAT(complaint("16k", Unit::count), HasSubstr("ambiguous"));
  EXPECT_THAT(complaint("25,500", Unit::kilowatts), HasSubstr("25500 or 25.500"));
  EXPECT_THAT(complaint("0.03", Unit::percent), HasSubstr("0.03% or 3%"));
  EXPECT_THAT(complaint("25 kg", Unit::kilowatts), HasSubstr("wrong unit"));
  EXPECT_THAT(complaint("25 kVA", Unit::kilowatts), HasSubstr("wrong unit"));
  for (const char* bits : {"40 Gb/s", "1 Tb/s", "800 Mb/s", "40 Gib/s"})
    EXPECT_THAT(complaint(bits, Unit::gb_per_s), HasSubstr("wrong unit"));
  EXPECT_THAT(complaint("400 GB/s", Unit::gbps), HasSubstr("wrong unit"));
  EXPECT_THAT(complaint("30", Unit::seconds), HasSubstr("no unit"));
  EXPECT_THAT(complaint("10,24", Unit::count), HasSubstr("not a whole number"));
  EXPECT_THAT(complaint("1e999", Unit::count), HasSubstr("over the limit"));
  for (const char* text : {"", "many", "nan", "inf", "1,,0", "1 2", "--3", "."})
    EXPECT_THAT(complaint(text, Unit::count), HasSubstr("not a number")) << text;
  EXPECT_THAT(complaint("2:0", Unit::ratio), HasSubstr("not a number"));
}

std::string utf16(const std::string& ascii, bool little_endian, bool mark) {
  std::string bytes = !mark ? "" : little_endian ? "\xFF\xFE" : "\xFE\xFF";
  for (const char c : ascii) bytes += little_endian ? std::string{c, '\0'} : std::string{'\0', c};
  return bytes;
}

TEST(Yaml, ReadsEveryEncodingAndLineEnd) {
  const std::string text = "a: 1\r\nb: two\r\n";
  for (const std::string& bytes :
       {text, "\xEF\xBB\xBF" + text, utf16(text, true, true), utf16(text, false, true),
        utf16(text, true, false), std::string("a: 1\rb: two"),
        std::string("a:\xC2\xA0"
                    "1\n\t\nb:\ttwo\t\n"),
        std::string(R"({"a": 1, "b": "two"})")}) {
    EXPECT_EQ(parse_yaml(bytes, "f").inline_text(), "{a: 1, b: two}");
  }
  EXPECT_EQ(parse_yaml("a: Z\xFCrich", "f").inline_text(), "{a: Zürich}");
}

TEST(Yaml, ExpandsAliasesAndMergeKeys) {
  EXPECT_EQ(parse_yaml("a: &x {p: 1, q: 2}\nb: {<<: *x, q: 3}", "f").find("b")->inline_text(),
            "{q: 3, p: 1}");
}

TEST(Yaml, RefusesRunawayInput) {
  std::string laughs = "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n";
  for (int i = 1; i < 12; ++i) {
    laughs += "a" + std::to_string(i) + ": &a" + std::to_string(i) + " [" +
              join(Words(10, "*a" + std::to_string(i - 1)), ", ") + "]\n";
  }
  std::string dashes;
  for (int i = 0; i < 5000; ++i) dashes += "- ";
  for (const std::string& text :
       {laughs, std::string(3'000'000, '['), std::string(40, '[') + std::string(40, ']'), dashes,
        std::string("a: &a [*a]")}) {
    EXPECT_THAT(codes_of(refusal_by([&] { parse_yaml(text, "f"); })), ElementsAre("LIMIT_EXCEEDED"))
        << text.substr(0, 20);
  }
}

TEST(Yaml, WritesTextThatReadsBackTheSame) {
  const Words awkward{"null", "~",     "2:1",        "# not a comment", "a: b", "- c",
                      "no",   "*star", "\"quoted\"", "Zürich",          "[x]"};
  YamlValue document;
  document.set("words", YamlValue::list(awkward));
  const YamlValue again = parse_yaml(to_yaml(document), "f");
  Words read;
  for (const YamlValue& item : again.find("words")->items) read.push_back(item.text);
  EXPECT_EQ(read, awkward);
}

Words cells_in(const std::string& csv) {
  Words cells;
  read_table(csv, "t.csv", {"part", "count"}, [&](const TableRow& row) {
    cells.push_back(row.text("part") + "=" + row.text("count"));
  });
  return cells;
}

TEST(Table, ReadsTablesAsPeopleSaveThem) {
  for (const std::string& csv :
       {std::string("part,count\nA,1\n\"B, C\",2\n"), std::string("Part;COUNT\r\nA;1\r\nB, C;2"),
        std::string("sep=;\ncount;part\n1;A\n2;B, C\n"),
        std::string("Our bill,,\n\n part \t count \nA\t1\t\n\t\nPart\tCount\n B, C \t2\n"),
        utf16("part\tcount\r\nA\t1\r\nB, C\t2\r\n", true, true)}) {
    EXPECT_THAT(cells_in(csv), ElementsAre("A=1", "B, C=2")) << csv;
  }
}

TEST(Table, NamesTheLineOfAFault) {
  EXPECT_EQ(
      diagnostic_of(refusal_by([] { cells_in("part,count\nA,1\n\n\"B,2\n"); }), Code::bad_syntax)
          .where.line,
      4);
  EXPECT_EQ(diagnostic_of(refusal_by([] { cells_in("part,count\nA,1,024\n"); }), Code::bad_syntax)
                .where.line,
            2);
  EXPECT_THAT(
      diagnostic_of(refusal_by([] { cells_in("part,qty\nA,1\n"); }), Code::missing_key).message,
      HasSubstr("count"));
}

TEST(Table, TextNeverBecomesAFormulaAndReadsBack) {
  for (const std::string text : {"=1+1", "+x", "-x", "@SUM(A1)", "'=already", "=\"a\",b"}) {
    std::string csv;
    CsvWriter out([&](std::string_view bytes) { csv += bytes; }, {"part", "count"});
    out.text(text).number(1).end_row();
    out.finish();
    EXPECT_EQ(csv.find_first_not_of('"', csv.find('\n') + 1), csv.find('\'')) << csv;
    EXPECT_THAT(cells_in(csv), ElementsAre(text + "=1"));
  }
}

}  // namespace
}  // namespace railwright::test
