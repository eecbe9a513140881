// The training run that a cluster is for.

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "support/enum_names.hpp"
#include "support/units.hpp"

namespace railwright {

enum class Precision : std::uint8_t { bf16, fp8, mxfp8, nvfp4 };
enum class Recompute : std::uint8_t { none, selective, full };
enum class Routing : std::uint8_t { fixed, ecmp, adaptive };

template <>
const std::vector<std::string>& names_of<Precision>();
template <>
const std::vector<std::string>& names_of<Recompute>();
template <>
const std::vector<std::string>& names_of<Routing>();

/// The whole numbers that divide a step among the GPUs, as far as they are given.
template <typename Number>
struct Degrees {
  Number tp{};
  Number pp{};
  Number cp{};
  Number vp{};  ///< The virtual stages on each rank of the pipeline.
  Number ep{};
  Number fsdp{};  ///< The GPUs over which weights are sharded, or 0.
  Number micro_batch{};

  /// In the order of degree_names.
  static constexpr std::array<Number Degrees::*, 7> all() {
    return {&Degrees::tp, &Degrees::pp,   &Degrees::cp,         &Degrees::vp,
            &Degrees::ep, &Degrees::fsdp, &Degrees::micro_batch};
  }
};
inline constexpr std::array degree_names{"tp", "pp", "cp", "vp", "ep", "fsdp", "micro_batch"};

/// What is absent of its layout is searched. It has no model if the cluster has no workload.
struct Workload {
  std::string model;           ///< Its catalog ID.
  std::optional<Count> batch;  ///< In sequences.
  std::optional<Count> sequence;
  std::optional<Precision> precision;
  Degrees<std::optional<Count>> degrees;
  std::optional<Recompute> recompute;
  std::optional<double> tokens;  ///< Of a whole run.

  std::string job;  ///< A count of nodes, or a list of them. Empty for all that can run together.
  std::optional<Routing> routing;
  std::optional<Count> queue_pairs;
  std::vector<std::string> fail;
  std::optional<double> checkpoint_s;
  std::optional<double> restart_s;
};

}  // namespace railwright
