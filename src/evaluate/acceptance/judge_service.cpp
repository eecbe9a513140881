// The steps that show what a job gets: storage, and the failure drill.

#include <algorithm>

#include <fmt/format.h>

#include "evaluate/acceptance/judge.hpp"

namespace railwright {
namespace {

void judge_direction(Judge& judge, const std::string& direction, double StorageLog::* rate,
                     double needed) {
  if (needed == 0) return;
  std::map<std::string, const RecordedLog*> by_host;
  for (const RecordedLog* log : judge.logs_of(CaptureKind::storage)) {
    judge.use(*log, TestStep::storage);
    const std::vector<DeviceId> nodes = judge.nodes_of(*log);
    // A node that ran twice counts once, at its lower rate.
    if (log->capture.storage.*rate <= 0) continue;
    const RecordedLog*& kept = by_host[nodes.empty() ? judge.result.evidence[log->entry].sha256
                                                     : join(judge.plan.host_names(nodes), ",")];
    if (kept == nullptr || log->capture.storage.*rate < kept->capture.storage.*rate) kept = log;
  }
  double total = 0;
  Count clients = 0;
  Count last_start = 0;
  Count first_end = std::numeric_limits<Count>::max();
  for (const auto& [host, log] : by_host) {
    total += log->capture.storage.*rate;
    clients += log->capture.storage.clients;
    const EvidenceEntry& entry = judge.result.evidence[log->entry];
    if (!entry.started || !entry.seconds) continue;
    last_start = std::max(last_start, *entry.started);
    first_end = std::min(first_end, *entry.started + *entry.seconds);
  }
  if (last_start > first_end) {
    judge.lacks(
        TestStep::storage,
        Message("the nodes did not {direction} at the same time, so their rates cannot be added",
                direction));
  } else if (clients < std::ssize(judge.plan.nodes) && total < needed) {
    judge.lacks(
        TestStep::storage,
        Message("the storage's {direction} rate was measured from {clients} of {nodes}", direction,
                as_number(clients), as_count(std::ssize(judge.plan.nodes), "node")));
  } else {
    judge.is_slow({TestStep::storage, by_host.begin()->second->file(),
                   fmt::format("{} from {}", direction, count_text(clients, "node")), 0, "GB/s",
                   total, needed, needed});
  }
}

struct DrillPhase {
  const RecordedLog* log = nullptr;
  const CollectiveRun* run = nullptr;

  /// The bus bandwidth at this size; 0 if the run has none.
  [[nodiscard]] double at(Count bytes) const {
    if (run == nullptr) return 0;
    const auto row = std::ranges::find(run->rows, bytes, &CollectiveRow::bytes);
    return row != run->rows.end() ? row->slower() : 0;
  }
};

/// Judges one phase against the first. A job that died has kept nothing.
void judge_phase(Judge& judge, const DrillPhase& before, const DrillPhase& phase,
                 const std::string& when, double predicted, double share) {
  const Count bytes = before.run->rows.back().bytes;
  const bool died = phase.run != nullptr && !phase.run->failure.empty();
  const bool same_job = phase.run != nullptr && phase.at(bytes) > 0 &&
                        phase.run->ranks.size() == before.run->ranks.size() &&
                        phase.run->op == before.run->op;
  if (phase.log == nullptr || (!died && !same_job)) {
    judge.lacks(TestStep::drill, Message("the drill has no run of the same job {}", when));
    return;
  }
  judge.is_slow({TestStep::drill, phase.log->file(), fmt::format("the job {}", when), bytes,
                 "% of its bandwidth", died ? 0 : 100 * phase.at(bytes) / before.at(bytes),
                 100 * predicted, 100 * predicted * share});
}

}  // namespace

void judge_storage(Judge& judge) {
  for (const RecordedLog* log : judge.logs_of(CaptureKind::storage)) {
    if (log->capture.storage.failed)
      judge.report(TestStep::storage,
                   {Code::wrong_values,
                    Message("{file} reports an error of input or output", as_quoted(log->file())),
                    "Look at that node's mount.",
                    {},
                    {log->file(), 0, 0}});
  }
  judge_direction(judge, "read", &StorageLog::read_gb_s, judge.plan.read_gb_s);
  judge_direction(judge, "write", &StorageLog::write_gb_s, judge.plan.write_gb_s);
}

void judge_drill(Judge& judge, const std::vector<const RecordedLog*>& drill) {
  std::map<std::string, DrillPhase> phases;
  for (const RecordedLog* log : drill) {
    judge.use(*log, TestStep::drill);
    const std::string name = log->phase({"before", "during", "after"});
    for (const CollectiveRun& run : log->capture.runs) {
      // While the target is down, a job that ends is the measured effect. Wrong values never are.
      if (name != "during" ||
          std::ranges::any_of(run.rows, [](const CollectiveRow& row) { return row.wrong > 0; }))
        report_wrong_values(judge, TestStep::drill, *log, run);
      // Of several runs the worst counts, so that a later one hides none.
      DrillPhase& kept = phases[name];
      const auto rate = [](const CollectiveRun& own) {
        return own.rows.empty() || !own.failure.empty() ? 0 : own.rows.back().slower();
      };
      if (kept.run == nullptr || rate(run) < rate(*kept.run)) kept = {log, &run};
    }
  }
  const DrillPhase before = phases["before"];
  const bool usable = before.run != nullptr && !before.run->rows.empty() &&
                      before.run->hosts().size() == judge.plan.nodes.size() &&
                      reaches(before.run->rows.back().bytes, min_judged_bytes) &&
                      before.run->rows.back().slower() > 0;
  const std::optional<Operation> op =
      usable ? parse_enum<Operation>(before.log->record.contains("op") ? before.log->field("op")
                                                                       : before.run->op)
             : std::nullopt;
  if (!op || !judge.plan.applies(TestStep::drill)) {
    judge.lacks(TestStep::drill,
                "the drill needs a run on every node before, during and after the failure");
    return;
  }
  const CollectiveRow& row = before.run->rows.back();
  // A slow first run would make any loss look small.
  for (const SizeThreshold& value : judge.thresholds.collective(*op, judge.plan.nodes, {row.bytes}))
    judge.is_slow({TestStep::drill, before.log->file(), "the job before the drill", row.bytes,
                   "GB/s", row.slower(), value.predicted, value.least},
                  row.line);
  const std::string& target = judge.plan.drill_target;
  if (const double kept = judge.thresholds.share_kept(*op, row.bytes); kept > 0) {
    judge_phase(judge, before, phases["during"], "without " + target, kept, drill_share);
  } else if (phases["during"].log == nullptr) {
    judge.lacks(TestStep::drill,
                Message("the drill has no run of the same job without {failed}", target));
  }
  judge_phase(judge, before, phases["after"], fmt::format("once {} is back", target), 1,
              recovery_share);
}

}  // namespace railwright
