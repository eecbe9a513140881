// The typed facts that predict training: models, the efficiency of GPUs, and failure rates.

#pragma once

#include <string>

#include "model/catalog/hardware.hpp"

namespace railwright {

/// The dimensions of a decoder-only language model.
struct Transformer {
  EntryId entry;
  int layers = 0;
  int hidden = 0;
  int vocabulary = 0;
  bool tied = false;  ///< The output layer is the embedding.

  int heads = 0;
  int kv_heads = 0;
  int head_size = 0;  ///< Of a query and a key.
  int value_size = 0;
  int window = 0;  ///< How far back the `window_layers` look.
  int window_layers = 0;
  // Latent attention makes keys and values, and perhaps queries, from vectors of these ranks.
  int kv_rank = 0;
  int query_rank = 0;
  int rotary_size = 0;  ///< The part of a key that all heads share.

  int feed_forward = 0;  ///< The width in a layer without experts.
  bool gated = true;     ///< Three matrices, as in SwiGLU, and not two.
  int experts = 0;
  int active_experts = 0;  ///< For each token.
  int expert_width = 0;
  int shared_width = 0;  ///< Of the experts that every token passes, together.
  int dense_layers = 0;  ///< In a model with experts: those that have none.
  /// Further layers that predict later tokens. They are trained, and are no part of the model.
  int prediction_layers = 0;

  [[nodiscard]] int trained_layers() const { return layers + prediction_layers; }
};

/// The constants that predict training on one kind of GPU.
struct TrainingConstants {
  EntryId entry;
  std::string gpu;           ///< Empty for any.
  double best_multiply = 1;  ///< The fastest matrix multiply that was measured, over the peak.
  double sustained = 1;      ///< A training run's multiplies, over the fastest.
  double attention = 1;      ///< Attention's arithmetic, over the fastest multiply.
  double memory_efficiency = 1;
  double activation_passes = 0;   ///< How often an activation crosses memory, outside multiplies.
  double kernel_us = 0;           ///< The fixed time of a multiply and the small kernels around it.
  double expert_kernel_us = 0;    ///< The same for the experts, with the sorting of their tokens.
  double blocking_overlap = 0;    ///< What is hidden of an exchange that a layer waits for.
  double background_overlap = 0;  ///< The same, for one that can start early.
  double jitter = 0;              ///< The deviation of one GPU's step, over its mean.
  double reserved_gb = 0;         ///< For the driver, the libraries and fragments.
  bool calibrated = false;        ///< Measured runs on this GPU stand behind it.
};

/// Each rate is the share of such things that fail in a year.
struct FailureRates {
  EntryId entry;
  double gpu = 0;
  double host = 0;  ///< For each GPU: software, maintenance and the rest of its server.
  double adapter = 0;
  double link = 0;  ///< With its modules and cable.
  double module = 0;
  double network_switch = 0;
  double restart_s = 0;  ///< From a stop until the checkpoint can be read.
};

}  // namespace railwright
