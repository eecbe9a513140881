// The steps that look at the fabric itself: links, discovery, paths and error counters.

#include <algorithm>
#include <limits>

#include <fmt/format.h>

#include "evaluate/acceptance/judge.hpp"
#include "evaluate/cabling/design_plan.hpp"
#include "evaluate/cabling/verify.hpp"
#include "support/scanner.hpp"

namespace railwright {
namespace {

/// InfiniBand's counters stop at their largest value.
bool is_saturated(const std::string& name, Count value) {
  if (name == "LinkDownedCounter" || name == "LinkErrorRecoveryCounter") return value == 255;
  return value == 65535 || (value == 15 && (name == "LocalLinkIntegrityErrors" ||
                                            name == "ExcessiveBufferOverrunErrors"));
}

struct CounterSweep {
  Counters counters;
  Count listed_ports = 0;  ///< Those of the logs that give no count of nodes.
  std::optional<Count> first_start;
  std::optional<Count> last_start;
};

CounterSweep sweep_of(Judge& judge, std::string_view phase) {
  CounterSweep sweep;
  for (const RecordedLog* log : judge.logs_of(CaptureKind::counters)) {
    if (log->phase({"before", "after"}) != phase) continue;
    judge.use(*log, TestStep::counters);
    const Counters& more = log->capture.counters;
    for (const auto& [port, values] : more.ports) {
      for (const auto& [name, value] : values) {
        Count& kept = sweep.counters.ports[port][name];
        kept = std::max(kept, value);
      }
    }
    sweep.counters.nodes += more.nodes;
    sweep.listed_ports += more.nodes == 0 ? more.checked : 0;
    sweep.counters.names.insert(more.names.begin(), more.names.end());
    sweep.counters.checked += more.checked;
    if (const std::optional<Count> started = judge.result.evidence[log->entry].started) {
      sweep.first_start = std::min(*started, sweep.first_start.value_or(*started));
      sweep.last_start = std::max(*started, sweep.last_start.value_or(*started));
    }
  }
  return sweep;
}

void check_order(Judge& judge, const CounterSweep& before, const CounterSweep& after) {
  for (const EvidenceEntry& entry : judge.result.evidence) {
    if (!entry.step || *entry.step < TestStep::pairs || *entry.step > TestStep::storage ||
        !entry.started)
      continue;
    if (*entry.started < before.last_start.value_or(0) ||
        *entry.started + entry.seconds.value_or(0) >
            after.first_start.value_or(std::numeric_limits<Count>::max())) {
      judge.lacks(TestStep::counters,
                  Message("the counters were not read before and after the run of {file}",
                          as_quoted(entry.file)));
      return;
    }
  }
}

void compare_port(Judge& judge, const std::string& port, const std::map<std::string, Count>& before,
                  const std::map<std::string, Count>& after, std::set<std::string>& harmless) {
  std::map<std::string, std::pair<Count, Count>> values;
  for (const auto& [name, value] : before) values[name].first = value;
  for (const auto& [name, value] : after) values[name].second = value;
  std::vector<std::string> risen;
  for (const auto& [name, value] : values) {
    const CounterKind kind = kind_of_counter(name);
    if (kind == CounterKind::harmless && value.second > value.first) harmless.insert(name);
    if (kind != CounterKind::fault) continue;
    if (value.second > value.first) {
      risen.push_back(fmt::format("{} rose from {} to {}", name, number_text(value.first),
                                  number_text(value.second)));
    } else if (value.second < value.first || is_saturated(name, value.second)) {
      judge.report(TestStep::counters,
                   {Code::step_missing,
                    Message("{counter} of {port} {}, so a rise would not show", name, port,
                            value.second < value.first ? "was cleared between the readings"
                                                       : "is at its limit"),
                    "Clear the counters, read them, run the load, and read them again."});
    }
  }
  if (!risen.empty())
    judge.report(TestStep::counters,
                 {Code::errors_rose, Message("on {port}, {counters}", port, as_list(risen)),
                  "Clean and reseat both ends; if it goes on, replace the cable or its modules."});
}

}  // namespace

void judge_cabling(Judge& judge) {
  std::vector<const Capture*> captures;
  for (const RecordedLog& log : judge.logs) {
    if (!log.capture.shows_cabling()) continue;
    judge.use(log,
              log.capture.kind == CaptureKind::iblinkinfo ? TestStep::links : TestStep::discovery);
    captures.push_back(&log.capture);
  }
  const Verification cabling =
      captures.empty() ? Verification() : verify_captures(plan_of(judge.plan.design), captures);
  const auto report_for_both = [&](const Diagnostic& doubt) {
    judge.report(TestStep::discovery, doubt);
    Verdict& links = judge.result.steps[index_of(TestStep::links)].verdict;
    if (doubt.severity == Severity::warning) links = std::max(links, Verdict::inconclusive);
  };
  for (const PunchItem& item : cabling.items) {
    Diagnostic finding = item.finding;
    if (finding.code == Code::link_unverified) {
      report_for_both(finding);
      continue;
    }
    finding.severity = Severity::error;
    judge.report(
        item.kind == "missing" || item.kind == "degraded" ? TestStep::links : TestStep::discovery,
        std::move(finding));
  }
  for (const Diagnostic& diagnostic : cabling.diagnostics) report_for_both(diagnostic);
  for (const Fabric fabric : judge.plan.fabrics) {
    if (std::ranges::count(cabling.fabrics, name_of(fabric)) > 0) continue;
    judge.lacks(TestStep::links, Message("nothing shows the state of the {fabric} fabric's links",
                                         title_of(fabric)));
    judge.lacks(TestStep::discovery,
                Message("nothing shows where the {fabric} fabric's cables go", title_of(fabric)));
  }
}

void judge_paths(Judge& judge) {
  const std::vector<TestRoute>& routes = judge.plan.routes;
  std::set<const TestRoute*> traced;
  std::size_t unrecorded = 0;
  for (const RecordedLog* log : judge.logs_of(CaptureKind::traces)) {
    if (routes.empty()) break;
    judge.use(*log, TestStep::paths);
    const std::vector<DeviceId> ends = judge.nodes_of(*log);
    const auto route = std::ranges::find_if(routes, [&](const TestRoute& r) {
      return ends == std::vector{r.from, r.to} && whole_of(log->field("adapter")) == r.adapter;
    });
    const int most =
        (route != routes.end() ? *route : std::ranges::max(routes, {}, &TestRoute::switches))
            .switches;
    if (route != routes.end()) traced.insert(&*route);
    for (const Trace& trace : log->capture.traces) {
      unrecorded += log->record.contains("hosts") ? 0 : 1;
      if (trace.arrived && trace.switches <= most) continue;
      judge.report(
          TestStep::paths,
          {Code::path_fault,
           Message("the route {} {}",
                   ends.empty()
                       ? Message("in {file}", as_quoted(log->file()))
                       : Message("from {ends}", as_joined(judge.plan.host_names(ends), " to ")),
                   trace.arrived
                       ? Message("crosses {switches} switches, where the design has {max_switches}",
                                 trace.switches, most)
                       : "does not arrive"),
           "Look at the routing engine's log, and for links that are down.",
           {},
           {log->file(), trace.line, 0}});
    }
  }
  if (traced.size() + unrecorded < routes.size())
    judge.lacks(TestStep::paths,
                Message("{traced} of the plan's {routes} are traced", traced.size() + unrecorded,
                        as_count(std::ssize(routes), "route")));
}

void judge_counters(Judge& judge) {
  CounterSweep before = sweep_of(judge, "before");
  CounterSweep after = sweep_of(judge, "after");
  if (before.counters.checked == 0 || after.counters.checked == 0) {
    judge.lacks(
        TestStep::counters,
        "the error counters are needed twice, in files with 'before' and 'after' in their names");
    return;
  }
  // ibqueryerrors counts a switch's port 0 once it has any counter, so only its nodes can be
  // compared.
  if (before.counters.nodes != after.counters.nodes || before.listed_ports != after.listed_ports) {
    const bool of_nodes = before.counters.nodes != after.counters.nodes;
    judge.lacks(TestStep::counters,
                Message("the counters of {ports_before} were read before the load, and of "
                        "{ports_after} after it",
                        of_nodes ? as_count(before.counters.nodes, "node")
                                 : as_count(before.listed_ports, "port"),
                        as_number(of_nodes ? after.counters.nodes : after.listed_ports)));
  } else if (const Count least = std::ssize(judge.plan.nodes) * std::ssize(judge.plan.adapters);
             after.counters.checked < least) {
    judge.lacks(TestStep::counters,
                Message("the counters of {ports} were read, and the nodes alone have {needed}",
                        as_count(after.counters.checked, "port"), as_number(least)));
  }
  check_order(judge, before, after);
  after.counters.names.merge(before.counters.names);
  for (const auto& [port, values] : before.counters.ports) after.counters.ports.try_emplace(port);
  std::set<std::string> harmless;
  for (const auto& [port, values] : after.counters.ports)
    compare_port(judge, after.counters.names.try_emplace(port, port).first->second,
                 before.counters.ports[port], values, harmless);
  if (harmless.empty()) return;
  judge.report(TestStep::counters,
               Diagnostic(Code::errors_rose,
                          Message("{counters} rose, as multicast makes it do on a sound fabric",
                                  as_list({harmless.begin(), harmless.end()})),
                          "Look at the routing only if jobs lose packets too.")
                   .as(Severity::note));
}

}  // namespace railwright
