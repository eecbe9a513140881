// Stops, checkpoints and spares in words, tables and JSON.

#include <algorithm>

#include <fmt/format.h>

#include "emit/results/training.hpp"

namespace railwright {
namespace {

std::string stops_text(const Interruptions& interruptions) {
  const double stops = interruptions.stops_per_week();
  if (stops == 0) return "none, at the catalog's rates";
  double network = 0;
  for (const FailureSource& source : interruptions.sources) {
    if (source.stops_job && source.cause != StopCause::gpus && source.cause != StopCause::hosts)
      network += source.per_week();
  }
  return fmt::format("{} a week, or one in {}; {:.0f}% of them from the network", rate_text(stops),
                     duration_text(7 * 86'400 / stops), 100 * network / stops);
}

std::string checkpoint_text(const Interruptions& interruptions) {
  if (!interruptions.checkpoints)
    return interruptions.stops_per_week() == 0
               ? ""
               : "unknown without the time of a checkpoint: give a workload and storage, or "
                 "workload.checkpoint_time";
  const Checkpoints& best = *interruptions.checkpoints;
  return fmt::format("{:.1f}%, with a checkpoint of {} every {} and a restart of {}",
                     100 * best.goodput, duration_text(best.write), duration_text(best.interval),
                     duration_text(best.restart));
}

std::string spares_text(const Interruptions& interruptions) {
  std::vector<std::string> lacking;
  for (const SpareCover& cover : interruptions.spares) {
    if (cover.needed > cover.spares)
      lacking.push_back(
          fmt::format("{} of {}", number_text(cover.needed - cover.spares), cover.part));
  }
  if (interruptions.spares.empty()) return {};
  return fmt::format("to last a year with a chance of {:.0f}% for each part, {}",
                     100 * spares_confidence,
                     lacking.empty() ? "the bill has enough" : "add " + list_text(lacking));
}

}  // namespace

std::string rate_text(double rate) {
  if (rate >= 10) return number_text(std::llround(rate));
  return decimal(rate,
                 rate > 0 ? std::min(1 - static_cast<int>(std::floor(std::log10(rate))), 6) : 0);
}

std::string_view title_of(StopCause cause) {
  static constexpr auto titles =
      std::to_array<std::string_view>({"GPUs", "Hosts and software", "Adapters", "Host links",
                                       "Leaves", "Links between switches", "Spines and cores"});
  return titles.at(index_of(cause));
}

DataTable stop_table(const Interruptions& interruptions) {
  DataTable table({"Cause", ">Count", ">Fail in a year", ">A week", "The job"}, "Failures");
  for (const FailureSource& source : interruptions.sources)
    table.add({title_of(source.cause),
               number_text(source.count) + (source.cause == StopCause::hosts ? " GPUs" : ""),
               decimal(100 * source.yearly_rate, 2) + "%", rate_text(source.per_week()),
               source.stops_job ? "stops" : "slows"});
  return table;
}

DataTable spare_table(const Interruptions& interruptions) {
  DataTable table({"Part", "~Description", ">Installed", ">Fail in a year", ">Spares",
                   ">Chance that they last", ">Needed"},
                  "Spares");
  for (const SpareCover& cover : interruptions.spares)
    table.add({cover.part, cover.description, number_text(cover.installed),
               rate_text(cover.expected), number_text(cover.spares),
               fmt::format("{:.0f}%", std::min(std::floor(100 * cover.chance), 99.0)),
               number_text(cover.needed)});
  return table;
}

std::vector<std::pair<std::string, std::string>> interruption_facts(
    const Interruptions& interruptions) {
  return {{"Stops", stops_text(interruptions)},
          {"Goodput", checkpoint_text(interruptions)},
          {"Spares", spares_text(interruptions)}};
}

Json interruptions_json(const Interruptions& interruptions) {
  const auto figure = [&](double Checkpoints::* field) {
    return interruptions.checkpoints ? json_rounded((*interruptions.checkpoints).*field, 6)
                                     : Json();
  };
  Json json{{"stops_per_week", json_rounded(interruptions.stops_per_week(), 6)},
            {"causes", Json::array()},
            {"checkpoint_bytes", json_rounded(interruptions.checkpoint_bytes, 0)},
            {"checkpoint_s", figure(&Checkpoints::write)},
            {"restart_s", figure(&Checkpoints::restart)},
            {"checkpoint_interval_s", figure(&Checkpoints::interval)},
            {"goodput", figure(&Checkpoints::goodput)},
            {"spares", Json::array()}};
  for (const FailureSource& source : interruptions.sources)
    json["causes"].push_back({{"cause", name_of(source.cause)},
                              {"count", source.count},
                              {"yearly_rate", json_rounded(source.yearly_rate, 6)},
                              {"per_week", json_rounded(source.per_week(), 6)},
                              {"stops_job", source.stops_job}});
  for (const SpareCover& cover : interruptions.spares)
    json["spares"].push_back({{"part", cover.part},
                              {"installed", cover.installed},
                              {"spares", cover.spares},
                              {"failures_per_year", json_rounded(cover.expected, 4)},
                              {"chance", json_rounded(cover.chance, 4)},
                              {"needed", cover.needed}});
  return json;
}

}  // namespace railwright
