#include <random>

#include <fmt/format.h>

#include "analysis/training_support.hpp"
#include "support/json.hpp"

namespace railwright::test {
namespace {

constexpr double mebibyte = 1 << 20;

/// A model small enough to count by hand. A layer has 12 x 1,024² weights in its matrices.
Training toy_run(const std::string& keys, const std::string& model = "toy") {
  return training_of(
      fmt::format(
          "{{platform: dgx-h100, nodes: 2, catalog: toy.yaml, workload: {{model: {}, batch: 32, "
          "sequence: 2048, micro_batch: 1, {}}}}}",
          model, keys),
      {{"toy.yaml", R"(
models:
  toy: {name: Toy, layers: 8, hidden: 1024, heads: 8, feed_forward: 4096, gated: false, vocabulary: 8000}
  toy-experts: {extends: toy, name: Toy experts, experts: 8, active_experts: 2, expert_width: 512}
)"}});
}

const Exchange& exchange_of(const Training& training, StepCause cause) {
  return training.exchanges
      .at(std::ranges::find(training.exchanges, cause,
                            [](const RoutedExchange& one) { return one.exchange.cause; }) -
          training.exchanges.begin())
      .exchange;
}

Training run_on(const std::string& cluster, const std::string& workload) {
  return training_of(fmt::format("{{{}, workload: {{{}}}}}", cluster, workload));
}

Diagnostic refusal_on(const std::string& cluster, const std::string& workload) {
  return refusal_by([&] { run_on(cluster, workload); }).at(0);
}

TEST(Train, TheBubbleIsTheFillingAndDrainingOfThePipeline) {
  for (const int vp : {1, 2}) {
    const StepTime time = toy_run(fmt::format("tp: 2, pp: 4, cp: 1, vp: {}", vp)).time;
    const double working =
        time[StepCause::compute] + time[StepCause::tensor] + time[StepCause::pipeline];
    // 32 sequences over 2 replicas are 16 micro-batches.
    EXPECT_NEAR(time[StepCause::bubble] / working, (4 - 1) / (16.0 * vp), 1e-12);
  }
  EXPECT_EQ(toy_run("tp: 2, pp: 1").time[StepCause::bubble], 0);
}

TEST(Train, EachGroupSendsWhatItsArithmeticGives) {
  const Training run = toy_run("tp: 2, pp: 4, cp: 1, vp: 1");
  // A micro-batch is 2,048 x 1,024 values of 2 bytes. Each of a rank's 2 layers moves it 8 times.
  EXPECT_EQ(exchange_of(run, StepCause::tensor).sent_bytes(), 16 * 2 * 8 * 4 * mebibyte / 2);
  EXPECT_FALSE(exchange_of(run, StepCause::tensor).crosses_fabric);
  EXPECT_EQ(exchange_of(run, StepCause::pipeline).sent_bytes(), 16 * 2 * 2 * mebibyte);
  EXPECT_TRUE(exchange_of(run, StepCause::pipeline).crosses_fabric);
  // Half of two layers' matrices, their norms, and half of the embedding: scattered, then gathered.
  EXPECT_EQ(exchange_of(run, StepCause::data).sent_bytes(), 2 * (2 * 16'683'008) / 2);

  // The keys and values of a sequence are 8 MiB, which 8 layers move 3 times for 8 micro-batches.
  const Training sharded = toy_run("tp: 1, pp: 1, cp: 4, fsdp: 16, recompute: none");
  EXPECT_EQ(exchange_of(sharded, StepCause::context).sent_bytes(),
            8 * 8 * 3 * 8 * mebibyte * 3 / 4);
  const double weights = (8 * ((12 * mebibyte) + 2048)) + (2 * 8000 * 1024);
  EXPECT_EQ(exchange_of(sharded, StepCause::sharding).sent_bytes(), 8 * 3 * 2 * weights * 15 / 16);

  // Each token goes to 2 experts and back, in both passes, and once more when it is recomputed.
  const std::string experts = "tp: 1, pp: 1, cp: 1, ep: 8, fsdp: 0, recompute: ";
  for (const auto& [recompute, calls] : {std::pair{"none", 4}, {"full", 6}})
    EXPECT_EQ(
        exchange_of(toy_run(experts + recompute, "toy-experts"), StepCause::expert).sent_bytes(),
        2 * 8 * calls * 8 * mebibyte * 7 / 8);
}

TEST(Train, MemoryIsTheWeightsTheirStatesAndWhatIsInFlight) {
  const GpuMemory memory = toy_run("tp: 2, pp: 4, cp: 1, vp: 1").memory;
  EXPECT_EQ(memory.weights, 2 * 16'683'008);
  EXPECT_EQ(memory.gradients, 2 * 16'683'008);
  EXPECT_EQ(memory.optimizer, 12 * 16'683'008 / 2);
  // A token keeps 14 x 1,024 values in a layer, half on each GPU. The first rank holds 4
  // micro-batches.
  const double layer = 2048 * 7 * 1024 * 2;
  EXPECT_EQ(memory.activations, 4 * 2 * layer);
  // Interleaved, it holds 2 x 3 + 4 + 1 chunks of one layer.
  EXPECT_EQ(toy_run("tp: 2, pp: 4, cp: 1, vp: 2").memory.activations, 11 * layer);
  // Recomputing, one rank holds each layer's input, one whole layer, and 6 bytes for each logit.
  EXPECT_EQ(toy_run("tp: 2, pp: 1, cp: 1, fsdp: 0, recompute: full").memory.activations,
            (8 * 2 * mebibyte) + layer + (2048 * 4000 * 6));
}

TEST(Train, ADenseModelLosesLittleAtTwoToOneAndSpreadExpertsLoseMuchAtEightToOne) {
  const auto speed = [](int ratio, const std::string& workload) {
    return run_on(fmt::format("platform: dgx-h100, nodes: 128, compute: {{oversubscription: {}}}",
                              ratio),
                  workload)
        .tokens_per_s();
  };
  const std::string dense = "model: llama3-70b, batch: 2048, sequence: 8192, tp: 8, pp: 4, cp: 1";
  EXPECT_GT(speed(2, dense) / speed(1, dense), 0.97);
  const std::string experts =
      "model: deepseek-v3, batch: 4096, sequence: 4096, tp: 1, pp: 4, cp: 1, ep: 256";
  const auto spread = [&](int ratio) {
    return run_on(
        fmt::format(
            "platform: dgx-h200, nodes: 128, reference: none, compute: {{layout: top-of-rack, "
            "oversubscription: {}}}",
            ratio),
        experts);
  };
  const Training thin = spread(8);
  EXPECT_LT(thin.tokens_per_s() / spread(1).tokens_per_s(), 0.6);
  EXPECT_GT(thin.network_share, 0.5);
}

TEST(Train, TensorAndExpertGroupsStayInsideARackSystem) {
  const Training run =
      run_on("platform: gb200-nvl72, racks: 4",
             "model: deepseek-v3, batch: 4096, sequence: 4096, tp: 1, pp: 4, cp: 1, ep: 64");
  EXPECT_EQ(run.layout.gpus(), 256);
  EXPECT_FALSE(exchange_of(run, StepCause::expert).crosses_fabric);
  EXPECT_TRUE(exchange_of(run, StepCause::pipeline).crosses_fabric);
}

TEST(Train, NoLayoutThatIsGivenBeatsTheSearch) {
  const Design design =
      design_of("{platform: dgx-h100, nodes: 64, compute: {oversubscription: 4}}");
  const Workload open{.model = "mixtral-8x7b", .batch = 1024, .sequence = 4096};
  const Training best = predict_training(design, open, design.catalog);
  EXPECT_LE(best.memory.total(), 76 * gpu_gigabyte);
  // NOLINTNEXTLINE(bugprone-random-generator-seed,cert-msc32-c,cert-msc51-cpp): tests are seeded.
  std::mt19937 random(1);
  int ran = 0;
  for (int trial = 0; trial < 24; ++trial) {
    Workload given = open;
    const auto power_of_two = [&] { return Count{1} << (random() % 4); };
    given.degrees = {.tp = power_of_two(),
                     .pp = power_of_two(),
                     .cp = 1,
                     .vp = 1,
                     .ep = power_of_two(),
                     .fsdp = 0,
                     .micro_batch = 1};
    refusal_by([&] {
      EXPECT_GE(predict_training(design, given, design.catalog).time.total(),
                0.99 * best.time.total());
      ++ran;
    });
  }
  EXPECT_GE(ran, 12);
}

TEST(Train, AFailureSlowsTheJobOrTakesItsNodes) {
  const std::string cluster = "platform: dgx-b300, nodes: 16";
  const std::string workload =
      "model: llama3-70b, batch: 128, sequence: 4096, tp: 1, pp: 1, cp: 1, fsdp: 128";
  const Training whole = run_on(cluster, workload);
  const Training halved = run_on(cluster, workload + ", fail: ['plane:0']");
  EXPECT_NEAR(exchange_of(halved, StepCause::sharding).call_s /
                  exchange_of(whole, StepCause::sharding).call_s,
              1.8, 0.25);
  const Training drained =
      run_on(cluster,
             "model: llama3-8b, batch: 120, sequence: 4096, tp: 1, pp: 1, cp: 1, fail: [gpu0003]");
  EXPECT_EQ(drained.layout.gpus(), 120);
  EXPECT_THAT(drained.diagnostics.at(0).message, HasSubstr("leaves out 1 node"));
}

TEST(Train, ASplitFabricLeavesOnePartAndLostStorageNothing) {
  const std::string cluster = "platform: dgx-h100, nodes: 64";
  const std::string workload = "model: llama3-70b, batch: 512, sequence: 8192, ";
  const Training split = run_on(cluster, workload + "fail: ['cmp-spine[01-08]']");
  EXPECT_THAT(split.diagnostics.at(0).message, HasSubstr("leaves out 32 nodes with no path"));
  EXPECT_NEAR(split.tokens_per_s() / run_on(cluster, workload + "job: 32").tokens_per_s(), 1, 0.02);
  const Design design = design_of("{" + cluster + "}");
  Workload without{.model = "llama3-8b", .batch = 512, .sequence = 1024};
  for (const Device& device : design.devices) {
    if (device.role == Role::storage) without.fail.push_back(device.name);
  }
  EXPECT_THAT(refusal_by([&] { predict_training(design, without, design.catalog); }).at(0).message,
              HasSubstr("has lost its storage"));
}

TEST(Train, TheFabricsShareRisesAsTheSpeedFalls) {
  const auto at = [](int ratio) {
    return run_on(
        fmt::format("platform: gb200-nvl72, racks: 16, compute: {{oversubscription: {}}}", ratio),
        "model: qwen3-235b, batch: 1024, sequence: 4096");
  };
  const Training full = at(1);
  const Training thin = at(4);
  EXPECT_NEAR((1 - thin.network_share) / (1 - full.network_share),
              thin.tokens_per_s() / full.tokens_per_s(), 1e-3);
}

TEST(Train, AMixedClusterTrainsOnItsStrongestGroupOrTheOneNamed) {
  const std::string cluster =
      "groups: [{name: old, platform: dgx-h100, nodes: 4}, {name: new, platform: dgx-b200, nodes: "
      "2}]";
  const std::string workload = "model: llama3-8b, batch: 64, sequence: 2048";
  const Training usual = run_on(cluster, workload);  // 16 x 2,250 TFLOPS are more than 32 x 989.
  EXPECT_EQ(usual.gpu, "B200");
  EXPECT_THAT(usual.diagnostics.at(0).message, HasSubstr("leaves out 4 nodes"));
  EXPECT_EQ(run_on(cluster, workload + ", job: old").layout.gpus(), 32);
}

TEST(Train, ALayoutThatCannotRunGetsItsCauseAndTheNearestThatCan) {
  const std::string cluster = "platform: dgx-h100, nodes: 12";
  const std::string llama = "model: llama3-70b, batch: 384, sequence: 4096, ";
  const std::vector<std::array<std::string, 3>> cases{
      {"tp: 3, pp: 4", "64 attention heads", "has tp 4:"},
      {"tp: 8, pp: 5", "do not divide the job's 96", "has pp 6:"},
      {"tp: 8, pp: 4, micro_batch: 5", "batch of 384", "has micro_batch 4:"},
      {"tp: 8, pp: 4, ep: 2", "no experts", "has ep 1:"},
      {"tp: 8, pp: 1, vp: 2", "needs a pipeline", "has vp 1:"},
      {"tp: 1, pp: 1, cp: 1, fsdp: 0", "GB and can use 76", "has pp 6:"}};
  for (const auto& [layout, cause, nearest] : cases) {
    const Diagnostic error = refusal_on(cluster, llama + layout);
    EXPECT_THAT(error.message, HasSubstr(cause));
    EXPECT_THAT(error.fix, HasSubstr(nearest));
    EXPECT_EQ(error.code,
              layout.ends_with("fsdp: 0") ? Code::out_of_gpu_memory : Code::layout_uneven);
  }
  EXPECT_THAT(refusal_on("platform: dgx-h100, nodes: 31",
                         "model: llama3-8b, batch: 240, sequence: 1024, cp: 1, pp: 1, ep: 2")
                  .fix,
              HasSubstr("has ep 1 and job 30:"));
  // 406 billion weights of 16 bytes need 80 GPUs of 76 GB before any activation.
  EXPECT_THAT(
      refusal_on("platform: dgx-h100, nodes: 2", "model: llama3-405b, batch: 64, sequence: 4096")
          .fix,
      AllOf(HasSubstr("No layout runs on 16 GPUs"),
            testing::ContainsRegex("does on (8[89]|9.|1[012].):")));
  EXPECT_THAT(refusal_on(cluster, llama + "precision: nvfp4").message,
              HasSubstr("no rate for nvfp4"));
}

TEST(Train, TheCommandTakesOptionsOverTheSpecAndSaysThatItPredicts) {
  const std::string line =
      "railwright train examples/training.yaml --job 8 --batch 64 --micro-batch 1 --tokens 2.5e9";
  const Json json = Json::parse(shell(line + " --json").out);
  EXPECT_EQ(json["prediction"], true);
  EXPECT_EQ(json["gpus"], 64);
  const double step = json["step_s"];
  double causes = 0;
  for (const Json& seconds : json["time_s"]) causes += seconds.get<double>();
  EXPECT_NEAR(causes, step, 1e-6);
  EXPECT_NEAR(json["tokens_per_s_per_gpu"].get<double>(), 64 * 8192 / step / 64, 0.01);
  EXPECT_NEAR(json["days_uninterrupted"].get<double>(), 2.5e9 / (64 * 8192) * step / 86'400, 1e-3);
  EXPECT_THAT(shell(line).out, HasSubstr("This is a prediction"));
  EXPECT_THAT(shell("railwright train absent.yaml --micro-batch 0").err,
              HasSubstr("--micro-batch"));
}

TEST(Train, AnImportedClusterTrainsAsItsDesignDoes) {
  const Scratch scratch;
  const std::string workload = " --model llama3-8b --batch 64 --sequence 2048 --json";
  const Outcome run = shell(
      "railwright design --platform dgx-h100 --nodes 4 --out p >&2 && railwright export p --format "
      "ibsim --out capture >&2 && "
      "railwright import capture --platform dgx-h100 --out found >&2; railwright train found" +
          workload,
      scratch / "");
  const Json imported = Json::parse(run.out);
  const Json designed = Json::parse(shell("railwright train p" + workload, scratch / "").out);
  EXPECT_NEAR(imported["step_s"].get<double>() / designed["step_s"].get<double>(), 1, 0.01)
      << run.err;
}

}  // namespace
}  // namespace railwright::test
