#pragma once

#include <map>
#include <string>
#include <vector>

#include <zip.h>

namespace railwright::test {

inline std::string zip_of(const std::map<std::string, std::string>& parts) {
  zip_source_t* buffer = zip_source_buffer_create(nullptr, 0, 0, nullptr);
  zip_source_keep(buffer);
  zip_t* archive = zip_open_from_source(buffer, ZIP_TRUNCATE, nullptr);
  for (const auto& [name, bytes] : parts) {
    const zip_int64_t index = zip_file_add(
        archive, name.c_str(), zip_source_buffer(archive, bytes.data(), bytes.size(), 0), 0);
    zip_set_file_compression(archive, static_cast<zip_uint64_t>(index), ZIP_CM_STORE, 0);
  }
  zip_close(archive);
  zip_stat_t size;
  zip_source_stat(buffer, &size);
  std::string bytes(size.size, '\0');
  zip_source_open(buffer);
  zip_source_read(buffer, bytes.data(), bytes.size());
  zip_source_close(buffer);
  zip_source_free(buffer);
  return bytes;
}

/// A workbook from the XML inside each sheet, named S1, S2, ... Its shared strings are "Part" and
/// a rich "Count", and its style 1 is a date.
inline std::string workbook_of(const std::vector<std::string>& sheets) {
  std::map<std::string, std::string> parts{
      {"xl/sharedStrings.xml",
       "<sst><si><t>Part</t></si><si><r><t>Co</t></r><r><t>unt</t></r></si></sst>"},
      {"xl/styles.xml",
       R"(<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="16"/></cellXfs></styleSheet>)"}};
  std::string list;
  std::string relations =
      R"(<Relationship Type="x/sharedStrings" Target="sharedStrings.xml"/><Relationship Type="x/styles" Target="/xl/styles.xml"/>)";
  for (std::size_t i = 0; i < sheets.size(); ++i) {
    const std::string name = "S" + std::to_string(i + 1);
    parts["xl/" + name] = "<worksheet>" + sheets[i] + "</worksheet>";
    list.append("<sheet name='").append(name).append("' r:id='").append(name).append("'/>");
    relations.append("<Relationship Type='x/worksheet' Id='")
        .append(name)
        .append("' Target='")
        .append(name)
        .append("'/>");
  }
  parts["xl/workbook.xml"] = "<workbook><sheets>" + list + "</sheets></workbook>";
  parts["xl/_rels/workbook.xml.rels"] = "<Relationships>" + relations + "</Relationships>";
  return zip_of(parts);
}

}  // namespace railwright::test
