// The calls that make a pack, change one, and compare two. A new pack goes back as a zip archive.

#include "api/operations/change.hpp"
#include "api/operations/export.hpp"
#include "api/operations/import.hpp"
#include "api/revisable_keys.hpp"
#include "server/answers.hpp"
#include "server/archive.hpp"
#include "server/spec_text.hpp"
#include "support/base64.hpp"
#include "support/files/yaml.hpp"

namespace railwright::server {

namespace {

/// The call's pack, or that of its spec.
DesignSource pack_in(Call& call, DesignCache& cache) {
  return call.has("pack")
             ? call.source()
             : pack_in_memory(cache.report_data_of(call)->design, pack_name, call.context);
}

Reply with_pack(Json document, const Design& design, Call& call) {
  call.context.control.begin("making the pack");
  const Reply archive = archive_of(pack_operation(design, call.context, PackViews::none),
                                   cluster_slug(design), call.context.control);
  document["pack"] = {{archive.download, {{"base64", to_base64(archive.body)}}}};
  return json_reply(std::move(document), call);
}

Reply change_reply(const ChangeResult& result, Call& call) {
  Json document = result.json();
  keep_page(document, "work", call);
  return with_pack(std::move(document), result.design, call);
}

/// The field `set` with each change to an item of a list as one of the whole list.
std::vector<KeyChange> revised_keys(Call& call, DesignCache& cache) {
  if (!call.has("set")) return {};
  YamlValue document = spec_document(revisable_settings(cache.report_data_of(call)->design));
  std::set<std::string> keys;
  for (const Json* changes : call.objects("set")) {
    for (const auto& change : changes->items()) {
      document = with_key(std::move(document), change.key(), yaml_of(change.value()));
      keys.insert(change.key().substr(0, change.key().find('[')));
    }
  }
  std::vector<KeyChange> changes;
  for (const std::string& key : keys) {
    const YamlValue* value = document.find_path(key);
    changes.push_back({key, value != nullptr ? to_yaml(*value) : "null"});
  }
  return changes;
}

DiffResult difference_in(Call& call, DesignCache& cache) {
  Call before(call, "before");
  const auto old = cache.report_data_of(before);
  return diff_operation(old->design, cache.report_data_of(call)->design);
}

}  // namespace

Reply answer_check(Call& call, DesignCache& /*cache*/) {
  return json_reply(
      check_operation(call.add_pack(pack_name, call.uploads("pack")).path, call.context).json());
}

Reply answer_pack_spec(Call& call, DesignCache& cache) {
  if (!call.has("pack")) refuse_field("pack", "an object with a file in it");
  const auto data = cache.report_data_of(call);
  const Design& design = data->design;
  Json document{{"values", spec_values(to_yaml(spec_document(revisable_settings(design))))},
                {"spec", design.rationale.spec.empty() ? Json() : Json(design.rationale.spec)},
                {"edited", design.origin.edited || design.origin.record_edited}};
  if (call.flag("whole")) {
    for (const OutputFile& file : files_of_spec(design))
      document["files"][file.name] = {{"base64", to_base64(bytes_of(file))}};
  }
  return json_reply(json_document(document));
}

Reply answer_import(Call& call, DesignCache& /*cache*/) {
  const DesignResult result =
      import_operation({call.required_inputs("observed"), sheet_options_in(call),
                        overrides_in(call), call.texts("catalogs"), call.text("switch"),
                        call.text("fabric"), call.text("technology"), gbps_in(call)},
                       call.context);
  return with_pack(result.json(), result.design, call);
}

Reply answer_extend(Call& call, DesignCache& cache) {
  ExtendRequest request{.hall = call.text("hall"), .catalogs = call.texts("catalogs")};
  for (const auto& [what, size] : call.pairs("add"))
    request.additions.push_back(parse_addition(what, size, "the count to add"));
  request.when_full = parse_enum<WhenFull>(call.text("when_full"));
  if (call.has("when_full") && !request.when_full)
    refuse_field("when_full", list_text(names_of<WhenFull>(), "or"));
  request.pack = pack_in(call, cache);
  request.pack.overrides = overrides_in(call);
  return change_reply(extend_operation(request, call.context), call);
}

Reply answer_rename(Call& call, DesignCache& cache) {
  const std::vector<InputFile> maps = call.required_inputs("map");
  if (maps.size() > 1) refuse_field("map", "one file");
  return change_reply(rename_operation(pack_in(call, cache).path, maps.front(), call.context),
                      call);
}

Reply answer_revise(Call& call, DesignCache& cache) {
  ReviseRequest request{pack_in(call, cache),
                        {.blocked = call.texts("block"), .reroute = call.flag("reroute")},
                        call.texts("catalogs")};
  for (const auto& [rack, place] : call.pairs("move"))
    request.revision.moves.push_back({rack, place});
  for (const auto& [old_part, new_part] : call.pairs("substitute"))
    request.revision.substitutions.push_back({old_part, new_part});
  request.pack.overrides = revised_keys(call, cache);
  return change_reply(revise_operation(request, call.context), call);
}

Reply answer_diff(Call& call, DesignCache& cache) {
  Json document = difference_in(call, cache).json();
  keep_page(document, "work", call);
  return json_reply(document);
}

Reply answer_change_order(Call& call, DesignCache& cache) {
  return archive_of(difference_in(call, cache).files(), "change-order", call.context.control);
}

}  // namespace railwright::server
