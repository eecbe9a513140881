// A prediction of training in words and tables.

#include <algorithm>

#include <fmt/format.h>

#include "emit/results/predictions.hpp"
#include "emit/results/training.hpp"

namespace railwright {
namespace {

/// "70.6 billion".
std::string large_number(double value) {
  for (const auto& [scale, name] :
       {std::pair{1e12, "trillion"}, {1e9, "billion"}, {1e6, "million"}}) {
    if (value >= scale)
      return fmt::format("{} {}", decimal(value / scale, value < 10 * scale ? 2 : 1), name);
  }
  return figure_text(value);
}

std::string data_text(double bytes) {
  for (const auto& [scale, unit] : {std::pair{1e12, "TB"}, {1e9, "GB"}, {1e6, "MB"}}) {
    if (bytes >= scale) return figure_text(bytes / scale, unit);
  }
  return figure_text(bytes / 1e3, "kB");
}

std::string share_text(double share) {
  return fmt::format("{:.1f}%", 100 * std::max(share, 0.0));
}

std::string recompute_text(const Training& training) {
  const Count layers = training.memory.recomputed_layers;
  const Recompute recompute = training.layout.recompute;
  return name_of(recompute) +
         (recompute == Recompute::selective && layers > 0
              ? fmt::format(", with {} whole on each rank", count_text(layers, "layer"))
              : "");
}

std::string memory_text(const Training& training) {
  const GpuMemory& memory = training.memory;
  const auto gb = [](double bytes) { return decimal(bytes / gpu_gigabyte, 1); };
  return fmt::format("{} of {} usable GB: weights {}, gradients {}, optimizer {}, activations {}",
                     gb(memory.total()), gb(training.run.usable_bytes), gb(memory.weights),
                     gb(memory.gradients), gb(memory.optimizer), gb(memory.activations));
}

std::string run_text(const Training& training) {
  if (!training.tokens) return {};
  const auto at = [&](double speed) { return duration_text(*training.tokens / speed); };
  return fmt::format(
      "{} for {} tokens{}", at(training.sustained_tokens_per_s()), large_number(*training.tokens),
      training.interruptions.checkpoints
          ? fmt::format(", or {} with no stop or checkpoint", at(training.tokens_per_s()))
          : ", with no stop or checkpoint");
}

std::string token_cost_text(const Training& training) {
  if (!training.ownership) return {};
  const Ownership& owned = *training.ownership;
  const std::optional<double> cost = training.cost_per_million_tokens();
  std::vector<std::string> clauses{
      (cost ? (owned.is_fully_priced() ? "" : "at least ") + amount_text(*cost, owned.currency) +
                  " for a million tokens, with the whole cluster charged to this run. "
            : "") +
      "The cluster costs " + ownership_text(owned)};
  clauses.insert(clauses.end(), owned.caveats.begin(), owned.caveats.end());
  return join(clauses, "; ");
}

std::string facts_text(const std::vector<std::pair<std::string, std::string>>& facts) {
  std::string text;
  for (const auto& [label, said] : facts) {
    if (!said.empty()) text += labelled(label, said);
  }
  return text;
}

}  // namespace

std::string duration_text(double seconds) {
  if (seconds < 1) return figure_text(seconds * 1000, "ms");
  if (seconds < 300) return decimal(seconds, seconds < 10 ? 2 : 1) + " s";
  if (seconds < 7200) return decimal(seconds / 60, 0) + " min";
  if (seconds < 2 * 86'400) return decimal(seconds / 3600, 1) + " h";
  return figure_text(seconds / 86'400, "days");
}

std::string_view title_of(StepCause cause) {
  static constexpr auto titles = std::to_array<std::string_view>(
      {"Arithmetic", "Recomputation", "Pipeline bubble", "Tensor exchange", "Context exchange",
       "Expert exchange", "Pipeline transfers", "Sharded weights", "Gradient exchange", "Optimizer",
       "Slowest GPU"});
  return titles.at(index_of(cause));
}

std::string training_title(const Training& training) {
  return fmt::format("{} on {} in {}{}", training.model_name,
                     count_text(training.layout.gpus(), trim(training.gpu + " GPU")),
                     count_text(training.nodes, "node"),
                     training.group.empty() ? "" : " of " + training.group);
}

std::vector<std::pair<std::string, std::string>> training_facts(const Training& training) {
  const TrainingRun& run = training.run;
  const ModelSize& size = training.size;
  return {
      {"Speed", fmt::format("{} tokens a second, or {} for each GPU; a step takes {}",
                            figure_text(training.tokens_per_s()),
                            figure_text(training.tokens_per_s_per_gpu()),
                            duration_text(training.time.total()))},
      {"Network",
       fmt::format(
           "the fabric costs {} of the step, and all exchanges {}{}",
           share_text(training.network_share), share_text(training.communication_share),
           training.search.screened > 1 ? ", counting the faster layouts that they rule out" : "")},
      {"Run", run_text(training)},
      {"Cost", token_cost_text(training)},
      {"Utilization", fmt::format("{} TFLOPS for each GPU, {} of its {} peak",
                                  figure_text(training.tflops_per_gpu()),
                                  share_text(training.utilization()), name_of(run.precision))},
      {"Model",
       fmt::format("{} parameters{}; {} of {} in a step", large_number(size.parameters),
                   run.model.experts > 0
                       ? fmt::format(", {} of them active", large_number(size.active_parameters))
                       : "",
                   count_text(run.batch, "sequence"), count_text(run.sequence, "token"))},
      {"Layout",
       fmt::format("{}; recompute {}{}", layout_text(training.layout), recompute_text(training),
                   training.search.screened > 1
                       ? fmt::format("; the fastest of {}", number_text(training.search.screened))
                       : "")},
      {"Memory", memory_text(training)},
      {"Failed", list_text(training.failed)},
      {"Routing", training.routing
                      ? fmt::format("{}{} ({})", name_of(*training.routing),
                                    training.routing == Routing::ecmp
                                        ? ", " + count_text(training.queue_pairs, "queue pair")
                                        : "",
                                    training.routing_why)
                      : ""}};
}

std::string training_basis(const Training& training) {
  return fmt::format(
      "This is a prediction, not a measurement. It takes well-tuned software{} (catalog entries {} "
      "and {}).",
      training.run.model.experts > 0 ? " and evenly loaded experts. With experts, published runs "
                                       "often differ from it by a third"
                                     : "",
      training.constants_id, training.interruptions.rates_id);
}

DataTable step_table(const Training& training) {
  DataTable table({"Time goes to", ">Seconds", ">Share"}, "A step's time");
  const double total = training.time.total();
  for (std::size_t cause = 0; cause < training.time.by_cause.size(); ++cause) {
    const double seconds = training.time.by_cause.at(cause);
    if (seconds > 0)
      table.add({title_of(static_cast<StepCause>(cause)), fmt::format("{:.3f}", seconds),
                 share_text(seconds / total)});
  }
  return table;
}

DataTable exchange_table(const Training& training) {
  DataTable table({"Groups", ">GPUs", "Over", ">Calls", ">Each", ">GB/s", "~Busiest"}, "Exchanges");
  for (const auto& [exchange, algorithm, bottleneck] : training.exchanges) {
    table.add({name_of(exchange.cause), number_text(exchange.groups.size),
               exchange.crosses_fabric ? "fabric" : "scale-up", figure_text(exchange.calls),
               data_text(exchange.bytes),
               figure_text(exchange.sent_bytes() / exchange.calls / exchange.call_s / 1e9),
               bottleneck});
  }
  return table;
}

DataTable layout_table(const Training& training) {
  DataTable table({"Fastest layouts", "Recompute", ">GPUs", ">Step"}, "Layouts");
  for (const auto& [layout, step_s] : training.search.fastest) {
    if (std::isfinite(step_s))
      table.add({layout_text(layout), name_of(layout.recompute), number_text(layout.gpus()),
                 duration_text(step_s)});
  }
  return table;
}

std::string training_text(const Training& training, const Style& style) {
  std::vector<std::string> parts{style.paint(Colour::bold, training_title(training)) +
                                     ", predicted\n" + facts_text(training_facts(training)),
                                 step_table(training).text(style)};
  if (!training.exchanges.empty()) parts.push_back(exchange_table(training).text(style));
  if (training.search.fastest.size() > 1) parts.push_back(layout_table(training).text(style));
  parts.push_back(facts_text(interruption_facts(training.interruptions)));
  parts.push_back(wrapped("", training_basis(training), 0, 0));
  if (!training.diagnostics.empty()) parts.push_back(diagnostics_text(training.diagnostics, style));
  return join(parts, "\n");
}

}  // namespace railwright
