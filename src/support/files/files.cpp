// Reads files from the disk, a stream or memory.

#include "support/files/files.hpp"

#include <array>
#include <cerrno>
#include <filesystem>
#include <memory>
#include <system_error>

#include <sys/stat.h>

#include "support/diagnostics/diagnostics.hpp"
#include "support/ids.hpp"
#include "support/text.hpp"

namespace railwright {
namespace {

[[noreturn]] void refuse_unreadable(const std::string& name) {
  refuse(Code::file_unreadable,
         Message("cannot read {file}: {}", as_quoted(name), std::generic_category().message(errno)),
         "Check the path and its permissions.", {}, {name, 0, 0});
}

}  // namespace

void refuse_oversized(const std::string& name, std::size_t max_bytes) {
  refuse(Code::limit_exceeded,
         Message("the file is over the limit of {limit_mb} MB",
                 as_number(static_cast<Count>(max_bytes >> 20))),
         "Check that this is the right file.", {}, {name, 0, 0});
}

FileResolver files_in_memory(const std::map<std::string, std::string>& files, std::string remedy) {
  return [&files, remedy = std::move(remedy)](const std::string& path, std::size_t max_bytes) {
    const std::string last_part = last_part_of(path);
    const auto found = files.contains(path) ? files.find(path) : files.find(last_part);
    if (found == files.end())
      refuse(Code::file_unreadable, Message("{file} has not been uploaded", as_quoted(last_part)),
             remedy);
    if (found->second.size() > max_bytes) refuse_oversized(found->first, max_bytes);
    return found->second;
  };
}

std::string read_stream(std::FILE* stream, const std::string& name, std::size_t max_bytes) {
  std::string bytes;
  if (struct stat file{}; fstat(fileno(stream), &file) == 0) {
    bytes.reserve(std::min(static_cast<std::size_t>(file.st_size), max_bytes));
    prefer_huge_pages(bytes.data(), bytes.capacity());
  }
  std::array<char, 65536> buffer{};
  while (std::feof(stream) == 0) {
    bytes.append(buffer.data(), std::fread(buffer.data(), 1, buffer.size(), stream));
    if (std::ferror(stream) != 0) refuse_unreadable(name);
    if (bytes.size() > max_bytes) refuse_oversized(name, max_bytes);
  }
  return bytes;
}

std::string read_local_file(const std::string& path, std::size_t max_bytes) {
  std::error_code no_size;
  if (std::filesystem::file_size(path, no_size) > max_bytes && !no_size) {
    refuse_oversized(path, max_bytes);
  }
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"),
                                                             &std::fclose);
  if (!file) refuse_unreadable(path);
  return read_stream(file.get(), path, max_bytes);
}

std::string relative_to(const std::string& file, const std::string& path) {
  return (std::filesystem::path(file).parent_path() / path).string();
}

}  // namespace railwright
