#pragma once

#include <algorithm>

#include "evaluate/training/training.hpp"
#include "helpers/support.hpp"

namespace railwright::test {

/// Predicts the workload of a spec.
inline Training training_of(const std::string& yaml, const Files& files = {}) {
  const Design design = design_of(yaml, files);
  return predict_training(design, design.workload, design.catalog);
}

inline double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values.at(values.size() / 2) + values.at((values.size() - 1) / 2)) / 2;
}

}  // namespace railwright::test
