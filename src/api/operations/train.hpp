// The operation that predicts a training run.

#pragma once

#include <map>
#include <string>
#include <vector>

#include "api/context.hpp"
#include "api/operations/result.hpp"
#include "design/spec/settings.hpp"
#include "evaluate/training/training.hpp"

namespace railwright {

/// What is given takes the place of the design's own workload, key by key. Failures add to its own.
struct TrainRequest {
  /// By the keys under `workload`, as people type them. Only `fail` takes several.
  std::map<std::string, std::vector<std::string>> workload;
};

struct TrainResult {
  Training training;

  [[nodiscard]] Json json() const;
  [[nodiscard]] std::string text(const TextOptions& options) const;
  [[nodiscard]] int status() const { return exit_status(training.diagnostics); }
};

/// The keys that a request may have, with their paths in a spec.
std::vector<const Key*> train_keys();

/// All of the request that needs no design, so that a slip can be reported before one is made.
Settings read_train_request(const TrainRequest& request, const Context& context);

TrainResult train_operation(const Design& design, const TrainRequest& request,
                            const Context& context);

}  // namespace railwright
