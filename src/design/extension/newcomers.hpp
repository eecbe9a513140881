// What is to be added, worked out against the cluster that takes it.

#pragma once

#include "design/extension/extension.hpp"
#include "design/spec/spec.hpp"

namespace railwright {

struct Newcomers {
  Design design;  ///< The installed one, with their catalog entries, and their hall if it is new.
  /// That of a cluster of only their kind. Its halls, and which networks are shared, are the
  /// design's.
  Spec spec;
  bool fabric_given = false;  ///< The user named their switch, planes or layout.
  Settings settings;          ///< What gives that spec.
  int hall = 0;
  ModelId model;
  Count count = 0;
  GroupId group;  ///< The installed group that nodes join; unset for a new one.
  int per_rack = 0;
  Diagnostics diagnostics;
};

/// The halls to try, by name, the likeliest first.
std::vector<std::string> halls_to_try(const Design& installed, const ExtensionOptions& options);

/// Refuses a name that is nothing to add, and a hall that cannot power or cool it.
Newcomers prepare_newcomers(const Design& installed, const Addition& addition, const Settings& keys,
                            const std::string& hall);

/// The first of a network. Null if it has none, or that one is unknown hardware.
const Device* known_compute_leaf(const Design& design, const Network& network);

}  // namespace railwright
