// Renames things in a pack, and revises it.

#include "api/changed_pack.hpp"
#include "api/open_pack.hpp"
#include "api/operations/change.hpp"
#include "api/revisable_keys.hpp"
#include "design/revision/renaming.hpp"

namespace railwright {

ChangeResult rename_operation(const std::string& pack, const InputFile& map, Context& context) {
  const Design installed = open_pack(pack, context);
  Design renamed = installed;
  rename_things(renamed, read_renames(map));
  judge_change(installed, renamed, context);
  return {diff_designs(installed, renamed), std::move(renamed)};
}

ChangeResult revise_operation(const ReviseRequest& request, Context& context) {
  // A pack whose racks were moved by hand fails its check until it is revised.
  Context opening = context;
  Design installed = open_pack(request.pack.path, opening);
  pass_on_warnings(opening.warnings.all(), context);
  add_catalog_files(installed, request.catalogs, context);
  Design revised = installed;
  revise(revised, request.revision, context.warnings);
  set_revisable_keys(revised, request.pack.overrides, context);
  judge_change(installed, revised, context);
  for (Diagnostic left : revised.diagnostics) {
    if (left.severity != Severity::error) continue;
    left.severity = Severity::warning;
    left.reword(Message("the pack still fails its check: {}", left.what()));
    context.warnings.add(std::move(left));
  }
  return {diff_designs(installed, revised), std::move(revised)};
}

}  // namespace railwright
