// The steps that measure the compute fabric: pairs, rails, units and the whole cluster.

#include <algorithm>

#include <fmt/format.h>

#include "evaluate/acceptance/judge.hpp"
#include "support/hostlist.hpp"
#include "support/scanner.hpp"

namespace railwright {
namespace {

/// The order in which a run's nodes are kept.
std::vector<DeviceId> by_id(std::vector<DeviceId> nodes) {
  std::ranges::sort(nodes);
  return nodes;
}

/// Who took part in a run of a collective.
struct RunShape {
  std::vector<DeviceId> nodes;
  bool named = true;  ///< Otherwise its hosts are not the design's, and the first nodes stand in.
  int rail = no_index;
  TestStep step = TestStep::units;
};

class BandwidthJudge {
 public:
  explicit BandwidthJudge(Judge& judge) : judge_(judge), plan_(judge.plan) {}

  void run() {
    for (const RecordedLog* log : judge_.logs_of(CaptureKind::bandwidth)) {
      judge_.use(*log, TestStep::pairs);
      for (const BandwidthLog& test : log->capture.bandwidth) judge_pair(*log, test);
    }
    std::vector<const RecordedLog*> drill;
    for (const RecordedLog* log : judge_.logs_of(CaptureKind::collective)) {
      if (log->is_of_drill()) {
        drill.push_back(log);
        continue;
      }
      for (const CollectiveRun& run : log->capture.runs) judge_collective(*log, run);
    }
    report_gaps();
    judge_drill(judge_, drill);
  }

 private:
  [[nodiscard]] std::string hosts_text(const std::vector<DeviceId>& nodes) const {
    return hostlist_of(plan_.host_names(nodes));
  }

  void leave_unjudged(const RecordedLog& log, TestStep step, const std::string& why) {
    judge_.report(step, {Code::log_unused,
                         Message("{file} does not count: {}", as_quoted(log.file()), why),
                         "Run it as the acceptance plan does.",
                         {},
                         {log.file(), 0, 0}});
  }

  /// Faster than the line means that the traffic went another way.
  bool is_impossible(const RecordedLog& log, TestStep step, double measured, double line_rate) {
    if (measured <= 1.02 * line_rate) return false;
    leave_unjudged(log, step, "it is faster than the link, so it did not cross that link alone");
    return true;
  }

  [[nodiscard]] int adapter_of(const RecordedLog& log, const std::string& device) const {
    if (const auto index = whole_of(log.field("adapter"));
        index && *index < std::ssize(plan_.adapters) && log.capture.bandwidth.size() == 1)
      return static_cast<int>(*index);
    const auto found = std::ranges::find(plan_.adapters, device, &NodeAdapter::rdma);
    return device.empty() || found == plan_.adapters.end()
               ? no_index
               : static_cast<int>(found - plan_.adapters.begin());
  }

  void judge_pair(const RecordedLog& log, const BandwidthLog& test) {
    constexpr Count min_bytes = 65536;
    if (test.rows.empty() || plan_.adapters.empty()) return;
    const BandwidthRow row = std::ranges::max(
        test.rows, {}, [](const BandwidthRow& r) { return std::pair(r.bytes, -r.gbps); });
    if (row.bytes < min_bytes) {
      leave_unjudged(log, TestStep::pairs, "its messages are under 64 KiB");
      return;
    }
    const int known = adapter_of(log, test.device);
    const NodeAdapter& adapter = plan_.adapters[std::max(known, 0)];
    const std::vector<DeviceId> nodes = judge_.nodes_of(log);
    const double gbps = test.bidirectional ? row.gbps / 2 : row.gbps;
    if (is_impossible(log, TestStep::pairs, gbps, adapter.gbps)) return;
    if (log.field("pattern") == "permutation") {
      judge_permuted(log, row, gbps, known);
      return;
    }
    const double predicted = judge_.thresholds.pair_gbps(std::max(known, 0));
    const std::string what = fmt::format(
        "ib_write_bw {}{}",
        nodes.empty() ? "in " + quote(log.file()) : "between " + list_text(plan_.host_names(nodes)),
        known != no_index     ? fmt::format(" on rail {} ({}{}{})", adapter.rail, adapter.port,
                                        test.device.empty() ? "" : ", ", test.device)
        : test.device.empty() ? ""
                              : " on " + quote(test.device));
    const bool slow = judge_.is_slow({TestStep::pairs, log.file(), what, row.bytes, "Gb/s", gbps,
                                      predicted, pair_share * predicted},
                                     row.line);
    if (nodes.size() != 2 || known == no_index) return;
    judge_.runs.push_back({"ib_write_bw", nodes, adapter.rail, slow});
    for (const DeviceId node : nodes) paired_.emplace(node, known);
  }

