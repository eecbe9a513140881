// Opens a command's design, and prints its documents and warnings.

#include "cli/run.hpp"

#include "options/requests.hpp"

namespace railwright::cli {

Workbook Run::workbook() const {
  return arguments_->has(workbook_option().name) ? Workbook::left_out : Workbook::written;
}

void Run::save_pack(const Design& design, const std::string& directory) {
  saving([&](Context& own) { write_pack(design, directory, own, workbook()); });
}

Design Run::open(const std::string& path) {
  const DesignSource source = source_of(path, *arguments_);
  return with_progress([&](Context& lent) { return open_design(source, lent); });
}

void Run::print_json(Json document) const {
  add_diagnostics(document, context.warnings);
  print(json_text(document));
}

void Run::print_warnings() const {
  print_message(diagnostics_text(context.warnings.all(), style_for(stderr)));
}

}  // namespace railwright::cli
