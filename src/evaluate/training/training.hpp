// The prediction of a training run on a design.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "evaluate/cost/ownership.hpp"
#include "evaluate/resilience/interruptions.hpp"
#include "evaluate/training/layout_search.hpp"

namespace railwright {

struct RoutedExchange {
  Exchange exchange;
  Algorithm algorithm = Algorithm::ring;
  std::string bottleneck;
};

/// It refers to nothing, so it may outlive the design.
struct Training {
  TrainingRun run;
  std::string model_id;
  std::string model_name;
  ModelSize size;
  std::string gpu;
  std::string group;         ///< Empty if the design has only one.
  std::string constants_id;  ///< The catalog's entry.
  Count job_gpus = 0;        ///< Those that it could have used.
  Count nodes = 0;           ///< Those that it does use.
  std::vector<std::string> failed;
  std::optional<Routing> routing;  ///< Absent without a compute fabric.
  std::string routing_why;
  int queue_pairs = 1;

  ParallelLayout layout;
  LayoutSearch search;
  GpuMemory memory;
  std::vector<RoutedExchange> exchanges;
  StepTime time;
  /// Of the step, what would go with the best layout if the exchanges over the fabric took no time,
  /// and if all did.
  double network_share = 0;
  double communication_share = 0;

  Interruptions interruptions;
  std::optional<double> tokens;  ///< Of a whole run.
  std::optional<Ownership> ownership;
  std::vector<Diagnostic> diagnostics;

  /// While it runs, over all of its GPUs.
  [[nodiscard]] double tokens_per_s() const {
    return static_cast<double>(run.batch * run.sequence) / time.total();
  }
  [[nodiscard]] double tokens_per_s_per_gpu() const {
    return tokens_per_s() / static_cast<double>(layout.gpus());
  }
  [[nodiscard]] double tflops_per_gpu() const {
    return tokens_per_s_per_gpu() * size.flops_per_token / 1e12;
  }
  /// The model's own arithmetic, over the peak at its precision.
  [[nodiscard]] double utilization() const { return tflops_per_gpu() * 1e12 / run.peak_flops; }
  /// The same as tokens_per_s, less what checkpoints and stops take where that is known.
  [[nodiscard]] double sustained_tokens_per_s() const {
    return tokens_per_s() * (interruptions.checkpoints ? interruptions.checkpoints->goodput : 1);
  }
  [[nodiscard]] std::optional<double> days(double at_tokens_per_s) const {
    return tokens ? std::optional(*tokens / at_tokens_per_s / 86'400) : std::nullopt;
  }
  /// The whole cluster's cost of ownership, over what this job trains in the hours of work.
  [[nodiscard]] std::optional<double> cost_per_million_tokens() const;
};

/// Predicts the workload, and searches what it leaves open. `models` has the workload's model.
/// Refuses a workload that lacks its model, batch or sequence, or that no layout can run.
Training predict_training(const Design& design, const Workload& workload, const Catalog& models,
                          const Control& control = {});

/// A design's own workload, or why it cannot be predicted. Neither, if it has none.
struct OwnTraining {
  std::optional<Training> training;
  std::string obstacle;
};
OwnTraining predict_own_workload(const Design& design, const Control& control = {});

/// The workload's run on a group's GPUs. Refuses as above, and if the GPU's rates are not known.
TrainingRun training_run(const Design& design, const NodeGroup& group, const Workload& workload,
                         const Catalog& models);

}  // namespace railwright