  void judge_permuted(const RecordedLog& log, const BandwidthRow& row, double gbps, int adapter) {
    const std::vector<DeviceId> nodes = judge_.nodes_of(log);
    if (nodes.size() != 2 || adapter == no_index || plan_.permutation.empty() ||
        whole_of(log.field("concurrent")) != std::ssize(plan_.permutation)) {
      leave_unjudged(log, TestStep::pairs, "it is not one flow of this design's permutation");
      return;
    }
    const auto [known, fresh] = permutation_gbps_.try_emplace(adapter);
    if (fresh) known->second = judge_.thresholds.permutation_gbps(adapter);
    judge_.is_slow(
        {TestStep::pairs, log.file(),
         fmt::format(
             "ib_write_bw between {} on rail {}, in the permutation that tests adaptive routing",
             list_text(plan_.host_names(nodes)), plan_.adapters[adapter].rail),
         row.bytes, "Gb/s", gbps, known->second, permutation_share * known->second},
        row.line);
    permuted_.emplace(nodes.back(), adapter);
  }

  /// Nothing if the run is neither on every GPU of its nodes nor on one GPU of each.
  [[nodiscard]] std::optional<RunShape> shape_of(const RecordedLog& log,
                                                 const CollectiveRun& run) const {
    const std::size_t gpus = plan_.gpus;
    const std::vector<std::string> hosts = run.hosts();
    if (hosts.empty() || hosts.size() > plan_.nodes.size()) return std::nullopt;
    RunShape shape{judge_.nodes_named(hosts)};
    // In a container a host has another name, and the record has the one that Slurm knows.
    if (shape.nodes.empty()) shape.nodes = judge_.nodes_of(log);
    shape.named = shape.nodes.size() == hosts.size();
    if (!shape.named)
      shape.nodes.assign(plan_.nodes.begin(), plan_.nodes.begin() + std::ssize(hosts));
    std::ranges::sort(shape.nodes);
    if (run.ranks.size() == hosts.size() * gpus && !log.record.contains("rail")) {
      if (hosts.size() == 2) shape.step = TestStep::pairs;
      if (std::ranges::any_of(plan_.units,
                              [&](const auto& unit) { return by_id(unit) == shape.nodes; }))
        shape.step = TestStep::units;
      if (hosts.size() == plan_.nodes.size() && log.field("step") != "units")
        shape.step = TestStep::cluster;
      return shape;
    }
    const auto own = std::ranges::find(plan_.adapters, run.ranks.front().device, &NodeAdapter::gpu);
    const Count rail =
        whole_of(log.field("rail")).value_or(own != plan_.adapters.end() ? own->rail : plan_.rails);
    if (run.ranks.size() != hosts.size() || rail >= plan_.rails) return std::nullopt;
    shape.rail = static_cast<int>(rail);
    shape.step = TestStep::rails;
    return shape;
  }

  /// The row that is furthest under its threshold, or least above it.
  static std::pair<const CollectiveRow*, SizeThreshold> worst_of(
      const CollectiveRun& run, const std::vector<SizeThreshold>& thresholds) {
    std::pair<const CollectiveRow*, SizeThreshold> worst{nullptr, {}};
    for (const CollectiveRow& row : run.rows) {
      const auto threshold = std::ranges::find(thresholds, row.bytes, &SizeThreshold::bytes);
      if (threshold != thresholds.end() &&
          (worst.first == nullptr ||
           row.slower() * worst.second.least <= worst.first->slower() * threshold->least))
        worst = {&row, *threshold};
    }
    return worst;
  }

