// Reads the entries of models, training constants and failure rates.

#include <algorithm>

#include "model/catalog/entry_reader.hpp"

namespace railwright {
namespace {

constexpr Measure a_width{Unit::count, 1, 1e7};
constexpr Measure a_width_or_none{Unit::count, 0, 1e7};

void read_attention(Fields& fields, Transformer& model) {
  model.heads = fields.required_whole("heads", {Unit::count, 1, 4096});
  model.kv_heads = fields.whole("kv_heads", {Unit::count, 1, 4096}).value_or(model.heads);
  if (model.heads % model.kv_heads != 0)
    fields.reject("kv_heads", "it does not divide the heads", "Check the two counts.");
  model.head_size =
      fields.whole("head_size", a_width).value_or(std::max(1, model.hidden / model.heads));
  model.value_size = fields.whole("value_size", a_width).value_or(model.head_size);
  model.window = fields.whole("window", a_width).value_or(0);
  model.window_layers =
      fields.whole("window_layers", {Unit::count, 0, static_cast<double>(model.layers)})
          .value_or(model.layers);
  model.kv_rank = fields.whole("kv_rank", a_width).value_or(0);
  model.query_rank = fields.whole("query_rank", a_width_or_none).value_or(0);
  model.rotary_size =
      fields.whole("rotary_size", {Unit::count, 0, static_cast<double>(model.head_size)})
          .value_or(0);
}

void read_feed_forward(Fields& fields, Transformer& model) {
  model.gated = fields.flag("gated", true);
  model.experts = fields.whole("experts", {Unit::count, 1, 65'536}).value_or(0);
  model.dense_layers = model.layers;
  if (model.experts > 0) {
    model.active_experts = fields.required_whole(
        "active_experts", {Unit::count, 1, static_cast<double>(model.experts)});
    model.expert_width = fields.required_whole("expert_width", a_width);
    model.shared_width = fields.whole("shared_width", a_width_or_none).value_or(0);
    model.dense_layers =
        fields.whole("dense_layers", {Unit::count, 0, static_cast<double>(model.layers)})
            .value_or(0);
  }
  if (model.dense_layers == model.layers) model.experts = model.active_experts = 0;
  model.feed_forward = model.dense_layers > 0 ? fields.required_whole("feed_forward", a_width)
                                              : fields.whole("feed_forward", a_width).value_or(0);
}

}  // namespace

Id<Transformer> read_transformer(EntryReader& reader) {
  Fields& fields = reader.fields;
  Transformer model{.entry = reader.id};
  model.layers = fields.required_whole("layers", {Unit::count, 1, 1024});
  model.hidden = fields.required_whole("hidden", a_width);
  model.vocabulary = fields.required_whole("vocabulary", a_width);
  model.tied = fields.flag("tied");
  model.prediction_layers = fields.whole("prediction_layers", {Unit::count, 0, 16}).value_or(0);
  read_attention(fields, model);
  read_feed_forward(fields, model);
  return reader.catalog.transformers.add(model);
}

Id<TrainingConstants> read_training_constants(EntryReader& reader) {
  Fields& fields = reader.fields;
  const auto share = [&](const char* key, double least, double most = 100) {
    return fields.required_number(key, {Unit::percent, least, most}) / 100;
  };
  const auto amount = [&](const char* key) {
    return fields.required_number(key, {Unit::number, 0, 1e4});
  };
  return reader.catalog.training.add({.entry = reader.id,
                                      .gpu = fields.text("gpu"),
                                      .best_multiply = share("best_multiply", 1),
                                      .sustained = share("sustained", 1),
                                      .attention = share("attention", 1, 200),
                                      .memory_efficiency = share("memory_efficiency", 1),
                                      .activation_passes = amount("activation_passes"),
                                      .kernel_us = amount("kernel_us"),
                                      .expert_kernel_us = amount("expert_kernel_us"),
                                      .blocking_overlap = share("blocking_overlap", 0),
                                      .background_overlap = share("background_overlap", 0),
                                      .jitter = share("jitter", 0),
                                      .reserved_gb = amount("reserved_gb"),
                                      .calibrated = fields.flag("calibrated")});
}

Id<FailureRates> read_failure_rates(EntryReader& reader) {
  Fields& fields = reader.fields;
  const auto rate = [&](const char* key) {
    return fields.required_number(key, {Unit::percent, 0, 1000}) / 100;
  };
  return reader.catalog.failures.add(
      {.entry = reader.id,
       .gpu = rate("gpu"),
       .host = rate("host"),
       .adapter = rate("adapter"),
       .link = rate("link"),
       .module = rate("module"),
       .network_switch = rate("switch"),
       .restart_s = fields.required_number("restart", {Unit::seconds, 0, 1e6})});
}

}  // namespace railwright
