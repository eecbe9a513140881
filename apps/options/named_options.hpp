// Options by name, as the command line and the library take them.

#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "support/diagnostics/diagnostics.hpp"

namespace railwright {

class NamedOptions {
 public:
  std::map<std::string, std::vector<std::string>> options;  ///< Those given, by name.
  std::vector<KeyChange> overrides;                         ///< Spec keys and their YAML values.
  std::string prefix;                                       ///< What is written before a name.

  [[nodiscard]] bool has(const std::string& option) const {
    asked_.insert(option);
    return options.contains(option);
  }
  [[nodiscard]] std::vector<std::string> values(const std::string& option) const {
    return has(option) ? options.at(option) : std::vector<std::string>();
  }
  [[nodiscard]] std::optional<std::string> value(const std::string& option) const {
    return has(option) ? std::optional(options.at(option).back()) : std::nullopt;
  }
  /// Refuses an option that is absent.
  [[nodiscard]] std::vector<std::string> required(const std::string& option) const;
  /// Refuses a value that is not a whole number from 0.
  [[nodiscard]] std::optional<int> whole(const std::string& option) const;
  [[nodiscard]] std::string spelled(const std::string& option) const { return prefix + option; }

  /// Fills `overrides` from the options platform, gpus, nodes, racks and set.
  void gather_overrides();

  /// Refuses an option that nothing has asked for, which would otherwise be ignored.
  void require_all_used() const;

 private:
  mutable std::set<std::string> asked_;
};

}  // namespace railwright
