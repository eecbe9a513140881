// What the readers of a pack's tables share.

#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>

#include <fmt/format.h>

#include "ingest/pack/name_index.hpp"
#include "ingest/pack/read_pack.hpp"
#include "model/design.hpp"
#include "support/files/files.hpp"
#include "support/files/table_reader.hpp"

namespace railwright {

/// The state of reading one pack's tables into a design. A row that names what does not exist is
/// refused and left out; the reader goes on to the table's other rows.
class PackReader {
 public:
  PackReader(Design& into, const Manifest& listed, const FileResolver& read, Diagnostics& sink)
      : design(into), manifest(listed), diagnostics(sink), read_(&read) {}

  /// Reads a table, and stops if any of its rows had to be left out.
  void each_row(const std::string& file, const std::vector<std::string_view>& required,
                const std::function<void(const TableRow&)>& on_row);

  /// A reader for another thread, which knows the same devices.
  [[nodiscard]] PackReader beside(Diagnostics& sink) const;

  /// Names are unique, whatever their letter case.
  template <typename Row>
  const std::string& claim(NameIndex<Row>& names, const TableRow& row, std::string_view column,
                           Id<Row> id) {
    const std::string& name = row.text(column);
    if (name.empty())
      refuse(Code::bad_value, Message("{column} is empty", column), "Give the row a name.", {},
             row.where());
    if (!names.add(name, id)) {
      diagnostics.merge({Code::duplicate_name,
                         Message("a second {} is named {name}",
                                 column == "name" ? "device" : column, as_quoted(name)),
                         "Give each its own name.",
                         {},
                         row.where()});
    }
    return name;
  }

  [[nodiscard]] DeviceId device(const TableRow& row, std::string_view name) const;

  /// Unset for an empty cell. Refuses a part that the catalog lacks or that is of another kind.
  [[nodiscard]] PartId part(const TableRow& row, std::string_view column,
                            std::initializer_list<Category> kinds = {}) const;
  [[nodiscard]] PartId required_part(const TableRow& row, std::string_view column,
                                     std::initializer_list<Category> kinds = {}) const;

  template <typename Enum>
  [[nodiscard]] static Enum word(const TableRow& row, std::string_view column) {
    if (const std::optional<Enum> value = parse_enum<Enum>(row.text(column))) return *value;
    refuse(Code::bad_value,
           Message("{column}: {given} is not known", column, as_quoted(row.text(column))),
           suggest(row.text(column), names_of<Enum>()), {}, row.where());
  }

  /// Reports a cell that repeats another table or the catalog, and differs from it.
  void expect(const TableRow& row, std::string_view column, std::string_view actual,
              Severity severity) const;

  [[noreturn]] static void unknown(const TableRow& row, const Message& message);

  Design& design;
  const Manifest& manifest;
  Diagnostics& diagnostics;
  NameIndex<Rack> racks;
  NameIndex<Device> devices;
  NameIndex<Cable> cables;
  std::vector<std::string> cdu_names;  ///< By rack, until the devices are read.

 private:
  const FileResolver* read_;
  /// Held while a reader uses `read_` or notes a table in the design's origin.
  std::shared_ptr<std::mutex> turn_ = std::make_shared<std::mutex>();
  mutable std::unordered_map<std::string, PartId> parts_;  ///< As typed.
};

void read_racks(PackReader& reader);
void read_devices(PackReader& reader);
/// Gives each rack its CDU and its exact load.
void read_cooling(PackReader& reader);
/// The cables, links, segments and managers.
void read_wiring(PackReader& reader);
void read_observed(PackReader& reader);
void read_purchases(PackReader& reader);

}  // namespace railwright