  /// The largest few: a sweep in small steps would otherwise take a simulation for each.
  static std::vector<Count> sizes_of(const CollectiveRun& run) {
    constexpr std::size_t max_sizes = 32;
    constexpr Count max_bytes = Count{1} << 40;
    std::set<Count> sizes;
    for (const CollectiveRow& row : run.rows) {
      if (reaches(row.bytes, min_judged_bytes) && row.bytes <= max_bytes) sizes.insert(row.bytes);
      if (sizes.size() > max_sizes) sizes.erase(sizes.begin());
    }
    return {sizes.begin(), sizes.end()};
  }

  void judge_collective(const RecordedLog& log, const CollectiveRun& run) {
    const std::optional<RunShape> shape = shape_of(log, run);
    const TestStep step =
        shape ? shape->step : parse_enum<TestStep>(log.field("step")).value_or(TestStep::cluster);
    judge_.use(log, step);
    const bool wrong = report_wrong_values(judge_, step, log, run);
    if (run.rows.empty()) return;
    if (run.split) {
      leave_unjudged(log, step, "its ranks were split into groups, which each ran alone");
      return;
    }
    const std::optional<Operation> op =
        parse_enum<Operation>(log.record.contains("op") ? log.field("op") : run.op);
    const std::vector<Count> sizes = sizes_of(run);
    if (!shape || !op || sizes.empty()) {
      leave_unjudged(log, step,
                     !shape
                         ? "its ranks are not every GPU, or one GPU, of some of the design's nodes"
                     : !op ? "its collective is not named, or has no prediction"
                           : "its messages are under 128 MiB");
      return;
    }
    const bool on_rail = shape->rail != no_index;
    const auto [row, threshold] =
        worst_of(run, on_rail ? judge_.thresholds.rail(shape->rail, shape->nodes, sizes)
                              : judge_.thresholds.collective(*op, shape->nodes, sizes));
    if (row == nullptr || (on_rail && op != Operation::all_reduce)) {
      leave_unjudged(log, step, "the design gives no prediction for it");
      return;
    }
    // A tree can pass a ring's bound, but not by a factor of two.
    if (on_rail && is_impossible(log, step, run.rows.back().slower() / 2,
                                 judge_.thresholds.rail_gb_s(shape->rail)))
      return;
    const std::string what =
        fmt::format("{} on {}{}", name_of(*op),
                    shape->named ? hosts_text(shape->nodes) : some_of(run.hosts(), 2),
                    on_rail ? fmt::format(", rail {}", shape->rail) : "");
    const bool slow = judge_.is_slow({step, log.file(), what, row->bytes, "GB/s", row->slower(),
                                      threshold.predicted, threshold.least},
                                     row->line);
    if (shape->named)
      judge_.runs.push_back(
          {fmt::format("{} {} {}", name_of(*op), on_rail, shape->nodes.size() == 1), shape->nodes,
           shape->rail, slow || wrong});
    const bool decisive = reaches(sizes.back(), min_decisive_bytes);
    if (decisive && run.checked && (shape->named || step == TestStep::cluster)) {
      cover(*shape, *op, !slow && !wrong && log.capture.reading.complete());
    } else {
      leave_unjudged(log, step,
                     !decisive      ? "it stops under 1 GiB"
                     : !run.checked ? "it did not check its values (-c 1)"
                                    : "its hosts are not named as in the design");
    }
  }

