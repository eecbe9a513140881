// Puts results on the disk, all or nothing, without losing an edit or an input.

#pragma once

#include <string>
#include <vector>

#include "api/context.hpp"
#include "emit/pack/pack.hpp"
#include "support/files/staging.hpp"

namespace railwright {

/// Writes the whole pack. It replaces an earlier pack's files, and sets aside those that may have
/// been edited. Refuses to replace any other file.
void write_pack(const Design& design, const std::string& directory, Context& context,
                Workbook workbook = Workbook::written);

/// Writes again all that is made from the tables of the pack that the design was read from. The
/// tables themselves are not touched.
void write_rendered(const Design& design, Context& context, Workbook workbook = Workbook::written);

/// Writes files into `directory`, which is the current one if empty. Refuses to replace one of the
/// `inputs`, or a table or record of a pack.
void save_files(const std::vector<OutputFile>& files, const std::string& directory,
                IfPresent if_present, const std::vector<std::string>& inputs, Context& context);

/// The same for one file, under the name that `path` gives. A link is written through, and a pipe
/// or a device is written to.
void save_file(OutputFile file, const std::string& path, const std::vector<std::string>& inputs,
               Context& context);

}  // namespace railwright
