// Reads a source as settings or as a design.

#include "api/source.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "api/design_spec.hpp"
#include "api/open_pack.hpp"
#include "evaluate/differences/diff.hpp"
#include "ingest/captures/capture.hpp"
#include "ingest/pack/read_pack.hpp"
#include "support/files/yaml.hpp"

namespace railwright {

namespace {

/// A capture's lines would otherwise be reported as so many unknown keys.
void refuse_a_capture(const InputFile& file) {
  std::vector<Capture> captures;
  Diagnostics not_one;
  collect(not_one, [&] { captures = read_captures(file); });
  const auto capture = std::ranges::find_if(captures, &Capture::has_results);
  if (capture == captures.end()) return;
  refuse(Code::bad_syntax,
         Message("this is a capture or log ({kind}), not a spec", name_of(capture->kind)),
         "See what it holds with 'railwright inspect', or hold it against a plan with 'railwright "
         "verify'.",
         {}, {file.name});
}

Settings read_spec(const DesignSource& source, const Context& context) {
  const std::string file = source.spec_file();
  Diagnostics not_a_pack;
  Manifest manifest;
  if (source.is_pack)
    collect(not_a_pack, [&] { manifest = read_manifest(source.path, context.read); });
  if (manifest.format > 1 && !manifest.files.contains("spec.yaml"))
    refuse(
        Code::missing_key,
        "this needs a spec to design from, and a pack that was imported or extended in place has "
        "none",
        "Give a spec. Without --set, the commands that read a pack's tables take this one.", {},
        {source.path});
  const std::string text = source.text ? *source.text : context.read(file, max_yaml_bytes);
  try {
    return read_settings(parse_yaml(text, file));
  } catch (const Refusal&) {
    refuse_a_capture({file, text});
    throw;
  }
}

/// Empty for a folder that holds a spec and no pack. One with tables must have a manifest.
std::optional<Manifest> manifest_of(const DesignSource& source, const Context& context) {
  if (!source.is_pack) return std::nullopt;
  try {
    return read_manifest(source.path, context.read);
  } catch (const Refusal& refusal) {
    Diagnostics no_tables;
    collect(no_tables, [&] { context.read(source.path + "/devices.csv", max_table_bytes); });
    if (refusal.diagnostics().front().code != Code::file_unreadable ||
        !no_tables.has(Code::file_unreadable, {}))
      throw;
    return std::nullopt;
  }
}

/// Format 1 has no hashes, so its tables are held against what its spec gives.
bool equals_its_spec(const std::string& directory, const Context& context) {
  bool equal = false;
  Diagnostics unreadable;
  collect(unreadable, [&] {
    const Design tables = check_pack(directory, context);
    const Difference difference = diff_designs(
        tables, design_cluster(settings_of({.path = directory, .is_pack = true}, context),
                               context.read, context.control));
    equal = difference.work.empty() && difference.bill.empty() &&
            tables.origin.own_columns.empty() && tables.origin.own_bill_lines.empty() &&
            exit_status(tables.diagnostics) == 0;
  });
  return equal;
}

/// The resolved spec as text; empty if it is refused.
std::string resolved_text(const SpecFiles& catalog, const Settings& settings) {
  std::string text;
  Diagnostics ignored;
  collect(ignored,
          [&] { text = pack_spec_text(resolve_model(catalog, settings, ignored).spec, catalog); });
  return text;
}

}  // namespace

Settings settings_of(const DesignSource& source, const Context& context) {
  Settings settings = source.path.empty() ? Settings() : read_spec(source, context);
  Diagnostics diagnostics;
  for (const KeyChange& change : source.overrides) {
    collect(diagnostics, [&] { override_setting(settings, change.key, change.value); });
  }
  diagnostics.stop_on_errors();
  return settings;
}

bool has_spec(const DesignSource& source, const Context& context) {
  const std::optional<Manifest> manifest = manifest_of(source, context);
  return !manifest || manifest->format == 1 || manifest->files.contains("spec.yaml") ||
         !source.overrides.empty();
}

bool has_unedited_spec(const DesignSource& source, const Context& context) {
  const std::optional<Manifest> manifest = manifest_of(source, context);
  return manifest && manifest->format > 1 &&
         (!manifest->files.contains("spec.yaml") ||
          is_unedited_spec(*manifest, context.read(source.spec_file(), max_yaml_bytes),
                           source.spec_file()));
}

Settings settings_as_given(const DesignSource& source, const Context& context) {
  Settings whole = settings_of(source, context);
  if (!source.overrides.empty() || !has_unedited_spec(source, context)) return whole;
  const Rationale rationale =
      read_pack_record(source.path, read_manifest(source.path, context.read), context.read)
          .rationale;
  Settings given = whole;
  std::erase_if(given, [&](const auto& setting) {
    const std::string& key = setting.first;
    return !rationale.given.contains(key) && key != "catalog" && key != "nodes" &&
           key != "grow_to.nodes";
  });
  // A later release may have other defaults than the pack was written with.
  const SpecFiles catalog = catalog_for(whole, context.read);
  return resolved_text(catalog, given) == resolved_text(catalog, whole) ? given : whole;
}

void warn_of_unused_edits(const DesignSource& source, Context& context) {
  const std::optional<Manifest> manifest = manifest_of(source, context);
  if (!manifest) return;
  std::vector<std::string> edited;
  const auto look_at = [&](const std::string& file) {
    Diagnostics unreadable;
    bool as_written = false;
    collect(unreadable, [&] {
      as_written =
          manifest->is_as_written(file, context.read(source.path + "/" + file, max_table_bytes));
    });
    if (!as_written) edited.push_back(file);
  };
  if (manifest->format > 1) {
    for (const std::string_view file : model_table_files) {
      if (manifest->files.contains(std::string(file))) look_at(std::string(file));
    }
    look_at("model.yaml");
    if (manifest->record_edited && std::ranges::count(edited, "model.yaml") == 0)
      edited.emplace_back("model.yaml");
    if (edited.empty() && !manifest->edited) return;
  } else if (equals_its_spec(source.path, context)) {
    return;
  }
  Diagnostic warning(
      Code::edits_not_used,
      Message("this result is designed anew from the pack's spec.yaml, so it leaves out {}",
              edited.empty() ? "any edits to the tables"
                             : Message("the edits to {files}", as_list(edited))),
      fmt::format("'railwright diff {0} {0}/spec.yaml' lists the devices and cables that differ.",
                  source.path),
      {}, {source.path});

  context.warnings.add(std::move(warning));
}

Design design_anew(const DesignSource& source, Context& context) {
  const Settings settings = settings_of(source, context);
  require_within_limit(settings, context.read, context.gpu_limit);
  warn_of_unused_edits(source, context);
  try {
    return design_cluster(settings, context.read, context.control);
  } catch (const Refusal& refusal) {
    // A key that is missing from a spec with no keys at all still has a file to be missing from.
    std::vector<Diagnostic> diagnostics = refusal.diagnostics();
    for (Diagnostic& diagnostic : diagnostics) {
      if (diagnostic.code == Code::missing_key && diagnostic.where.file.empty() &&
          !source.path.empty())
        diagnostic.where = {source.spec_file(), 1, 1};
    }
    throw Refusal(std::move(diagnostics));
  }
}

Design open_design(const DesignSource& source, Context& context) {
  return source.is_pack && source.overrides.empty() ? open_pack(source.path, context)
                                                    : design_anew(source, context);
}

}  // namespace railwright
