// The report's sections on training, interruptions and the cost of ownership.

#include <fmt/format.h>

#include "emit/drawings/charts.hpp"
#include "emit/report/parts.hpp"
#include "emit/report/sections.hpp"
#include "emit/results/training.hpp"
#include "evaluate/operations/scheduler_groups.hpp"

namespace railwright {
namespace {

Markup labelled_list(const std::vector<std::pair<std::string, std::string>>& facts) {
  std::vector<std::pair<std::string, Markup>> rows;
  rows.reserve(facts.size());
  for (const auto& [term, said] : facts)
    rows.emplace_back(term, term == "Layout" ? said : capitalised(said));
  return fact_list(rows);
}

Drawing step_chart(const Training& training) {
  std::vector<ChartBar> bars;
  for (std::size_t index = 0; index < training.time.by_cause.size(); ++index) {
    const auto cause = static_cast<StepCause>(index);
    const double seconds = training.time[cause];
    if (seconds <= 0) continue;
    const char* classes = "solid plain";
    for (const RoutedExchange& one : training.exchanges) {
      if (one.exchange.cause == cause)
        classes = one.exchange.crosses_fabric ? "solid compute" : "solid scale";
    }
    bars.push_back({std::string(title_of(cause)),
                    {{classes, seconds}},
                    fmt::format("{}, {:.1f}%", duration_text(seconds),
                                100 * seconds / training.time.total())});
  }
  return draw_bars({"A step's time",
                    "What one step's time goes to. An exchange counts only for as long as the GPUs "
                    "wait for it."},
                   bars,
                   {{"solid plain", "GPUs"},
                    {"solid scale", "Scale-up link"},
                    {"solid compute", "Compute fabric"}});
}

Drawing failure_chart(const Interruptions& interruptions) {
  std::vector<ChartBar> bars;
  bars.reserve(interruptions.sources.size());
  for (const FailureSource& source : interruptions.sources)
    bars.push_back({std::string(title_of(source.cause)),
                    {{source.stops_job ? "solid power" : "solid plain", source.per_week()}},
                    rate_text(source.per_week() * 365 / 7)});
  return draw_bars({"Failures", "Failures in a year, by cause."}, bars,
                   {{"solid power", "The job stops"}, {"solid plain", "The job slows"}});
}

Drawing ownership_chart(const Ownership& owned) {
  const auto colour = [](std::size_t kind) { return fmt::format("solid rail{}", kind); };
  std::vector<std::pair<std::string, std::string>> key;
  for (std::size_t kind = 0; kind < owned.amounts.size(); ++kind) {
    if (owned.amounts.at(kind))
      key.emplace_back(colour(kind), capitalised(names_of<CostKind>()[kind]));
  }
  std::vector<ChartBar> bars;
  for (const Ownership::Amounts& year : owned.by_year) {
    ChartBar bar{fmt::format("Year {}", bars.size() + 1),
                 {},
                 amount_text(Ownership::sum_of(year), owned.currency)};
    for (std::size_t kind = 0; kind < year.size(); ++kind)
      bar.parts.emplace_back(colour(kind), year.at(kind).value_or(0));
    bars.push_back(std::move(bar));
  }
  return draw_bars({"Cost by year", "What is paid in each year. Capital is paid in the first."},
                   bars, key);
}

}  // namespace

const OwnTraining& ReportData::workload(const Control& control) const {
  const std::scoped_lock lock(predicting_);
  if (!workload_) workload_ = predict_own_workload(design, {control.stop});
  return *workload_;
}

Markup training_section(const ReportData& data, const Control& control) {
  const auto& [predicted, obstacle] = data.workload(control);
  if (!predicted)
    return remark(obstacle.empty() ? "The spec names no workload."
                                   : "The workload cannot be predicted: " + obstacle);
  const Training& training = *predicted;
  std::vector<std::string> notes;
  notes.reserve(training.diagnostics.size());
  for (const Diagnostic& caveat : training.diagnostics) notes.push_back(sentence(caveat.message));
  return tag("p", training_title(training) + ".") + labelled_list(training_facts(training)) +
         figure(step_chart(training)) +
         (training.exchanges.empty() ? Markup() : exchange_table(training).html()) +
         (training.search.fastest.size() > 1 ? layout_table(training).html() : Markup()) +
         bullets(notes) + remark(training_basis(training));
}

Markup interruptions_section(const ReportData& data, const Control& control) {
  const std::optional<Training>& training = data.workload(control).training;
  const Interruptions interruptions =
      training
          ? training->interruptions
          : predict_interruptions(data.design, gpu_nodes(data.design), data.design.workload, {});
  if (interruptions.sources.empty()) return remark("The cluster has no GPU nodes.");
  Markup body = labelled_list(interruption_facts(interruptions)) +
                figure(failure_chart(interruptions)) + stop_table(interruptions).html();
  if (const std::optional<Checkpoints>& best = interruptions.checkpoints)
    body += figure(draw_curve(
        {"Goodput",
         "The share of the time that advances the run, by the time between checkpoints. The best "
         "is marked."},
        {[&](double work) { return best->goodput_at(work); }, duration_text, best->interval}));
  if (!interruptions.spares.empty()) body += spare_table(interruptions).html();
  return body +
         remark(fmt::format("These are predictions for {}, from the design's counts and the "
                            "rates of the catalog entry {}. Rates differ widely between sites.",
                            training ? "the workload's job" : "one job on all GPUs",
                            interruptions.rates_id));
}

Markup ownership_section(const ReportData& data, const Control& control) {
  const std::optional<Ownership> owned = ownership_of(data.design);
  if (!owned) return remark("The spec gives no figures under cost.");
  const std::optional<Training>& training = data.workload(control).training;
  const std::optional<double> tokens =
      training ? training->cost_per_million_tokens() : std::nullopt;
  std::vector<std::string> notes;
  for (const std::string& caveat : owned->caveats) notes.push_back(sentence(caveat));
  return labelled_list({{"In all", ownership_text(*owned)},
                        {"A million tokens",
                         tokens ? (owned->is_fully_priced() ? "" : "at least ") +
                                      amount_text(*tokens, owned->currency) + ", as predicted"
                                : ""},
                        {"Mean draw, with any PUE", figure_text(owned->mean_kw, "kW")}}) +
         (owned->by_year.size() > 1 ? figure(ownership_chart(*owned)) : Markup()) +
         ownership_table(*owned).html() + bullets(notes);
}

}  // namespace railwright
