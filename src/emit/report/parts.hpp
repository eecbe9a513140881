// The pieces that the report's sections are made of.

#pragma once

#include <string>
#include <vector>

#include "emit/document/table.hpp"
#include "emit/drawings/svg.hpp"
#include "support/diagnostics/diagnostics.hpp"

namespace railwright {

/// A headline figure.
Markup tile(std::string_view name, std::string_view value, std::string_view detail);

/// Terms and what is said of each.
Markup fact_list(const std::vector<std::pair<std::string, Markup>>& facts);

Markup bullets(const std::vector<std::string>& sentences);

/// A drawing over its caption. With `titled`, under its title too.
Markup figure(const Drawing& drawing, bool titled = false);

/// A name that the app can open. In the report it is plain text.
Markup thing_link(std::string_view name);

Markup remark(const Markup& text);

/// Text with a capital and a full stop. A name or a key at its start keeps its spelling.
std::string sentence(std::string_view text);

/// A page with its styles inside, which can run no script and ask for no other file.
std::string page_html(const std::string& title, const Markup& body,
                      std::string_view own_sheet = {});

}  // namespace railwright
