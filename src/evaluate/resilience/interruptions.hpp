// How often a job stops, what that costs it, and whether the spares last.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/design.hpp"

namespace railwright {

enum class StopCause : std::uint8_t {
  gpus,
  hosts,
  adapters,
  host_links,
  leaves,
  uplinks,
  upper_switches
};
template <>
const std::vector<std::string>& names_of<StopCause>();

struct FailureSource {
  StopCause cause = StopCause::gpus;
  Count count = 0;
  double yearly_rate = 0;
  bool stops_job = true;  ///< Otherwise the job has another path, and only slows.

  [[nodiscard]] double per_week() const {
    return static_cast<double>(count) * yearly_rate * 7 / 365;
  }
};

/// Times are in seconds.
struct Checkpoints {
  double mean_between_stops = 0;
  double write = 0;
  double restart = 0;
  double interval = 0;  ///< Of work between two, at its best.
  double goodput = 0;   ///< The share of the time that advances the run, at that interval.

  [[nodiscard]] double goodput_at(double work) const;
};

/// The best interval where stops come at random.
Checkpoints best_checkpoints(double mean_between_stops, double write, double restart);

/// A line of the bill, against a year's failures.
struct SpareCover {
  std::string part;
  std::string description;
  Count installed = 0;
  Count spares = 0;
  double expected = 0;  ///< Failures in a year.
  double chance = 0;    ///< That the spares last it.
  Count needed = 0;     ///< For the chance to reach spares_confidence.
};
constexpr double spares_confidence = 0.95;

struct Interruptions {
  std::string rates_id;  ///< The catalog's entry.
  std::vector<FailureSource> sources;
  std::optional<double> checkpoint_bytes;
  std::optional<Checkpoints> checkpoints;  ///< Absent where the time to write one is unknown.
  std::vector<SpareCover> spares;          ///< Of the whole cluster.

  [[nodiscard]] double stops_per_week() const;
};

/// For a job on these nodes. The workload may give the times of a checkpoint and a restart.
/// Otherwise they follow from the checkpoint's size and the design's storage.
Interruptions predict_interruptions(const Design& design, const std::vector<DeviceId>& nodes,
                                    const Workload& workload,
                                    std::optional<double> checkpoint_bytes);

}  // namespace railwright
