// The storage bandwidth that a design gives.

#pragma once

#include <optional>
#include <string>

#include "model/design.hpp"

namespace railwright {

/// A throughput in GB/s, and the narrowest part of its path.
struct Throughput {
  double gb_s = 0;
  std::string bottleneck;
};

/// What the storage fabric and the arrays can deliver, at line rate and the vendor's peak.
struct StorageReach {
  Throughput node_read;  ///< The worst-placed node, alone.
  Throughput all_read;   ///< All nodes at once.
  Throughput all_write;
  std::optional<double> capacity_tb;
};

StorageReach storage_reach(const Design& design);

struct ArrayCount {
  ModelId model;
  Count count = 0;
};

/// The storage units of each model, in the order of their first.
std::vector<ArrayCount> count_arrays(const Design& design);

/// What holds all the nodes' reads and writes back: "limit: the arrays".
std::string limits_text(const StorageReach& reach);

}  // namespace railwright
