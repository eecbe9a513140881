// The fields of reasons.yaml.

#include "model/record.hpp"
#include "support/files/yaml_archive.hpp"

namespace railwright {

namespace {

struct RemarkRecord {
  std::string code;
  std::string severity;
  std::string message;
  std::string fix;
  std::string path;
  Count count = 1;
  std::vector<std::string> examples;
  std::vector<MessageValue> values;
  std::vector<KeyChange> changes;
  Location where;
};

struct RationaleRecord {
  Rationale rationale;
  std::vector<KeyChange> given;
  std::vector<RemarkRecord> remarks;
};

template <typename Archive>
void reason_rows(Archive& a, std::vector<Reason>& reasons) {
  a.rows("why", reasons, [](Archive& row, Reason& reason) {
    row.field("kind", reason.kind);
    row.field("basis", reason.basis);
    row.field("subject", reason.subject);
    for (std::size_t i = 0; i < reason.figures.size(); ++i) {
      // Counts are multiplied when they are worded, so they are held far below the integers' limit.
      const bool is_count = i < index_of(ReasonFigure::checkpoints);
      const bool is_factor = i == index_of(ReasonFigure::planes) || i == index_of(ReasonFigure::up);
      row.field(names_of<ReasonFigure>()[i], reason.figures.at(i),
                {0, is_factor  ? 1e4
                    : is_count ? 2e7
                               : 1e18});
    }
  });
}

template <typename Archive>
void storage_fields(Archive& a, StorageNeed& storage) {
  a.field("read_gb_s", storage.read_gb_s);
  a.field("write_gb_s", storage.write_gb_s);
  a.field("why", storage.why);
  a.rows("tiers", storage.tiers, [](Archive& row, StorageTier& tier) {
    row.field("name", tier.name);
    row.field("capacity_tb", tier.capacity_tb, {0, 1e18});
    row.field("read_gb_s", tier.read_gb_s, {0, 1e18});
    row.field("write_gb_s", tier.write_gb_s, {0, 1e18});
    row.field("provided_by", tier.provided_by);
    reason_rows(row, tier.reasons);
  });
}

template <typename Archive>
void rationale_fields(Archive& a, RationaleRecord& record) {
  Rationale& rationale = record.rationale;
  a.rows("given", record.given, [](Archive& row, KeyChange& setting) {
    row.field("path", setting.key);
    row.field("value", setting.value);
  });
  a.rows("assumptions", rationale.assumptions, [](Archive& row, Assumption& assumption) {
    row.field("path", assumption.path);
    row.field("value", assumption.value);
    row.field("why", assumption.why);
  });
  for (const Fabric fabric : all_fabrics) {
    a.section(name_of(fabric), [&](Archive& inner) {
      inner.field("leaf", rationale.of(fabric).leaf);
      inner.field("spine", rationale.of(fabric).spine);
      reason_rows(inner, rationale.of(fabric).reasons);
    });
  }
  a.section("storage_need", [&](Archive& inner) { storage_fields(inner, rationale.storage); });
  a.field("bought_early", rationale.bought_early);
  a.field("unknown_ratings", rationale.unknown_ratings);
  a.section("slots_at_final_size", [&](Archive& inner) {
    constexpr std::array sequences{"nodes", "storage_ports", "inband_hosts", "oob_ports",
                                   "switches"};
    for (std::size_t i = 0; i < sequences.size(); ++i)
      inner.field(sequences.at(i), rationale.slots.at(i), {0, 1e8});
  });
  a.rows("remarks", record.remarks, [](Archive& row, RemarkRecord& remark) {
    row.place(remark.where);
    row.field("code", remark.code);
    row.field("severity", remark.severity);
    row.field("message", remark.message);
    row.field("fix", remark.fix);
    row.field("path", remark.path);
    row.field("count", remark.count);
    row.field("examples", remark.examples);
    row.rows("changes", remark.changes, [](Archive& inner, KeyChange& change) {
      inner.field("key", change.key);
      inner.field("value", change.value);
    });
    row.rows("values", remark.values, [](Archive& inner, MessageValue& value) {
      inner.field("name", value.name);
      inner.field("number", value.number, {-1e30, 1e30});
      inner.field("list", value.list);
      inner.field("text", value.text);
    });
  });
}

Diagnostic remark_from(const RemarkRecord& record) {
  const std::optional<Code> code = code_named(record.code);
  if (!code)
    refuse(Code::bad_value, Message("{given} is not a diagnostic's code", as_quoted(record.code)),
           "Remove the remark.", "remarks.code", record.where);
  Diagnostic remark(*code, Message::restored(record.message, record.values),
                    {record.fix, record.changes}, record.path);
  remark.severity = record.severity == name_of(Severity::note) ? Severity::note : Severity::warning;
  remark.count = record.count;
  remark.examples = record.examples;
  return remark;
}

}  // namespace

YamlValue rationale_document(const Rationale& rationale) {
  RationaleRecord record{rationale};
  for (const auto& [key, given] : rationale.given) record.given.push_back({key, given.value});
  for (const Diagnostic& remark : rationale.remarks) {
    record.remarks.push_back({std::string(describe(remark.code).name),
                              std::string(name_of(remark.severity)), remark.message, remark.fix,
                              remark.path, remark.count, remark.examples, remark.values,
                              remark.changes});
  }
  YamlWriter writer;
  rationale_fields(writer, record);
  return writer.map;
}

Rationale read_rationale_document(const YamlValue& document, const std::string& spec_file) {
  RationaleRecord record;
  YamlReader::read(document, "", [&](YamlReader& reader) { rationale_fields(reader, record); });
  for (const auto& [key, value] : record.given) record.rationale.given[key] = {value, {spec_file}};
  for (const RemarkRecord& remark : record.remarks)
    record.rationale.remarks.push_back(remark_from(remark));
  return std::move(record.rationale);
}

}  // namespace railwright
