#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "evaluate/simulation/request.hpp"
#include "helpers/support.hpp"
#include "support/files/table_reader.hpp"

namespace railwright::test {
namespace {

/// So large that latency is under a thousandth of the time.
constexpr Count vast = Count{1} << 48U;
constexpr double port_gb_s = 50 * 0.94;

Design h100(int nodes, const std::string& compute = "") {
  return design_of(
      fmt::format("{{platform: dgx-h100, nodes: {}, compute: {{{}}}}}", nodes, compute));
}

JobResult predict(const Design& design, Operation operation, SimulationRequest request = {}) {
  request.jobs.front().operation = operation;
  request.sizes = {vast};
  return simulate(design, request).jobs.front();
}

double busbw(const Design& design, Operation operation, const SimulationRequest& request = {}) {
  return predict(design, operation, request).results.at(0).busbw_gb_s;
}

MATCHER_P(is_about, expected, "") {
  return std::abs((arg / expected) - 1) < 0.005;
}

TEST(Simulate, EachAlgorithmRunsAtWhatItsBusiestLinkAllows) {
  const Design design = h100(8);
  const auto by = [&](Operation operation, Algorithm algorithm) {
    return busbw(design, operation, {.algorithm = algorithm});
  };
  for (const Operation operation : {Operation::all_reduce, Operation::all_gather,
                                    Operation::reduce_scatter, Operation::broadcast})
    EXPECT_THAT(by(operation, Algorithm::ring), is_about(8 * port_gb_s)) << name_of(operation);
  // Two trees put twice a rail's part on each port; a chain puts twice the whole on NVLink.
  EXPECT_THAT(by(Operation::all_reduce, Algorithm::hierarchical),
              is_about(4 * port_gb_s * 2 * 63 / 64));
  EXPECT_THAT(by(Operation::all_reduce, Algorithm::tree), is_about(450 * 0.82 / 2 * 2 * 63 / 64));
  EXPECT_THAT(by(Operation::broadcast, Algorithm::tree), is_about(450 * 0.82));
  // Seven eighths of the data cross the fabric on 8 ports, and then seven eighths cross NVLink.
  const double two_stages = 63.0 / 64 / ((7.0 / 8 / (8 * port_gb_s)) + (7.0 / 8 / (450 * 0.82)));
  EXPECT_THAT(by(Operation::all_gather, Algorithm::hierarchical), is_about(two_stages));
  EXPECT_THAT(by(Operation::all_gather, Algorithm::tree), is_about(two_stages));
  EXPECT_THAT(by(Operation::alltoall, Algorithm::direct), is_about(port_gb_s * 63 / 56));
  EXPECT_THAT(busbw(design, Operation::incast), is_about(port_gb_s * 63 / 56));
}

TEST(Simulate, TheDefaultIsTheBestAlgorithmAtEachSize) {
  const Design design = h100(8);
  const std::vector<SizeResult> best = simulate(design, {}).jobs.front().results;
  for (const Algorithm algorithm : {Algorithm::ring, Algorithm::tree, Algorithm::hierarchical}) {
    const std::vector<SizeResult> own =
        simulate(design, {.algorithm = algorithm}).jobs.front().results;
    for (std::size_t row = 0; row < best.size(); ++row)
      EXPECT_LE(best[row].time_us, own[row].time_us);
  }
  EXPECT_NE(best.front().algorithm, best.back().algorithm);
}

TEST(Simulate, SharpPutsTheBufferOnEachPortOnceWhereTheFabricHasIt) {
  const std::string spec =
      "{platform: dgx-h100, nodes: 16, compute: {active_ports: 4}, infiniband: {sharp: true, "
      "opensm: nvidia}}";
  const JobResult reduced = predict(design_of(spec), Operation::all_reduce);
  EXPECT_EQ(reduced.results.at(0).algorithm, Algorithm::sharp);
  EXPECT_THAT(reduced.results.at(0).algbw_gb_s, is_about(4 * port_gb_s));
  const Simulation without =
      simulate(design_of(replace_all(spec, "active_ports: 4", "technology: ethernet")), {});
  EXPECT_FALSE(without.sharp);
  EXPECT_THAT(without.diagnostics.at(0).message, HasSubstr("SHARP needs InfiniBand"));
}

TEST(Simulate, AGroupIsAnySetOfGpus) {
  const Design design = h100(8);
  // One GPU of each node has one port. Two of each have two.
  for (const auto& [list, ports] : {std::pair{"gpu[0001-0008]:3", 1}, {"gpu[0001-0008]:[0-1]", 2}})
    EXPECT_THAT(
        busbw(design, Operation::all_gather, {parse_jobs(design, {list}, Operation::all_gather)}),
        is_about(ports * port_gb_s));
  EXPECT_THAT(busbw(design, Operation::sendrecv), is_about(port_gb_s));
  EXPECT_THAT(refusal_by([&] {
                simulate(design,
                         {parse_jobs(design, {"gpu0001:[0-1]", "gpu0001"}, Operation::alltoall)});
              }),
              Not(IsEmpty()));
}

TEST(Simulate, OversubscriptionSlowsAlltoallAndSparesARailAlignedRing) {
  const Design full = h100(128);
  const Design halved = h100(128, "oversubscription: 2");
  EXPECT_GE(busbw(full, Operation::alltoall) / busbw(halved, Operation::alltoall), 1.4);
  for (const Routing routing : {Routing::fixed, Routing::adaptive}) {
    const SimulationRequest ring{.algorithm = Algorithm::ring, .routing = routing};
    EXPECT_LT(busbw(full, Operation::all_reduce, ring) / busbw(halved, Operation::all_reduce, ring),
              1.05);
  }
}

TEST(Simulate, AlltoallGivesTheArithmeticWhetherSolvedBySymmetryOrSampled) {
  // A leaf's 32 GPUs send all that leaves their unit through 16 uplinks.
  for (const int nodes : {64, 256}) {
    const Design design = h100(nodes, "oversubscription: 2");
    const double expected = port_gb_s / 2 * ((8 * nodes) - 1) / (8 * (nodes - 32));
    for (const Routing routing : {Routing::fixed, Routing::adaptive}) {
      const JobResult job = predict(design, Operation::alltoall,
                                    {.algorithm = Algorithm::hierarchical, .routing = routing});
      EXPECT_THAT(job.results[0].busbw_gb_s,
                  is_about(std::min(expected, port_gb_s * ((8 * nodes) - 1) / (8 * (nodes - 1)))));
      EXPECT_EQ(job.method, "symmetry");
    }
  }
  const JobResult sampled = predict(h100(256, "oversubscription: 2"), Operation::alltoall,
                                    {.algorithm = Algorithm::direct});
  EXPECT_EQ(sampled.method, "sampling");
  EXPECT_THAT(sampled.results[0].busbw_gb_s, is_about(port_gb_s / 2 * 2047 / (2048 - 32 - 7)));
  EXPECT_THAT(sampled.bottlenecks.front().name, HasSubstr("16 spine links"));
}

TEST(Simulate, RoutesAdaptivelyOnlyWhereTheExportedManagerWould) {
  for (const auto& [keys, routing] : std::map<std::string, Routing>{
           {"compute.manager: ufm", Routing::adaptive},
           {"compute.manager: host, infiniband.opensm: nvidia", Routing::adaptive},
           {"compute.manager: host", Routing::fixed},
           {"compute.manager: ufm, infiniband.adaptive_routing: false", Routing::fixed},
           {"compute.manager: ufm, infiniband.routing: minhop", Routing::fixed}}) {
    const Design design = design_of("{platform: dell-xe9680, nodes: 15, " + keys + "}");
    EXPECT_EQ(simulate(design, {.sizes = {vast}}).routing, routing) << keys;
  }
}

TEST(Simulate, EcmpCollisionsCostWhatAdaptiveRoutingRecovers) {
  const Design design = h100(128);
  EXPECT_THAT(busbw(design, Operation::permutation, {.routing = Routing::adaptive}),
              is_about(port_gb_s));
  const JobResult hashed = predict(design, Operation::permutation, {.routing = Routing::ecmp});
  // 32 flows on 32 links: among 2,048 such links, some carry at least four.
  EXPECT_LT(hashed.results[0].max_busbw_gb_s, port_gb_s / 3.9);
  EXPECT_LT(hashed.results[0].min_busbw_gb_s, hashed.results[0].max_busbw_gb_s);
  EXPECT_LT(*hashed.mean_flow_gb_s, 0.7 * port_gb_s);
  EXPECT_THAT(hashed.bottlenecks.front().name, HasSubstr("spine"));
  EXPECT_GT(busbw(design, Operation::permutation,
                  {.routing = Routing::ecmp, .queue_pairs = 16, .seeds = 3}),
            1.5 * hashed.results[0].busbw_gb_s);
}

TEST(Simulate, AJobThatLosesOnePlanesLinkGoesOnAtHalfRate) {
  const Design design = design_of("{platform: dgx-b300, nodes: 64}");
  for (const char* lost : {"gpu0007:OSFP3P1", "plane:1"}) {
    const JobResult job =
        predict(design, Operation::all_reduce, {.algorithm = Algorithm::ring, .fail = {lost}});
    EXPECT_THAT(job.results[0].busbw_gb_s, is_about(8 * port_gb_s)) << lost;
  }
  const JobResult job = predict(design, Operation::alltoall, {.fail = {"gpu0007:OSFP3P1"}});
  EXPECT_THAT(job.results[0].busbw_gb_s, is_about(port_gb_s * 511 / 504));
  EXPECT_THAT(job.bottlenecks.front().name, HasSubstr("gpu0007:OSFP3P2"));
}

TEST(Simulate, ALostSpineOrSwitchTrayTakesItsShare) {
  EXPECT_THAT(busbw(h100(64), Operation::permutation,
                    {.routing = Routing::adaptive, .fail = {"cmp-spine01"}}),
              is_about(port_gb_s * 7 / 8));
  const Design rack = design_of("{platform: gb200-nvl72, racks: 1}");
  const Device& tray = *std::ranges::find(rack.devices, Role::nvlink, &Device::role);
  EXPECT_THAT(busbw(rack, Operation::all_reduce, {.fail = {tray.name}}) /
                  busbw(rack, Operation::all_reduce),
              is_about(8.0 / 9));
}

TEST(Simulate, JobsAtOnceShareTheUplinks) {
  const Design design = h100(64, "oversubscription: 4");
  SimulationRequest request{
      parse_jobs(design, {"gpu[0001-0016,0033-0048]", "permutation@32"}, Operation::permutation),
      {vast}};
  const Simulation together = simulate(design, request);
  request.jobs.pop_back();
  // One job sends 16 flows through each leaf's 8 uplinks, and two send 32.
  EXPECT_THAT(simulate(design, request).jobs[0].results[0].busbw_gb_s, is_about(port_gb_s / 2));
  for (const JobResult& job : together.jobs)
    EXPECT_THAT(job.results[0].busbw_gb_s, is_about(port_gb_s / 4));
}

TEST(Simulate, ALongerJobsLaterTrafficIsNotABottleneck) {
  // The alltoall takes about 6 of each leaf's 32 uplinks, and runs far longer than the ring.
  const Design design = h100(77);
  const SimulationRequest request{
      parse_jobs(design, {"alltoall@40", "37"}, Operation::all_gather), {vast}, Algorithm::ring};
  EXPECT_THAT(simulate(design, request).jobs[1].bottlenecks.at(0).name, Not(HasSubstr("spine")));
}

TEST(Simulate, RailOnlyChangesRailInsideTheNode) {
  const Design design = h100(16, "layout: rail-only");
  EXPECT_THAT(busbw(design, Operation::alltoall), is_about(port_gb_s * 127 / 120));
  EXPECT_FALSE(predict(design, Operation::permutation).partitioned);
  EXPECT_TRUE(predict(design, Operation::alltoall, {.algorithm = Algorithm::direct}).partitioned);
}

TEST(Simulate, FewerPortsThanGpusAreShared) {
  EXPECT_THAT(
      busbw(h100(8, "active_ports: 4"), Operation::all_gather, {.algorithm = Algorithm::ring}),
      is_about(4 * port_gb_s));
  EXPECT_THAT(busbw(h100(8, "active_ports: 4"), Operation::alltoall),
              is_about(port_gb_s / 2 * 63 / 56));
}

TEST(Simulate, ListedFlowsEndOneAfterAnother) {
  const Design design = h100(4);
  const Job job = read_flow_list(design,
                                 "Src;Dst;Bytes\r\ngpu0002:0;gpu0001:0;47 "
                                 "GB\r\nGPU0003:0;gpu0001:0;141GB\r\ngpu0004;gpu0003;376GB\r\n",
                                 "flows.csv");
  // The first two share 47 GB/s for two seconds. The third has eight ports.
  EXPECT_THAT(simulate(design, {{job}}).jobs[0].flow_times_us,
              ElementsAre(is_about(2e6), is_about(4e6), is_about(1e6)));
}

TEST(Simulate, StaticTablesLoadEveryUplinkAlike) {
  // OpenSM's fat-tree tables reach 23 adapters over each uplink of three units, and 31 of four.
  for (const int units : {3, 4}) {
    std::string table;
    write_static_loads(h100(32 * units), {}, [&](std::string_view bytes) { table += bytes; });
    Words loads;
    read_table(table, "routes.csv", {"switch", "destinations"}, [&](const TableRow& row) {
      if (row.text("switch").find("leaf") != std::string::npos)
        loads.push_back(row.text("destinations"));
    });
    EXPECT_EQ(loads, Words(std::size_t{256} * units, std::to_string((8 * units) - 1)));
  }
}

TEST(Simulate, SizesAreReadAsPeopleTypeThem) {
  for (const char* text : {"8GiB", "8G", "8 gib", "8192M", "8,589,934,592", "8589934592 B"})
    EXPECT_EQ(parse_bytes(text), Count{8} << 30U) << text;
  EXPECT_EQ(parse_bytes("1.5 GB"), 1'500'000'000);
  EXPECT_THAT(parse_sizes({"1K..4K"}), ElementsAre(1024, 2048, 4096));
  for (const char* text : {"", "0", "-1", "8Gb", "8 apples", "GiB", "2000T", "1.5"})
    EXPECT_THAT(refusal_by([&] { parse_bytes(text); }), Not(IsEmpty())) << text;
}

TEST(SimulateCommand, APartitionedJobHasNoNumber) {
  const Outcome run =
      shell("railwright simulate --platform dgx-h100 --nodes 32 --fail cmp-u01-r0-leaf1 --json");
  EXPECT_EQ(run.status, 1);
  const nlohmann::json json = nlohmann::json::parse(run.out);
  EXPECT_EQ(json["partitioned"], true);
  EXPECT_THAT(json["results"], IsEmpty());
  EXPECT_EQ(json["diagnostics"][0]["code"], "JOB_PARTITIONED");
}

TEST(SimulateCommand, SaysWhatItAssumedAndWhatIsAWhatIf) {
  EXPECT_THAT(
      shell("railwright simulate --platform dgx-h100 --nodes 2 --size 1G --routing ecmp").out,
      AllOf(HasSubstr("94% on the fabric"), HasSubstr("a prediction"),
            HasSubstr("PREDICTION_CAVEAT")));
}

TEST(SimulateCommand, BadRequestsGetStatus2AndTheCause) {
  const Scratch scratch;
  write_file(scratch / "gpu.csv", "src,dst,bytes\ngpu0001,gpu0002,1\ngpu0001:8,gpu0002,1\n");
  write_file(scratch / "size.csv", "src,dst,bytes\ngpu0001,gpu0002,lots\n");
  write_file(scratch / "columns.csv", "src,dst\ngpu0001,gpu0002\n");
  for (const auto& [options, cause] : std::vector<std::pair<std::string, std::string>>{
           {"--fail gpu001", "Did you mean 'gpu0001'"},
           {"--fail plane:1", "planes are 0 to 0"},
           {"--job 5", "the cluster has 4 nodes"},
           {"--job 3 --job 2", "other jobs leave 1"},
           {"--job 'gpu[0001-9999]'", "'gpu0005' is not a node"},
           {"--job gpu0001 --job gpu0001", "not a free"},
           {"--flows gpu.csv", "gpu.csv:3"},
           {"--flows size.csv", "size.csv:2"},
           {"--flows columns.csv", "bytes"},
           {"--op alltoall --algorithm ring", "direct or hierarchical"},
           {"--op gossip", "all_reduce"},
           {"--qps 0", "queue pairs"}}) {
    const Outcome run =
        shell("railwright simulate --platform dgx-h100 --nodes 4 " + options, scratch / "");
    EXPECT_EQ(run.status, 2) << options;
    EXPECT_THAT(run.err, HasSubstr(cause)) << options;
  }
}

}  // namespace
}  // namespace railwright::test
