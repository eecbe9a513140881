// Looks up the names in a pack's cells.

#include "ingest/pack/reader.hpp"

#include <algorithm>

#include "support/files/format_version.hpp"
#include "support/files/yaml.hpp"

namespace railwright {

void PackReader::each_row(const std::string& file, const std::vector<std::string_view>& required,
                          const std::function<void(const TableRow&)>& on_row) {
  const std::string path = design.origin.directory + "/" + file;
  bool left_out = false;
  std::unique_lock turn(*turn_);
  std::string bytes = (*read_)(path, max_table_bytes);
  std::vector<std::string>& columns = design.origin.columns[file];
  turn.unlock();
  if (!manifest.is_as_written(file, bytes)) {
    const std::scoped_lock again(*turn_);
    design.origin.edited = true;
  }
  read_table(std::move(bytes), path, required, [&](const TableRow& row) {
    if (columns.empty()) columns = row.headings();
    try {
      on_row(row);
    } catch (const Refusal& refusal) {
      left_out = true;
      diagnostics.merge(refusal.diagnostics().front());
    }
  });
  if (left_out) diagnostics.stop_on_errors();
}

PackReader PackReader::beside(Diagnostics& sink) const {
  PackReader other(design, manifest, *read_, sink);
  other.devices = devices;
  other.turn_ = turn_;
  return other;
}

void PackReader::unknown(const TableRow& row, const Message& message) {
  refuse(Code::unknown_reference, message, "Correct the name, or add what it refers to.", {},
         row.where());
}

DeviceId PackReader::device(const TableRow& row, std::string_view name) const {
  const DeviceId id = devices.find(name);
  if (!id) unknown(row, Message("devices.csv has no device {device}", as_quoted(name)));
  return id;
}

PartId PackReader::part(const TableRow& row, std::string_view column,
                        std::initializer_list<Category> kinds) const {
  const std::string& number = row.text(column);
  if (number.empty()) return {};
  const Catalog& catalog = design.catalog;
  PartId& id = parts_[number];
  if (!id) id = catalog.find_part(number);
  // Another name for an entry will do where the entry has only one part.
  if (const EntryId entry = id ? EntryId() : catalog.find(number);
      entry && std::ranges::count(catalog.parts, entry, &Part::entry) == 1) {
    id = PartId(static_cast<std::size_t>(std::ranges::find(catalog.parts, entry, &Part::entry) -
                                         catalog.parts.begin()));
  }
  if (!id && column == "part" && std::empty(kinds) && lower(number) == unknown_cell)
    return PartId::unknown();
  if (!id)
    unknown(row, Message("{column}: the catalog has no part {part}", column, as_quoted(number)));
  const Category category = design.catalog.parts[id].category;
  if (!std::empty(kinds) && std::ranges::count(kinds, category) == 0) {
    unknown(row, Message("{column}: {part} is in the category {category}, not {expected}", column,
                         as_quoted(number), name_of(category), name_of(*kinds.begin())));
  }
  return id;
}

PartId PackReader::required_part(const TableRow& row, std::string_view column,
                                 std::initializer_list<Category> kinds) const {
  const PartId id = part(row, column, kinds);
  if (id.is_unknown()) unknown(row, Message("{column} cannot be unknown in this table", column));
  if (!id) unknown(row, Message("{column} names no part", column));
  return id;
}

void PackReader::expect(const TableRow& row, std::string_view column, std::string_view actual,
                        Severity severity) const {
  const std::string& stated = row.text(column);
  if (stated == actual || stated.empty() || match_key(stated) == match_key(actual)) return;
  Diagnostic diagnostic(
      Code::tables_disagree,
      Message("{column} says {listed}, where the other tables and the catalog give {actual}",
              column, as_quoted(stated), as_quoted(actual)),
      fmt::format("Correct {}, or what it repeats.", column), {}, row.where());
  diagnostic.severity = severity;
  diagnostics.merge(std::move(diagnostic));
}

}  // namespace railwright
