// Makes and reads zip archives in memory.

#include "server/archive.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include <fmt/format.h>
#include <zip.h>

#include "support/files/zip_writer.hpp"

namespace railwright::server {

namespace {

using Archive = std::unique_ptr<zip_t, void (*)(zip_t*)>;

[[noreturn]] void refuse_archive(const std::string& name) {
  refuse(Code::file_unreadable, "the file is not a whole zip archive without a password",
         "Make it again, or give its files.", {}, {name});
}

/// Empty for a folder, and for what a desktop hides.
std::string path_inside(const std::string& entry, const std::string& archive) {
  const std::string path = replace_all(entry, "\\", "/");
  std::vector<std::string> parts = split(path, '/');
  if (path.starts_with('/') || path.find(':') == 1 || std::ranges::count(parts, "..") > 0)
    refuse(Code::bad_value,
           Message("the archive names a path outside itself: {entry}", as_quoted(entry)),
           "Make it again from inside the folder.", {}, {archive});
  std::erase(parts, ".");
  const auto is_hidden = [](const std::string& part) {
    return part.starts_with('.') || part == "__MACOSX";
  };
  return path.ends_with('/') || std::ranges::any_of(parts, is_hidden) ? "" : join(parts, "/");
}

}  // namespace

Uploads files_in_archive(const std::string& bytes, const std::string& name, ArchiveRoom& room,
                         const Control& control) {
  zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
  const Archive archive(zip_open_from_source(source, ZIP_RDONLY, nullptr), zip_discard);
  if (!archive) {
    zip_source_free(source);
    refuse_archive(name);
  }
  std::vector<zip_stat_t> entries;
  for (zip_int64_t i = 0; i < zip_get_num_entries(archive.get(), 0); ++i) {
    zip_stat_t& entry = entries.emplace_back();
    if (zip_stat_index(archive.get(), i, 0, &entry) != 0) refuse_archive(name);
    if (--room.files < 0 || std::cmp_greater(entry.size, room.bytes))
      refuse(Code::limit_exceeded,
             Message("the archive unpacks to over the limit of {max_files} files or {limit_mb} MB",
                     as_number(ArchiveRoom().files), ArchiveRoom().bytes >> 20U),
             "Use the command line for files of this size.", {}, {name});
    room.bytes -= static_cast<Count>(entry.size);
  }
  Uploads files;
  for (const zip_stat_t& entry : entries) {
    control.poll();
    const std::string path = path_inside(entry.name, name);
    if (path.empty()) continue;
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
        zip_fopen_index(archive.get(), entry.index, 0), zip_fclose);
    // One byte more than it declares shows a false size, and makes the library check the sum.
    std::string content(entry.size + 1, '\0');
    if (!file || zip_fread(file.get(), content.data(), content.size()) != std::ssize(content) - 1 ||
        zip_fread(file.get(), &content.back(), 1) != 0)
      refuse_archive(name);
    content.pop_back();
    if (!files.emplace(path, std::move(content)).second)
      refuse(Code::duplicate_name, Message("the archive has {entry} twice", as_quoted(path)),
             "Make it again.", {}, {name});
  }
  return files;
}

Reply archive_of(const std::vector<OutputFile>& files, const std::string& folder,
                 const Control& control) {
  std::vector<ZipEntry> entries;
  for (const OutputFile& file : files) {
    control.begin(fmt::format("writing {} of {}", entries.size() + 1, files.size()));
    const std::string content = bytes_of(file, control);
    entries.emplace_back(folder + "/" + file.name, content).executable = content.starts_with("#!");
  }
  std::string bytes;
  write_zip(std::move(entries), [&](std::string_view piece) { bytes += piece; });
  return {std::move(bytes), "application/zip", folder + ".zip"};
}

}  // namespace railwright::server
