// The frame of every JSON document: its format and its diagnostics.

#pragma once

#include <vector>

#include "support/diagnostics/diagnostics.hpp"
#include "support/json.hpp"

namespace railwright {

/// A pack leaves out the spec's file and line, so that its bytes do not depend on where that was.
enum class Places : std::uint8_t { given, omitted };

Json diagnostics_list(const std::vector<Diagnostic>& diagnostics, Places places = Places::given);

/// `body` between the format version and the diagnostics.
Json json_document(const Json& body, const std::vector<Diagnostic>& diagnostics = {},
                   Places places = Places::given);

/// Adds to those that a document has.
void add_diagnostics(Json& document, const Diagnostics& more);

/// A document with nothing but diagnostics.
Json diagnostics_json(const std::vector<Diagnostic>& diagnostics);

}  // namespace railwright
