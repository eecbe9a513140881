// The arithmetic of a transformer, and one GPU's share of a layer.

#pragma once

#include "evaluate/training/layout.hpp"

namespace railwright {

struct ModelSize {
  double parameters = 0;
  double active_parameters = 0;  ///< Those that one token meets.
  /// To train on one token: six for each weight that it is multiplied by, and causal attention.
  double flops_per_token = 0;
};

ModelSize size_of(const Transformer& model, Count sequence);

/// What one GPU does and holds for one micro-batch in one layer: the mean of the model's layers.
/// It depends only on tp, cp, ep and the micro-batch. Times are forward and backward together.
struct LayerShare {
  LayerShare(const TrainingRun& run, const ParallelLayout& layout);

  double tokens;        ///< That its tensor group works on.
  double expert_share;  ///< Of the layers, those with experts.
  double multiply_s = 0;
  double attention_s = 0;
  double elementwise_s = 0;
  double output_s = 0;  ///< Of the output layer, which only the last stage has.

  double parameters = 0;  ///< Without those of experts that ep divides.
  double expert_parameters = 0;
  double embedding_parameters = 0;

  // What the forward pass keeps for the backward one.
  double kept_bytes = 0;
  double selective_bytes = 0;  ///< Without what is cheap to work out again.
  double input_bytes = 0;      ///< With the whole layer worked out again.
  double logit_bytes = 0;
  double kv_bytes = 0;  ///< The keys and values of whole sequences.

  [[nodiscard]] double compute_s() const { return multiply_s + attention_s + elementwise_s; }
  /// To run the forward pass once more.
  [[nodiscard]] double forward_s() const;
  /// To work out again only what is cheap.
  [[nodiscard]] double cheap_forward_s() const;
};

}  // namespace railwright
