#include "evaluate/acceptance/accept.hpp"

#include "evaluate/acceptance/test_plan.hpp"
#include "export/exported.hpp"
#include "field/field_support.hpp"
#include "helpers/sheet.hpp"

namespace railwright::test {
namespace {

const Design& accepted_design() {
  static const Design design = design_of(
      "platform: dgx-h100\nnodes: 8\nreference: superpod\ncompute: {nodes_per_unit: 4, leaf_up: 4, "
      "manager: host}\n");
  return design;
}

std::string host_name(int node) {
  return fmt::format("gpu{:04}", node);
}

/// A run on nodes `first` to `last`, at `gb_s` for 8 GiB. With `gpu`, on that GPU of each alone.
InputFile nccl_log(const std::string& name, const std::string& op, int first, int last, double gb_s,
                   int gpu = -1) {
  std::string text = fmt::format("# Collective test starting: {}_perf\n", op);
  for (int rank = 0; rank < (last - first + 1) * 8; ++rank) {
    if (gpu < 0 || rank % 8 == gpu)
      text += fmt::format("#  Rank {} Group 0 Pid 1 on {} device {} [0x10] H100\n", rank,
                          host_name(first + (rank / 8)), rank % 8);
  }
  return {name,
          text + fmt::format("# size count type redop root time algbw busbw #wrong time algbw "
                             "busbw #wrong\n8 2 float sum -1 20 0.00 0.00 0 20 0.00 0.00 0\n"
                             "8589934592 2147483648 float sum -1 9 9 {0} 0 9 9 {0} 0\n# Out of "
                             "bounds values : 0 OK\n# Avg bus bandwidth : {1}\n",
                             gb_s, gb_s / 2)};
}

double full_speed(int /*node*/, int /*rail*/) {
  return 1;
}

/// Every step's evidence from a cluster whose links each run at the share `speed(node, rail)`.
std::vector<InputFile> evidence(const std::function<double(int, int)>& speed = full_speed) {
  const auto slowest = [&](int first, int last, int rail) {
    double share = 1;
    for (int i = (first * 8); i < (last + 1) * 8; ++i)
      share = rail < 0 || i % 8 == rail ? std::min(share, speed(i / 8, i % 8)) : share;
    return share;
  };
  const Design& design = accepted_design();
  std::vector<InputFile> logs{capture_of(design),
                              capture_of(design, Fabric::storage),
                              {"traces.txt", ""},
                              {"counters-before.txt", fixture("counters.txt").bytes},
                              {"counters-after.txt", fixture("counters.txt").bytes}};
  for (int route = 0; route < 10; ++route)
    logs[2].bytes += "From ca {0x1}\n[1] -> switch port {0x2}[1]\nTo ca {0x3}\n";
  for (int rail = 0; rail < 8; ++rail) {
    for (int node = 1; node <= 8; ++node) {
      const int peer = node % 4 == 0 ? node - 3 : node + 1;
      logs.push_back(
          {fmt::format("pair-{}-{}.log", node, rail),
           fmt::format("# railwright hosts: {},{}\n# railwright adapter: {}\n#bytes #iterations BW "
                       "peak[Gb/sec] BW average[Gb/sec] MsgRate[Mpps]\n8388608 9 0 {} 1\n",
                       host_name(node), host_name(peer), rail,
                       385 * std::min(speed(node, rail), speed(peer, rail)))});
      if (node % 4 == 1)
        logs.push_back(nccl_log(fmt::format("rail-{}-{}.log", node, rail), "all_reduce", node,
                                node + 3, 46 * slowest(node, node + 3, rail), rail));
    }
  }
  for (const int node : {1, 5})
    logs.push_back(nccl_log(fmt::format("unit-{}.log", node), "all_reduce", node, node + 3,
                            365 * slowest(node, node + 3, -1)));
  logs.push_back(nccl_log("all_reduce.log", "all_reduce", 1, 8, 365 * slowest(1, 8, -1)));
  logs.push_back(nccl_log("alltoall.log", "alltoall", 1, 8, 52 * slowest(1, 8, -1)));
  for (const char* phase : {"before", "during", "after"})
    logs.push_back(nccl_log(fmt::format("drill-{}.log", phase), "alltoall", 1, 8, 52));
  for (int node = 1; node <= 8; ++node)
    logs.push_back(
        {host_name(node) + "-fio.json",
         R"({"fio version": "3", "jobs": [{"read": {"bw_bytes": 9e9}, "write": {"bw_bytes": 5e9}}]})"});
  return logs;
}

/// The verdict, then the code and the step of each error and warning.
Words accepted(const std::vector<InputFile>& logs) {
  const Acceptance result = accept_cluster(accepted_design(), logs);
  Words said{name_of(result.verdict)};
  for (const StepFinding& found : result.findings) {
    if (found.finding.severity != Severity::note && found.finding.code != Code::suspect)
      said.push_back(fmt::format("{} {}", describe(found.finding.code).name,
                                 found.step ? name_of(*found.step) : "-"));
  }
  return said;
}

Words accepted_with(const std::string& name, const std::string& from, const std::string& to) {
  std::vector<InputFile> logs = evidence();
  InputFile& log = *std::ranges::find(logs, name, &InputFile::name);
  log = edited(log, from, to);
  return accepted(logs);
}

TEST(Accept, PassesASoundClusterThoughItsPrintedAverageIsLow) {
  EXPECT_THAT(accepted(evidence()), ElementsAre("pass"));
}

TEST(Accept, EachMissingStepIsInconclusive) {
  const std::map<std::string, std::string> steps{
      {"storage.txt", "links"}, {"traces", "paths"},       {"counters-after", "counters"},
      {"rail-5-3", "rails"},    {"unit-5", "units"},       {"alltoall", "cluster"},
      {"gpu000", "storage"},    {"drill-during", "drill"}, {"pair-", "pairs"}};
  for (const auto& [start, step] : steps) {
    std::vector<InputFile> logs = evidence();
    std::erase_if(
        logs, [&, &prefix = start](const InputFile& log) { return log.name.starts_with(prefix); });
    EXPECT_THAT(accepted(logs), AllOf(Contains("inconclusive"), Contains("STEP_MISSING " + step)))
        << step;
  }
}

TEST(Accept, FailsOnEachKindOfFault) {
  EXPECT_THAT(accepted_with("all_reduce.log", " 365 ", " 250 "),
              ElementsAre("fail", "BELOW_THRESHOLD cluster"));
  EXPECT_THAT(accepted_with("unit-1.log", "365 0\n", "365 3\n"),
              ElementsAre("fail", "WRONG_VALUES units"));
  EXPECT_THAT(accepted_with("unit-1.log", "0 OK", "2 FAILED"),
              ElementsAre("fail", "WRONG_VALUES units"));
  EXPECT_THAT(accepted_with("counters-after.txt", "== 7", "== 9"),
              ElementsAre("fail", "ERRORS_ROSE counters"));
  EXPECT_THAT(accepted_with("counters-after.txt", "== 1200", "== 99000"), ElementsAre("pass"));
  EXPECT_THAT(accepted_with("traces.txt", "To ca", "lost"),
              AllOf(Contains("fail"), Contains("PATH_FAULT paths")));
  EXPECT_THAT(accepted_with("drill-during.log", " 52 ", " 9 "),
              ElementsAre("fail", "DRILL_FAILED drill"));
  EXPECT_THAT(accepted_with("drill-after.log", " 52 ", " 45 "),
              ElementsAre("fail", "DRILL_FAILED drill"));
}

TEST(Accept, WeakEvidenceNeverPasses) {
  EXPECT_THAT(accepted_with("counters-after.txt", "== 7", "== 1"),
              ElementsAre("inconclusive", "STEP_MISSING counters"));
  EXPECT_THAT(accepted_with("all_reduce.log", "# Avg", "# cut"),
              ElementsAre("inconclusive", "CAPTURE_INCOMPLETE -"));
  EXPECT_THAT(accepted_with("all_reduce.log", "365 0", "365 N/A"),
              ElementsAre("inconclusive", "LOG_UNUSED cluster", "STEP_MISSING cluster"));
  std::vector<InputFile> logs = evidence();
  logs.push_back({"tail.log", "# Out of bounds values : 0 OK\n# Avg bus bandwidth : 365\n"});
  EXPECT_THAT(accepted(logs), ElementsAre("inconclusive", "NO_RESULTS -"));
}

TEST(Accept, JudgesCountersAsTheirToolDefinesThem) {
  // A switch's port 0 is counted once the switch has any counter.
  EXPECT_THAT(accepted_with("counters-after.txt", "67 ports", "68 ports"), ElementsAre("pass"));
  EXPECT_THAT(accepted_with("counters-after.txt", "[PortXmitWait",
                            "[PortRcvSwitchRelayErrors == 9] [PortXmitWait"),
              ElementsAre("pass"));
  EXPECT_THAT(accepted_with("counters-after.txt", "3 nodes", "2 nodes"),
              ElementsAre("inconclusive", "STEP_MISSING counters"));
  EXPECT_THAT(accepted_with("counters-after.txt", "## Summary",
                            "## Suppressed: LinkDownedCounter\n## Summary"),
              Contains("inconclusive"));
}

TEST(Accept, ACommandThatFailedSupportsNoStep) {
  std::vector<InputFile> logs = evidence();
  std::ranges::find(logs, "unit-1.log", &InputFile::name)->bytes += "# railwright status: 137\n";
  const Acceptance result = accept_cluster(accepted_design(), logs);
  EXPECT_EQ(result.steps[index_of(TestStep::units)].verdict, Verdict::inconclusive);
  EXPECT_EQ(result.steps[index_of(TestStep::cluster)].verdict, Verdict::pass);
}

TEST(Accept, LessEvidenceOrMoreNoiseNeverMakesAPass) {
  SpecDice dice(18);
  for (int round = 0; round < 12; ++round) {
    const int node = dice.between(1, 8);
    const int rail = dice.between(0, 7);
    std::vector<InputFile> logs = evidence([&](int own, int own_rail) {
      return round % 2 == 0 && own == node && own_rail == rail ? 0.5 : 1;
    });
    if (round % 2 == 1)
      std::erase_if(logs, [&](const InputFile& log) {
        return log.name == fmt::format("rail-1-{}.log", rail);
      });
    // Whoever hides a fault takes away just the files that show it.
    for (int attempt = 0; attempt < 2; ++attempt) {
      for (int count = 0; count < 6; ++count) {
        InputFile& log = logs[dice.between(0, static_cast<int>(logs.size()) - 1)];
        log.bytes = with_noise(log.bytes, dice);
      }
      const Acceptance result = accept_cluster(accepted_design(), logs);
      ASSERT_NE(result.verdict, Verdict::pass) << round;
      for (const StepFinding& found : result.findings) {
        if (found.finding.severity != Severity::error) continue;
        std::erase_if(logs,
                      [&](const InputFile& log) { return log.name == found.finding.where.file; });
      }
    }
  }
}

TEST(AcceptancePlan, TestsEachPlanesOwnDeviceFromGpuMemoryInTheLosslessClass) {
  const auto settings = [](const Design& design) {
    Diagnostics ignored;
    std::string text;
    for (const OutputFile& file : export_files(find_format("acceptance"), {design}, ignored))
      text += file.name.ends_with(".env") ? bytes_of(file) : "";
    return text;
  };
  const Design planes = design_of("{platform: dgx-b300, nodes: 2}");
  const TestPlan plan(planes);
  EXPECT_EQ(plan.adapters.size(), 16);
  EXPECT_THAT(Thresholds(plan).pair_gbps(1), AllOf(::testing::Gt(360), ::testing::Le(400)));
  // DSCP 26 with ECN is 26 x 4 + 2.
  EXPECT_THAT(settings(planes),
              AllOf(HasSubstr("'rail7p1'"), HasSubstr("--tclass=106"), HasSubstr("--use_cuda")));
  EXPECT_THAT(settings(design_of("{platform: mi300x, nodes: 2}")), HasSubstr("--use_rocm"));
}

TEST(AcceptancePlan, AsksEachSwitchInItsOwnWords) {
  const Design design = design_of("{platform: mi300x, nodes: 2, compute.switch: qfx5240}");
  Diagnostics ignored;
  const std::vector<OutputFile> kit = export_files(find_format("acceptance"), {design}, ignored);
  EXPECT_THAT(bytes_of(*std::ranges::find(kit, "switches.txt", &OutputFile::name)),
              HasSubstr("cmp-u01-leaf1 show lldp neighbors | no-more\n"));
}

TEST(Accept, IntersectsSlowRunsToNameTheSuspect) {
  const std::vector<std::pair<std::function<bool(int, int)>, std::string>> cases{
      {[](int node, int) { return node == 6; }, "node gpu0006 "},
      {[](int node, int rail) { return node == 3 && rail == 2; }, "rail 2 of node gpu0003 "},
      {[](int node, int rail) { return node > 4 && rail == 5; }, "leaf cmp-u02-r5-leaf1 "},
      {[](int, int rail) { return rail == 7; }, "rail 7"}};
  for (const auto& fault : cases) {
    const Acceptance result = accept_cluster(accepted_design(), evidence([&](int node, int rail) {
                                               return fault.first(node, rail) ? 0.5 : 1;
                                             }));
    EXPECT_EQ(result.verdict, Verdict::fail);
    EXPECT_THAT(result.findings.at(0).suspects, ElementsAre(::testing::StartsWith(fault.second)));
    EXPECT_NE(result.findings.at(1).finding.code, Code::suspect)
        << result.findings.at(1).finding.message;
  }
}

TEST(Accept, RecordsEachFilesHash) {
  // The digest of "abc" is the first example of FIPS 180.
  const Json record = acceptance_json(accept_cluster(accepted_design(), {{"notes.txt", "abc"}}));
  EXPECT_EQ(record["evidence"][0]["sha256"],
            "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  EXPECT_EQ(record["verdict"], "inconclusive");
}

Files export_of(const std::string& format, const std::vector<InputFile>& given = {}) {
  return exported({accepted_design(), {}, {}, given}, format).files;
}

TEST(AcceptancePlan, RunsTheStepsInOrderWithThresholdsFromTheSimulator) {
  const Files kit = export_of("acceptance");
  EXPECT_THAT(replace_all(kit.at("run-all.sh"), "\nsbatch --wait \"$@\"", ""),
              HasSubstr(" 01-links.sbatch 02-discovery.sbatch 03-paths.sbatch 04-counters.sbatch "
                        "before 05-pairs.sbatch 06-rails.sbatch 07-units.sbatch "
                        "08-cluster.sbatch 09-storage.sbatch 04-counters.sbatch after\n"));
  EXPECT_THAT(kit.at("README.md"), HasSubstr("The thresholds are for static routing"));
  EXPECT_EQ(kit.at("pairs-2.txt"),
            "gpu0002 gpu0003\ngpu0004 gpu0001\ngpu0006 gpu0007\ngpu0008 gpu0005\n");
  const double predicted =
      simulate(accepted_design(), {.sizes = {Count{8} << 30}}).jobs[0].results[0].busbw_gb_s;
  EXPECT_THAT(kit.at("thresholds.csv"),
              HasSubstr(fmt::format("cluster,all_reduce,all,8589934592,GB/s,{},{}\n",
                                    decimal(predicted, 1), decimal(0.8 * predicted, 1))));
}

TEST(Accept, NeedsAPermutationThatOnlyAdaptiveRoutingPasses) {
  const Design design = design_of(
      "{platform: dgx-b300, nodes: 8, compute: {planes: 2, active_ports: 1, "
      "nodes_per_unit: 4, leaf_up: 4, collapse: never}}");
  const auto findings = [&](int flows, double gbps) {
    std::vector<InputFile> logs;
    logs.reserve(flows);
    for (int flow = 0; flow < flows; ++flow)
      logs.push_back(
          {fmt::format("permutation-{}.log", flow),
           fmt::format("# railwright hosts: {},{}\n# railwright adapter: {}\n# railwright pattern: "
                       "permutation\n# railwright concurrent: 8\n#bytes #iterations BW "
                       "peak[Gb/sec] BW average[Gb/sec] MsgRate[Mpps]\n8388608 9 0 {} 1\n",
                       host_name(((flow + 4) % 8) + 1), host_name((flow % 8) + 1), flow / 8,
                       flow == 0 ? gbps : 380)});
    Words codes;
    for (const StepFinding& found : accept_cluster(design, logs).findings) {
      if (contains(found.finding.message, "permutation"))
        codes.emplace_back(describe(found.finding.code).name);
    }
    return codes;
  };
  EXPECT_THAT(findings(16, 380), IsEmpty());
  EXPECT_THAT(findings(15, 380), ElementsAre("STEP_MISSING"));
  // Two flows that hash to one uplink have half each.
  EXPECT_THAT(findings(16, 195), ElementsAre("BELOW_THRESHOLD"));
}

TEST(Thresholds, EachRailIsPredictedOnItsOwnLinks) {
  Design design = design_of("{platform: dgx-h100, nodes: 4}");
  for (const LinkId id : design.links.ids()) {
    Link& link = design.links[id];
    if (link.fabric == Fabric::compute && link.rail == 1 &&
        design.devices[link.a.device].name == "gpu0003")
      link.gbps = 100;
  }
  const TestPlan plan(design);
  Thresholds thresholds(plan);
  const auto predicted = [&](int rail) {
    return thresholds.rail(rail, plan.nodes, {Count{8} << 30U}).at(0).predicted;
  };
  // A ring runs at its slowest link: 400 Gb/s is 50 GB/s, and 100 Gb/s is 12.5.
  EXPECT_GT(predicted(0), 40);
  EXPECT_LE(predicted(1), 12.5);
}

TEST(Handover, NamesWhatIsMissing) {
  const Files bare = export_of("handover");
  for (const char* name : {"port-map.csv", "cable-register.csv", "spares.csv",
                           "backup-and-recovery.md", "control/opensm/compute/opensm.conf"})
    EXPECT_TRUE(bare.contains(name)) << name;
  EXPECT_THAT(bare.at("README.md"), HasSubstr("- The acceptance evidence."));

  std::vector<InputFile> given;
  for (const InputFile& log : evidence()) given.push_back({log.name, log.bytes});
  const Files whole = export_of("handover", given);
  EXPECT_THAT(whole.at("README.md"),
              AllOf(HasSubstr("Acceptance: **pass**"), Not(HasSubstr("acceptance evidence"))));
  const std::string& record = whole.at("evidence/acceptance.json");
  EXPECT_THAT(export_of("handover", {{"record.json", record}}).at("README.md"),
              HasSubstr("- Logs that the record names"));
  EXPECT_THAT(export_of("handover", {{"record.json",
                                      replace_all(record, wiring_sha256(accepted_design()), "0")}})
                  .at("README.md"),
              HasSubstr("the record is of another"));
}

TEST(Accept, DoesNotDependOnTheOrderOfAPacksRows) {
  Workbook pack(pack_of(accepted_design()));
  std::ranges::reverse(pack["devices"].rows);
  EXPECT_EQ(accept_cluster(opened(pack.saved()), evidence()).verdict, Verdict::pass);
}

}  // namespace
}  // namespace railwright::test
