// Decides which files on the disk may be replaced, and writes them.

#include "api/save.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>

#include <fmt/format.h>

#include "api/open_pack.hpp"
#include "ingest/pack/read_pack.hpp"
#include "support/parallel.hpp"

namespace railwright {

namespace {

namespace fs = std::filesystem;

/// That of the pack in `directory`. It lists no files if there is none.
Manifest earlier_manifest(const std::string& directory) {
  Manifest manifest;
  Diagnostics not_a_pack;
  collect(not_a_pack, [&] { manifest = read_manifest(directory, read_local_file); });
  return manifest;
}

/// Whether designing from the pack's spec would give this file of it again.
bool is_reproducible(const Manifest& manifest, const std::string& directory,
                     const std::string& name) {
  if (name == "manifest.json") return true;
  if (manifest.record_edited && name == "model.yaml") return false;
  if (manifest.edited && std::ranges::count(model_table_files, name) > 0) return false;
  bool as_written = false;
  Diagnostics unreadable;
  collect(unreadable, [&] {
    as_written =
        manifest.is_as_written(name, read_local_file(directory + "/" + name, max_table_bytes));
  });
  return as_written;
}

void tell_of(const SetAside& old, Context& context) {
  if (old.files.empty()) return;
  constexpr std::size_t max_named = 6;
  context.warnings.add(
      {Code::files_set_aside,
       Message("{} may have held edits, and {} kept in {folder}",
               old.files.size() > max_named
                   ? Message("{file_count}", as_count(std::ssize(old.files), "earlier file"))
                   : Message("the earlier {files}", as_list(old.files)),
               old.files.size() == 1 ? "is" : "are", old.folder),
       "Carry over what you need, and delete that folder."});
}

void stream_to(const std::string& path, const OutputFile& file) {
  std::ofstream stream(path, std::ios::binary);
  file.fill([&](std::string_view bytes) {
    if (!(stream << bytes << std::flush))
      refuse(Code::output_failed, Message("cannot write to {file}", as_quoted(path)),
             "Choose another path.");
  });
}

/// The last file is the manifest.
void replace_pack_files(const std::vector<OutputFile>& files, const std::string& directory,
                        bool keeps_the_model, Context& context) {
  const Control quiet{context.control.stop};
  Staging staging(directory, quiet);
  const Manifest earlier = earlier_manifest(directory);
  for (const OutputFile& file : files) {
    if (staging.holds(file.name) && !earlier.files.contains(file.name))
      staging.fail(
          fmt::format("its {} would be replaced, and no earlier pack wrote it", file.name));
  }
  for (const std::string& name : earlier.files) {
    // A manifest may have been edited, so nothing outside the directory itself is touched.
    std::error_code absent;
    if (name.find('/') != std::string::npos || (keeps_the_model && holds_the_model(name)) ||
        !fs::is_regular_file(fs::path(directory) / name, absent))
      continue;
    if (std::ranges::count(files, name, &OutputFile::name) == 0) staging.remove(name);
    if (!is_reproducible(earlier, directory, name)) staging.keep_old(name);
  }
  // From the end, where the slowest files are. The manifest holds the hashes of the others.
  in_parallel(files.size() - 1,
              [&](std::size_t done) { staging.write(files[files.size() - 2 - done]); });
  staging.write(files.back());
  tell_of(staging.commit(), context);
}

}  // namespace

void write_pack(const Design& design, const std::string& directory, Context& context,
                Workbook workbook) {
  context.control.begin("writing");
  const Control quiet{context.control.stop};
  replace_pack_files(whole_pack(design, quiet, workbook), directory, false, context);
}

void write_rendered(const Design& design, Context& context, Workbook workbook) {
  context.control.begin("writing");
  const std::string& directory = design.origin.directory;
  const Control quiet{context.control.stop};
  replace_pack_files(rendered_files(design, earlier_manifest(directory), quiet, workbook),
                     directory, true, context);
}

void save_files(const std::vector<OutputFile>& files, const std::string& directory,
                IfPresent if_present, const std::vector<std::string>& inputs, Context& context) {
  const std::string folder = directory.empty() ? "." : directory;
  const Manifest pack = earlier_manifest(folder);
  for (const OutputFile& file : files) {
    const fs::path target = fs::path(directory) / file.name;
    for (const std::string& input : inputs) {
      std::error_code absent;
      if (fs::equivalent(target, input, absent))
        refuse(Code::output_failed,
               Message("the result would replace its input {file}", as_quoted(input)),
               "Choose another path. Nothing was changed.");
    }
    if (!pack.files.contains(file.name)) continue;
    if (file.name != "design.xlsx")
      refuse(Code::output_failed,
             Message("the result would replace {file}, which is part of a pack",
                     as_quoted(target.string())),
             "Choose another path. Nothing was changed.");
    if (!is_reproducible(pack, folder, file.name)) if_present = IfPresent::set_aside;
  }
  tell_of(write_files(files, folder, if_present, context.control), context);
}

void save_file(OutputFile file, const std::string& path, const std::vector<std::string>& inputs,
               Context& context) {
  std::error_code absent;
  if (fs::is_other(path, absent)) {
    stream_to(path, file);
    return;
  }
  const fs::path target =
      fs::is_symlink(path, absent) ? fs::weakly_canonical(path, absent) : fs::path(path);
  file.name = target.filename().string();
  save_files({std::move(file)}, target.parent_path().string(), IfPresent::replace, inputs, context);
}

}  // namespace railwright
