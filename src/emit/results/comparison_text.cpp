// Comparisons and searches as text.

#include <algorithm>
#include <functional>
#include <set>

#include <fmt/format.h>

#include "emit/results/design.hpp"
#include "emit/results/predictions.hpp"
#include "emit/results/training.hpp"
#include "evaluate/simulation/request.hpp"

namespace railwright {
namespace {

std::string ratios_text(const Metrics& metrics) {
  const double spines = metrics.core_oversubscription.value_or(1);
  return ratio_text(metrics.oversubscription) +
         (spines > 1 ? ", spines " + ratio_text(spines) : "");
}

std::string whole_text(std::optional<double> value) {
  return value ? number_text(std::llround(*value)) : "unknown";
}

std::string cost_text(const Subtotal& subtotal) {
  return money_text(subtotal.amount) + (subtotal.unpriced > 0 ? "+" : "");
}

const Training* training_in(const Scorecard& one) {
  const std::optional<OwnTraining>& own = one.metrics.training;
  return own && own->training ? &*own->training : nullptr;
}

/// A row of a comparison or a column of a search, which is shown if any design has a cell for it.
struct WorkloadFigure {
  const char* heading;
  const char* brief;
  std::string (*cell)(const Scorecard&, const Training&);
};

std::string marked_amount(const Scorecard& one, std::optional<double> amount) {
  const Metrics& metrics = one.metrics;
  if (!amount) return {};
  return amount_text(*amount) + (metrics.costs && metrics.unpriced.empty() ? "" : "+");
}

constexpr auto workload_figures = std::to_array<WorkloadFigure>({
    {"Tokens a second", "Tokens/s",
     [](const Scorecard&, const Training& run) { return whole_text(run.tokens_per_s()); }},
    {"Cost of a million tokens", "A million tokens",
     [](const Scorecard& one, const Training& run) {
       return marked_amount(one, run.cost_per_million_tokens());
     }},
    {"Cost of a token a second", "A token/s",
     [](const Scorecard& one, const Training& run) {
       return run.cost_per_million_tokens() ? "" : marked_amount(one, one.metrics.cost_for_speed());
     }},
    {"Days for the run", "Days",
     [](const Scorecard&, const Training& run) {
       const std::optional<double> days = run.days(run.sustained_tokens_per_s());
       return days ? fmt::format("{:.1f}", *days) : "";
     }},
    {"The fabric's share of a step", "Fabric's share",
     [](const Scorecard&, const Training& run) {
       return fmt::format("{:.1f}%", 100 * run.network_share);
     }},
});

/// For each design. Empty if none has the figure.
std::vector<std::string> cells_of(const WorkloadFigure& figure,
                                  const std::vector<Scorecard>& designs) {
  std::vector<std::string> cells;
  cells.reserve(designs.size());
  for (const Scorecard& one : designs)
    cells.push_back(training_in(one) != nullptr ? figure.cell(one, *training_in(one)) : "");
  if (std::ranges::all_of(cells, &std::string::empty)) return {};
  std::ranges::replace(cells, "", "-");
  return cells;
}

/// A line for each design that says how it runs the workload, or why it cannot.
std::string layouts_text(const std::vector<Scorecard>& designs, bool with_layouts) {
  std::string text;
  for (const Scorecard& one : designs) {
    const Training* run = training_in(one);
    if (!one.metrics.training || (run != nullptr && !with_layouts)) continue;
    text +=
        wrapped("",
                one.name + (one.name.empty() ? "" : ": ") +
                    (run != nullptr ? training_title(*run) + "; " + layout_text(run->layout)
                                    : "the workload cannot run: " + one.metrics.training->obstacle),
                2, 0);
  }
  return text;
}

std::string footnotes(const std::vector<Scorecard>& designs) {
  std::string text = designs.front().predicted
                         ? fmt::format("Collectives are predicted bus bandwidth in GB/s, at {}.",
                                       bytes_text(scorecard_bytes))
                         : "For predictions at this size, write the specs with --out and compare "
                           "those that you like.";
  const auto any = [&](const auto& test) { return std::ranges::any_of(designs, test); };
  if (any([](const Scorecard& one) { return one.strided_gb_s.has_value(); }))
    text +=
        " Strided is the slowest all_reduce of up to 16 interleaved groups that run at once, as a "
        "training run's do.";
  if (any([](const Scorecard& one) { return training_in(one) != nullptr; }))
    text += " Tokens a second are predicted, with the fastest layout for each design.";
  if (any([](const Scorecard& one) {
        return training_in(one) != nullptr && training_in(one)->routing == Routing::ecmp;
      }))
    text +=
        " Under ECMP the collectives have 1 queue pair, as untuned, and training has workload.qps, "
        "by default 4.";
  if (any([](const Scorecard& one) { return !one.metrics.bisection.exact(); }))
    text += " A bisection with + is at least that.";
  if (any([](const Scorecard& one) { return one.power_is_estimated; }))
    text += " Power with ~ takes typical draw for a switch that has no rated maximum.";
  if (any([](const Scorecard& one) {
        return !one.metrics.unpriced.empty() || (one.metrics.ownership && !one.metrics.costs);
      }))
    text += " A cost with + leaves out what has no price, which 'design --bom' lists.";
  return text;
}

std::string bisection_cell(const Scorecard& one) {
  return bandwidth_text(one.metrics.bisection.at_least_gbps) +
         (one.metrics.bisection.exact() ? "" : "+");
}

std::string power_cell(const Scorecard& one) {
  return (one.power_is_estimated ? "~" : "") +
         whole_text(to_kilowatts(one.metrics.summary.network.max));
}

std::string any_to_any_cell(const Scorecard& one) {
  return one.metrics.gpu_gbps > 0 ? whole_text(one.metrics.gpu_gbps) : "by rail";
}

/// "InfiniBand + Ethernet", or "none".
std::string protocols_cell(const Scorecard& one) {
  std::vector<std::string> titles;
  for (const GroupFigures& group : one.metrics.summary.groups) {
    if (group.protocol && std::ranges::count(titles, title_of(*group.protocol)) == 0)
      titles.emplace_back(title_of(*group.protocol));
  }
  return titles.empty() ? "none" : join(titles, " + ");
}

/// A figure of the compute fabric, which a design may lack.
std::string of_compute(const Scorecard& one, const std::string& cell) {
  return one.leaf.empty() ? "-" : cell;
}

/// The rows of a comparison, as headings and one design's cells.
std::vector<std::pair<std::string, std::string>> rows_of(const Scorecard& one, bool priced,
                                                         bool owned) {
  const Metrics& metrics = one.metrics;
  const Summary& summary = metrics.summary;

  std::vector<std::pair<std::string, std::string>> rows{
      {"Platform", one.platform},
      {"GPUs", number_text(summary.gpus)},
      {"Compute fabric", protocols_cell(one)},
      {"  Switch", of_compute(one, one.leaf)},
      {"  Layout", of_compute(one, name_of(one.layout))},
      {"  Planes", of_compute(one, number_text(one.planes))},
      {"  Oversubscription", of_compute(one, ratios_text(metrics))},
      {"  Adapters", number_text(one.adapters)},
      {"  Leaves", number_text(one.tiers[0])},
      {"  Spines", number_text(one.tiers[1])},
      {"  Cores", number_text(one.tiers[2])},
      {"Switches, all fabrics", number_text(summary.switches)},
      {"Modules", number_text(summary.modules)},
      {"Cables", number_text(one.cables)},
      {"Cable, km", fmt::format("{:.1f}", to_metres(summary.length_mm()) / 1000)},
      {"Racks", number_text(summary.racks)},
      {"Network kW", power_cell(one)},
      {"Total kW", whole_text(to_kilowatts(summary.total.max))}};
  const std::optional<Costs>& costs = metrics.costs;
  rows.emplace_back(priced ? "Cost" : "",
                    costs ? cost_text(costs->total) + " " + costs->currency : "no prices");
  rows.emplace_back(priced ? "  Of the network" : "",
                    costs ? cost_text(costs->network) + " " + costs->currency : "-");
  const std::optional<Ownership>& ownership = metrics.ownership;
  rows.emplace_back(
      owned ? "Cost of ownership" : "",
      ownership ? marked_amount(one, ownership->total()) + " " + ownership->currency : "-");
  const std::vector<std::pair<std::string, std::string>> predicted{
      {"Bisection", bisection_cell(one)},
      {"Any to any, Gb/s a GPU", any_to_any_cell(one)},
      {"Most switch hops", number_text(one.max_switch_hops)},
      {"Latency, us", one.latency_ns ? fmt::format("{:.2f}", *one.latency_ns / 1000) : "unknown"},
      {"Routing", one.routing},
      {"all_reduce, GB/s", whole_text(one.all_reduce_gb_s)},
      {"  In strided groups", one.strided_gb_s ? whole_text(one.strided_gb_s) : "-"},
      {"alltoall, GB/s", whole_text(one.alltoall_gb_s)},
      {"Worst single failure", one.worst_failure.empty() ? "none" : one.worst_failure},
      {"  GPUs cut off", number_text(one.worst_impact.gpus_cut_off)},
      {"  Bandwidth left", percent_text(one.worst_impact.bandwidth_left)}};
  for (const auto& [heading, cell] : predicted) rows.emplace_back(heading, of_compute(one, cell));
  rows.emplace_back("Warnings", number_text(std::ssize(one.warnings)));
  std::erase_if(rows, [](const auto& row) { return row.first.empty(); });
  return rows;
}

constexpr std::string_view unpriced_heading = "With unpriced parts";

/// Whether it is the first of a search's designs with unpriced parts, after others that have none.
bool starts_unpriced(const std::vector<Scorecard>& designs, const Scorecard& one) {
  return &one != designs.data() && !one.metrics.unpriced.empty() &&
         std::prev(&one)->metrics.unpriced.empty();
}

/// Empty without a workload.
std::string workload_table(const std::vector<Scorecard>& designs, const Style& style) {
  std::vector<std::string> headings{">No."};
  std::vector<std::vector<std::string>> columns;
  for (const WorkloadFigure& figure : workload_figures) {
    std::vector<std::string> cells = cells_of(figure, designs);
    if (cells.empty()) continue;
    headings.push_back(fmt::format(">{}", figure.brief));
    columns.push_back(std::move(cells));
  }
  if (columns.empty()) return {};
  headings.emplace_back("Layout");
  DataTable table(headings);
  for (std::size_t index = 0; index < designs.size(); ++index) {
    const Scorecard& one = designs[index];
    if (starts_unpriced(designs, one)) table.add_group(unpriced_heading);
    std::vector<Cell> row{one.name};
    for (const std::vector<std::string>& column : columns) row.emplace_back(column[index]);
    row.emplace_back(training_in(one) != nullptr ? layout_text(training_in(one)->layout) : "-");
    table.add(std::move(row));
  }
  return table.text(style) + "\n";
}

std::string search_text(const Exploration& result) {
  std::vector<std::string> keys;
  for (const Axis& axis : result.axes) {
    if (axis.values.size() > 1) keys.push_back(axis.title());
  }
  std::vector<std::string> fates;
  for (const auto& [count, fate] :
       {std::pair{result.unbuildable, "cannot be built"},
        {result.repeated, "repeat another"},
        {result.outside_constraints, "break a constraint"},
        {result.beaten_on_sizing, "are beaten on sizing (--exhaustive builds them)"},
        {result.built, "were built, checked and ranked"}}) {
    if (count > 0) fates.push_back(number_text(count) + " " + fate);
  }
  return wrapped("",
                 fmt::format("{}{}: {}.", count_text(result.candidates, "candidate"),
                             keys.empty() ? "" : ", by " + list_text(keys), list_text(fates)),
                 0, 0);
}

}  // namespace

std::string comparison_text(const std::vector<Scorecard>& designs, const Style& style) {
  const bool priced = std::ranges::any_of(
      designs, [](const Scorecard& one) { return one.metrics.costs.has_value(); });
  const bool owned = std::ranges::any_of(
      designs, [](const Scorecard& one) { return one.metrics.ownership.has_value(); });
  std::vector<std::string> headings{" "};
  std::vector<std::vector<Cell>> rows;
  for (const Scorecard& one : designs) {
    headings.push_back(">" + one.name);
    const auto cells = rows_of(one, priced, owned);
    for (std::size_t row = 0; row < cells.size(); ++row) {
      if (rows.size() == row) rows.push_back({cells[row].first});
      rows[row].emplace_back(trim(cells[row].second));
    }
  }
  DataTable table(headings);
  for (const WorkloadFigure& figure : workload_figures) {
    std::vector<Cell> row{figure.heading};
    for (const std::string& cell : cells_of(figure, designs)) row.emplace_back(cell);
    if (row.size() > 1) table.add(std::move(row));
  }
  for (std::vector<Cell>& row : rows) table.add(std::move(row));
  std::set<std::string> routings;
  for (const Scorecard& one : designs) routings.insert(one.routing);
  routings.erase("");
  return table.text(style) + "\n" +
         (routings.size() > 1 ? "The designs differ in routing, which changes their speed too.\n"
                              : "") +
         layouts_text(designs, true) + wrapped("", footnotes(designs), 0, 0);
}

std::string exploration_text(const Exploration& exploration, const Style& style) {
  const std::vector<Scorecard>& designs = exploration.designs;
  if (designs.empty())
    return search_text(exploration) + diagnostics_text(exploration.diagnostics, style);
  DataTable what(
      {">No.", ">GPUs", "Switch", "Layout", ">Planes", ">Ratio", ">Tiers", "Media", "Warnings"});
  DataTable gives({">No.", exploration.by_cost ? ">Cost" : ">Switches", ">Modules", ">Net kW",
                   ">Bisection", ">Any to any", ">all_reduce", ">Strided", ">alltoall",
                   ">Lost switch"});
  for (const Scorecard& one : designs) {
    const Metrics& metrics = one.metrics;
    if (starts_unpriced(designs, one)) {
      what.add_group(unpriced_heading);
      gives.add_group(unpriced_heading);
    }
    what.add({one.name, number_text(metrics.summary.gpus), of_compute(one, one.leaf),
              of_compute(one, name_of(one.layout)), number_text(one.planes), ratios_text(metrics),
              number_text(std::ssize(one.tiers) - std::ranges::count(one.tiers, 0)),
              name_of(one.media), join(one.warnings, " ")});
    gives.add(
        {one.name,
         metrics.costs ? cost_text(metrics.costs->total) : number_text(metrics.summary.switches),
         number_text(metrics.summary.modules), power_cell(one),
         of_compute(one, bisection_cell(one)), of_compute(one, any_to_any_cell(one)),
         one.predicted ? whole_text(one.all_reduce_gb_s) : "-",
         one.strided_gb_s ? whole_text(one.strided_gb_s) : "-",
         one.predicted ? whole_text(one.alltoall_gb_s) : "-",
         metrics.switch_failure.gpus_cut_off > 0
             ? number_text(metrics.switch_failure.gpus_cut_off) + " cut off"
             : of_compute(one, percent_text(metrics.switch_failure.worst_gpu_share) + " left")});
  }
  const std::string lead =
      fmt::format("{} that no other beats on {}{}, {} and resilience",
                  count_text(std::ssize(designs), "design"), exploration.by_budget ? "GPUs, " : "",
                  exploration.by_cost ? "cost" : "switches, modules, power",
                  designs.front().metrics.training ? "training speed" : "bandwidth");
  return style.paint(Colour::bold, lead) + "\n" + workload_table(designs, style) +
         what.text(style) + "\n" + gives.text(style) + "\n" + layouts_text(designs, false) +
         wrapped("",
                 "Any to any is Gb/s for each GPU. The worst lost switch cuts off GPUs, or leaves "
                 "each a share. " +
                     footnotes(designs),
                 0, 0) +
         search_text(exploration);
}

}  // namespace railwright
