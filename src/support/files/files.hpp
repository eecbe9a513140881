// How input files are read.

#pragma once

#include <cstdio>
#include <functional>
#include <map>
#include <string>

namespace railwright {

/// How the library reads a file: its bytes, or a Refusal if it is missing or over `max_bytes`.
/// The caller decides what a path means, so a server can serve uploads and never touch its disk.
using FileResolver = std::function<std::string(const std::string& path, std::size_t max_bytes)>;

[[noreturn]] void refuse_oversized(const std::string& name, std::size_t max_bytes);

/// The resolver for the local file system.
std::string read_local_file(const std::string& path, std::size_t max_bytes);

/// A resolver over files in memory, which must outlive it. It finds a path whole or by its last
/// part, and never looks at the disk. `remedy` is the fix for a file that is not among them.
FileResolver files_in_memory(const std::map<std::string, std::string>& files, std::string remedy);

/// Reads an open stream to its end, refusing as soon as it passes `max_bytes`.
std::string read_stream(std::FILE* stream, const std::string& name, std::size_t max_bytes);

/// `path` as seen from the folder that holds `file`.
std::string relative_to(const std::string& file, const std::string& path);

/// What follows a path's last slash, of either kind.
inline std::string last_part_of(std::string_view path) {
  return std::string(path.substr(path.find_last_of("/\\") + 1));
}

}  // namespace railwright
