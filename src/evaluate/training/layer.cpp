// Lists a layer's matrices, and counts their weights, time and activations.

#include "evaluate/training/layer.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace railwright {
namespace {

constexpr double activation_bytes = 2;
/// A logit is kept in 16 bits, and in 32 for the loss.
constexpr double bytes_of_logit = 6;
/// Attention's backward pass costs 2.5 forward ones, since it works the scores out again.
constexpr double attention_passes = 3.5;

/// One GPU's part of a weight matrix.
struct WeightMatrix {
  double inputs = 0;
  double outputs = 0;
  double layers = 1;  ///< The share of the layers that have it.
  double rows = 1;    ///< That it multiplies for each token of the tensor group.
  double copies = 1;
  bool of_experts = false;

  [[nodiscard]] double weights() const { return inputs * outputs * copies * layers; }
};

double kv_width(const Transformer& model, double tp) {
  return std::max(model.kv_heads / tp, 1.0) * (model.head_size + model.value_size);
}

/// Under ep the experts are whole, and each GPU of a tensor group routes its own part of the
/// tokens.
std::vector<WeightMatrix> matrices_of(const Transformer& model, double tp, double ep,
                                      double expert_share) {
  const double hidden = model.hidden;
  const double heads = model.heads / tp;
  std::vector<WeightMatrix> all{{heads * model.value_size, hidden}};
  if (model.kv_rank == 0) {
    all.push_back({hidden, (heads * model.head_size) + kv_width(model, tp)});
  } else {
    all.push_back({hidden, (model.query_rank + model.kv_rank + model.rotary_size) / tp});
    all.push_back({model.query_rank > 0 ? model.query_rank : hidden, heads * model.head_size});
    all.push_back({static_cast<double>(model.kv_rank),
                   heads * (model.head_size - model.rotary_size + model.value_size)});
  }
  const auto add_feed_forward = [&](WeightMatrix down) {
    if (down.inputs == 0 || down.layers == 0) return;
    all.push_back(down);
    down.outputs = (model.gated ? 2 : 1) * std::exchange(down.inputs, hidden);
    all.push_back(down);
  };
  add_feed_forward({model.feed_forward / tp, hidden, 1 - expert_share});
  add_feed_forward({model.shared_width / tp, hidden, expert_share});
  add_feed_forward({model.expert_width / (ep > 1 ? 1 : tp), hidden, expert_share,
                    model.active_experts / (ep > 1 ? tp : 1), model.experts / ep, true});
  if (expert_share > 0)
    all.push_back({hidden, static_cast<double>(model.experts), expert_share, 1 / tp});
  return all;
}

double expert_share_of(const Transformer& model, int layers) {
  return model.experts > 0 ? quotient(layers - model.dense_layers, layers) : 0;
}

/// The forward arithmetic of attention for one token in a mean layer. A token sees half of the
/// sequence on average, or as much as its window allows.
double attention_flops(const Transformer& model, Count sequence) {
  const auto whole = static_cast<double>(sequence);
  const double window = model.window > 0 ? std::min<double>(model.window, whole) : whole;
  const double windowed = quotient(model.window_layers, model.layers);
  return ((windowed * window * (2 - (window / whole))) + ((1 - windowed) * whole)) * model.heads *
         (model.head_size + model.value_size);
}

double operand_bytes(Precision precision) {
  return precision == Precision::bf16 ? 2 : precision == Precision::nvfp4 ? 0.5 : 1;
}

/// A matrix is multiplied three times: forward, and backward for its input and for its weights.
/// Each costs its arithmetic, the traffic of its operands and results, and a fixed time.
double multiply_time(const TrainingRun& run, const WeightMatrix& matrix, double tokens,
                     Precision precision) {
  const TrainingConstants& constants = run.constants;
  const double peak = precision == Precision::bf16 ? run.bf16_flops : run.peak_flops;
  const double operand = operand_bytes(precision);
  const double rows = tokens * matrix.rows;
  const double weights = matrix.inputs * matrix.outputs;
  const double bytes = (((2 * operand) + 2) * rows * (matrix.inputs + matrix.outputs)) +
                       (((2 * operand) + 4) * weights * matrix.copies);
  return matrix.layers *
         ((6 * rows * weights / (peak * constants.best_multiply * constants.sustained)) +
          (bytes / run.memory_bytes_s) +
          (3e-6 * (matrix.of_experts ? constants.expert_kernel_us : constants.kernel_us)));
}

}  // namespace

