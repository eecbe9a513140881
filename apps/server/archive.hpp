// Zip archives: a set of files as one download, or as one upload.

#pragma once

#include <string>
#include <vector>

#include "server/call.hpp"
#include "support/files/output_file.hpp"

namespace railwright::server {

/// The files in one folder of a zip archive, with a fixed date so that its bytes repeat.
Reply archive_of(const std::vector<OutputFile>& files, const std::string& folder,
                 const Control& control);

/// What the archives of one field may still unpack to.
struct ArchiveRoom {
  Count files = 10'000;
  Count bytes = Count{512} << 20U;
};

/// The files by their paths inside it, without those that are hidden. Refuses an archive that is
/// damaged, encrypted or over the room, and a path that is absolute or leads out of it.
Uploads files_in_archive(const std::string& bytes, const std::string& name, ArchiveRoom& room,
                         const Control& control);

}  // namespace railwright::server
