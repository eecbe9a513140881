// Reads and refuses named options.

#include "options/named_options.hpp"

#include "support/quantity.hpp"
#include "support/text.hpp"

namespace railwright {

std::vector<std::string> NamedOptions::required(const std::string& option) const {
  if (!has(option))
    refuse(Code::usage, Message("the option {option} is required", spelled(option)), "Add it.");
  return values(option);
}

std::optional<int> NamedOptions::whole(const std::string& option) const {
  const std::optional<std::string> typed = value(option);
  if (!typed) return std::nullopt;
  return static_cast<int>(parse_quantity(*typed, {Unit::count, 0, 2e9}, spelled(option), {}));
}

void NamedOptions::gather_overrides() {
  for (const char* key : {"platform", "gpus", "nodes", "racks"}) {
    if (const std::optional<std::string> given = value(key)) overrides.push_back({key, *given});
  }
  for (const std::string& pair : values("set")) {
    const std::size_t equals = pair.find('=');
    if (equals == std::string::npos)
      refuse(Code::usage, Message("{}: {given} has no '='", spelled("set"), as_quoted(pair)),
             "Write it as KEY=VALUE.");
    overrides.push_back({pair.substr(0, equals), pair.substr(equals + 1)});
  }
}

void NamedOptions::require_all_used() const {
  const std::vector<std::string> known(asked_.begin(), asked_.end());
  for (const auto& [name, given] : options) {
    if (asked_.contains(name)) continue;
    refuse(Code::usage, Message("this takes no option {option}", as_quoted(spelled(name))),
           known.empty()
               ? "It takes none."
               : std::string(trim(suggest(name, known) + " It takes " + list_text(known) + ".")));
  }
}

}  // namespace railwright
