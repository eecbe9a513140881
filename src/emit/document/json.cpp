// Writes diagnostics as JSON, and frames a document.

#include "emit/document/json.hpp"

#include "support/files/format_version.hpp"

namespace railwright {

namespace {

Json value_json(const MessageValue& value) {
  if (!value.number) return value.list.empty() ? Json(value.text) : Json(value.list);
  return json_number(*value.number);
}

Json diagnostic_json(const Diagnostic& diagnostic, Places places) {
  Json json{{"code", describe(diagnostic.code).name},
            {"severity", name_of(diagnostic.severity)},
            {"message", diagnostic.message},
            {"fix", diagnostic.fix}};
  for (const MessageValue& value : diagnostic.values)
    json["values"][value.name] = value_json(value);
  if (!diagnostic.path.empty()) json["path"] = diagnostic.path;
  if (const Location& where = diagnostic.where; places == Places::given && !where.file.empty()) {
    json["file"] = where.file;
    if (where.line > 0) json["line"] = where.line;
    if (where.column > 0) json["column"] = where.column;
  }
  if (diagnostic.count > 1) {
    json["count"] = diagnostic.count;
    json["examples"] = diagnostic.examples;
  }
  for (const KeyChange& change : diagnostic.changes)
    json["changes"].push_back({{"path", change.key}, {"value", change.value}});
  return json;
}

}  // namespace

Json diagnostics_list(const std::vector<Diagnostic>& diagnostics, Places places) {
  Json list = Json::array();
  for (const Diagnostic& diagnostic : diagnostics)
    list.push_back(diagnostic_json(diagnostic, places));
  return list;
}

Json json_document(const Json& body, const std::vector<Diagnostic>& diagnostics, Places places) {
  Json document{{"format", current_format(FileKind::json)}};
  document.update(body);
  document["diagnostics"] = diagnostics_list(diagnostics, places);
  return document;
}

Json diagnostics_json(const std::vector<Diagnostic>& diagnostics) {
  return json_document(Json::object(), diagnostics);
}

void add_diagnostics(Json& document, const Diagnostics& more) {
  for (const Json& one : diagnostics_list(more.all())) document["diagnostics"].push_back(one);
}

}  // namespace railwright
