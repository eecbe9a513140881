// The app's files and the examples, embedded in the program.

#pragma once

#include <vector>

#include "support/files/embedded_file.hpp"

namespace railwright {

// The build generates the definitions.

/// The files of web/, but for the shared styles.
std::vector<EmbeddedFile> embedded_app();

/// The files of examples/.
std::vector<EmbeddedFile> embedded_examples();

}  // namespace railwright