ModelSize size_of(const Transformer& model, Count sequence) {
  const double embedding = static_cast<double>(model.vocabulary) * model.hidden;
  const double norms = ((2.0 * model.layers) + 1) * model.hidden;
  ModelSize size;
  size.parameters = size.active_parameters = ((model.tied ? 1 : 2) * embedding) + norms;
  for (const WeightMatrix& matrix :
       matrices_of(model, 1, 1, expert_share_of(model, model.layers))) {
    size.parameters += model.layers * matrix.weights();
    size.active_parameters += model.layers * matrix.weights() * matrix.rows / matrix.copies;
  }
  const int layers = model.trained_layers();
  size.flops_per_token = (6 * embedding * (1 + model.prediction_layers)) +
                         (3 * layers * attention_flops(model, sequence));
  for (const WeightMatrix& matrix : matrices_of(model, 1, 1, expert_share_of(model, layers)))
    size.flops_per_token += 6 * layers * matrix.weights() * matrix.rows / matrix.copies;
  return size;
}

LayerShare::LayerShare(const TrainingRun& run, const ParallelLayout& layout)
    : tokens(quotient(layout.micro_batch * run.sequence, layout.cp)),
      expert_share(expert_share_of(run.model, run.model.trained_layers())),
      parameters(2.0 * run.model.hidden) {
  const Transformer& model = run.model;
  const TrainingConstants& constants = run.constants;
  const auto tp = static_cast<double>(layout.tp);
  const double hidden = model.hidden;
  for (const WeightMatrix& matrix :
       matrices_of(model, tp, static_cast<double>(layout.ep), expert_share)) {
    multiply_s += multiply_time(run, matrix, tokens, run.precision);
    (matrix.of_experts && layout.ep > 1 ? expert_parameters : parameters) += matrix.weights();
  }
  attention_s = attention_passes * tokens * attention_flops(model, run.sequence) / tp /
                (run.bf16_flops * constants.best_multiply * constants.attention);

  // In elements for each token: the inputs of the two norms, attention's inputs and result, what
  // is sent to the experts, and the feed-forward's values before and after its activation.
  const double queries = model.heads * model.head_size / tp;
  const double width =
      (((1 - expert_share) * model.feed_forward) +
       (expert_share * (model.shared_width + (1.0 * model.active_experts * model.expert_width)))) /
      tp;
  const double kept = ((2 + (expert_share * model.active_experts)) * hidden / tp) + queries +
                      kv_width(model, tp) + (model.heads * model.value_size / tp) +
                      ((model.gated ? 3 : 2) * width);
  elementwise_s = tokens * (kept + (2 * hidden / tp)) * activation_bytes *
                  constants.activation_passes / run.memory_bytes_s;
  const double expanded = model.kv_rank > 0 ? queries + kv_width(model, tp) : 0;
  const double per_element = tokens * activation_bytes;
  kept_bytes = per_element * (kept - (run.precision == Precision::bf16 ? 0 : width / 2));
  selective_bytes = per_element * (kept - width - expanded);
  input_bytes = per_element * hidden / tp;
  kv_bytes = per_element * static_cast<double>(layout.cp) * kv_width(model, tp);

  const WeightMatrix output{hidden, model.vocabulary / tp};
  const double heads = 1 + model.prediction_layers;
  embedding_parameters = output.weights();
  logit_bytes = tokens * output.outputs * bytes_of_logit;
  output_s = heads * (multiply_time(run, output, tokens, Precision::bf16) +
                      (2 * logit_bytes / run.memory_bytes_s));
}

double LayerShare::forward_s() const {
  return ((multiply_s + elementwise_s) / 3) + (attention_s / attention_passes);
}

double LayerShare::cheap_forward_s() const {
  return elementwise_s / 3 * (1 - (selective_bytes / kept_bytes));
}

}  // namespace railwright