  /// A run may be evidence for several steps. One that failed counts only against its own.
  void cover(const RunShape& shape, Operation op, bool sound) {
    const auto counts_for = [&](TestStep step) { return sound || step == shape.step; };
    for (const TestStep step : {TestStep::units, TestStep::cluster}) {
      if (shape.rail == no_index && counts_for(step)) groups_.emplace(step, shape.nodes, op);
    }
    const bool is_pair =
        shape.rail == no_index && shape.nodes.size() == 2 && counts_for(TestStep::pairs);
    for (const DeviceId node : shape.nodes) {
      if (shape.rail != no_index) railed_.emplace(node, shape.rail);
      for (int adapter = 0; is_pair && adapter < std::ssize(plan_.adapters); ++adapter)
        paired_.emplace(node, adapter);
    }
  }

  void report_uncovered(TestStep step, const std::set<std::pair<DeviceId, int>>& covered,
                        int ports) {
    std::vector<DeviceId> open;
    std::ranges::copy_if(plan_.nodes, std::back_inserter(open), [&](DeviceId node) {
      return std::distance(covered.lower_bound({node, 0}), covered.lower_bound({node, ports})) <
             ports;
    });
    if (open.empty()) return;
    judge_.lacks(step,
                 Message("no sound test of {step} covers {} of {hosts}", name_of(step),
                         covered.empty() ? "any port" : "every port", as_quoted(hosts_text(open))));
  }

  void report_gaps() {
    report_uncovered(TestStep::pairs, paired_, static_cast<int>(plan_.adapters.size()));
    if (const Count wanted = std::ssize(plan_.permutation) * std::ssize(plan_.adapters);
        std::ssize(permuted_) < wanted)
      judge_.lacks(TestStep::pairs,
                   Message("the permutation that tests adaptive routing has {found} of its {flows}",
                           as_number(std::ssize(permuted_)), as_count(wanted, "flow")));
    report_uncovered(TestStep::rails, railed_, plan_.rails);
    std::vector<std::string> units;
    for (const std::vector<DeviceId>& unit : plan_.units) {
      if (!groups_.contains({TestStep::units, by_id(unit), Operation::all_reduce}))
        units.push_back(hosts_text(unit));
    }
    if (!units.empty())
      judge_.lacks(TestStep::units,
                   Message("there is no sound all_reduce on the unit of {}", some_of(units)));
    for (const Operation op : {Operation::all_reduce, Operation::alltoall}) {
      const bool possible = op == Operation::all_reduce || !plan_.rail_only() ||
                            judge_.thresholds.drill_operation() == op;
      if (!groups_.contains({TestStep::cluster, by_id(plan_.nodes), op}) && possible)
        judge_.lacks(TestStep::cluster,
                     Message("there is no sound {op} on all {nodes}", name_of(op),
                             as_count(std::ssize(plan_.nodes), "node")));
    }
  }

  Judge& judge_;
  const TestPlan& plan_;
  std::set<std::pair<DeviceId, int>> paired_;    ///< By adapter.
  std::set<std::pair<DeviceId, int>> permuted_;  ///< By sender and adapter.
  std::map<int, double> permutation_gbps_;
  std::set<std::pair<DeviceId, int>> railed_;
  std::set<std::tuple<TestStep, std::vector<DeviceId>, Operation>> groups_;
};

}  // namespace

bool report_wrong_values(Judge& judge, TestStep step, const RecordedLog& log,
                         const CollectiveRun& run) {
  const auto row =
      std::ranges::find_if(run.rows, [](const CollectiveRow& r) { return r.wrong > 0; });
  if (row == run.rows.end() && run.failure.empty()) return false;
  const bool counted_wrong = row != run.rows.end();
  judge.report(
      step,
      {Code::wrong_values,
       counted_wrong
           ? Message("{file} has {wrong} wrong values at {bytes} bytes", as_quoted(log.file()),
                     as_decimal(row->wrong, 0), as_number(row->bytes))
           : Message("{file} reports {failure}", as_quoted(log.file()), as_quoted(run.failure)),
       "Do not accept the cluster. Halve the nodes of the run until the faulty one is found.",
       {},
       {log.file(), counted_wrong ? row->line : run.line, 0}});
  return true;
}

void judge_bandwidth(Judge& judge) {
  BandwidthJudge(judge).run();
}

}  // namespace railwright
