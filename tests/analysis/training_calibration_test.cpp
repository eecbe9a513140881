#include <fmt/format.h>

#include "analysis/training_support.hpp"
#include "helpers/generated.hpp"

namespace railwright::test {
namespace {

struct PublishedTraining {
  std::string model;
  std::string platform;
  int gpus;
  std::string precision;
  int batch;
  int sequence;
  std::string layout;           ///< As far as the source states it.
  double tokens_per_s_per_gpu;  ///< 0 if the source gives only TFLOPS.
  double tflops_per_gpu;
  int source;
};

std::vector<PublishedTraining> published_trainings() {
  return {
      {"llama3-70b", "gb300-nvl72", 64, "fp8", 256, 8192,
       "micro_batch: 2, tp: 1, pp: 1, cp: 1, vp: 1, ep: 1, fsdp: 64", 5248, 2348, 1},
      {"llama3-70b", "gb300-nvl72", 64, "mxfp8", 256, 8192,
       "micro_batch: 1, tp: 1, pp: 4, cp: 1, vp: 5, ep: 1, fsdp: 0", 4864, 2186, 1},
      {"llama3-70b", "gb300-nvl72", 64, "nvfp4", 256, 8192,
       "micro_batch: 1, tp: 1, pp: 4, cp: 1, vp: 5, ep: 1, fsdp: 0", 7296, 3253, 1},
      {"llama3-70b", "gb200-nvl72", 64, "fp8", 256, 8192,
       "micro_batch: 2, tp: 1, pp: 1, cp: 1, vp: 1, ep: 1, fsdp: 64", 4224, 1892, 1},
      {"llama3-70b", "gb200-nvl72", 64, "mxfp8", 256, 8192,
       "micro_batch: 1, tp: 2, pp: 4, cp: 1, vp: 5, ep: 1, fsdp: 0", 3712, 1664, 1},
      {"llama3-70b", "dgx-h100", 64, "fp8", 256, 8192,
       "micro_batch: 1, tp: 4, pp: 8, cp: 1, vp: 5, ep: 1, fsdp: 0", 1664, 731, 1},
      {"llama3-405b", "gb200-nvl72", 256, "fp8", 1536, 8192,
       "micro_batch: 1, tp: 4, pp: 16, cp: 1, vp: 4, ep: 1, fsdp: 0", 864, 2144, 1},
      {"llama3-405b", "gb200-nvl72", 256, "nvfp4", 1536, 8192,
       "micro_batch: 1, tp: 4, pp: 16, cp: 1, vp: 8, ep: 1, fsdp: 0", 1184, 2960, 1},
      {"llama3-405b", "dgx-h100", 1024, "fp8", 1536, 8192,
       "micro_batch: 1, tp: 8, pp: 8, cp: 2, vp: 8, ep: 1, fsdp: 0", 328, 827, 1},
      {"deepseek-v3", "gb300-nvl72", 256, "mxfp8", 4096, 4096,
       "micro_batch: 2, tp: 1, pp: 2, cp: 1, vp: 8, ep: 32, fsdp: 0", 4992, 1298, 1},
      {"deepseek-v3", "gb200-nvl72", 256, "mxfp8", 4096, 4096,
       "micro_batch: 1, tp: 1, pp: 4, cp: 1, vp: 4, ep: 64, fsdp: 0", 4256, 1106, 1},
      {"deepseek-v3", "dgx-b200", 256, "mxfp8", 4096, 4096,
       "micro_batch: 1, tp: 1, pp: 8, cp: 1, vp: 2, ep: 32, fsdp: 0", 3328, 864, 1},
      {"qwen3-235b", "gb200-nvl72", 256, "mxfp8", 8192, 4096,
       "micro_batch: 1, tp: 1, pp: 8, cp: 1, vp: 3, ep: 32, fsdp: 0", 5680, 840, 1},
      {"qwen3-235b", "dgx-b300", 256, "mxfp8", 8192, 4096,
       "micro_batch: 2, tp: 1, pp: 8, cp: 1, vp: 1, ep: 8, fsdp: 0", 5936, 878, 1},
      {"qwen3-235b", "dgx-h100", 256, "fp8", 8192, 4096,
       "micro_batch: 1, tp: 2, pp: 8, cp: 1, vp: 4, ep: 32, fsdp: 0", 1712, 253, 1},
      {"llama3-8b", "gb300-nvl72", 8, "fp8", 128, 8192,
       "micro_batch: 2, tp: 1, pp: 1, cp: 1, vp: 1, ep: 1, fsdp: 0", 37556, 1933, 1},
      {"llama3-8b", "dgx-b200", 8, "fp8", 128, 8192,
       "micro_batch: 2, tp: 1, pp: 1, cp: 1, vp: 1, ep: 1, fsdp: 0", 30624, 1576, 1},
      {"llama3-8b", "dgx-h100", 8, "fp8", 128, 8192,
       "micro_batch: 1, tp: 1, pp: 1, cp: 1, vp: 1, ep: 1, fsdp: 8", 14451, 744, 1},
      {"llama3-405b", "hgx-h100", 8192, "bf16", 2048, 8192,
       "tp: 8, pp: 16, cp: 1, ep: 1, recompute: none", 0, 430, 2},
      {"mpt-7b", "hgx-h100", 128, "bf16", 768, 2048,
       "micro_batch: 6, tp: 1, pp: 1, cp: 1, vp: 1, ep: 1, fsdp: 128, recompute: none", 10475, 452,
       3},
      {"mpt-7b", "hgx-h100", 512, "bf16", 3072, 2048,
       "micro_batch: 6, tp: 1, pp: 1, cp: 1, vp: 1, ep: 1, fsdp: 512, recompute: none", 9670, 417,
       3},
      {"mpt-30b", "hgx-h100", 128, "bf16", 1024, 2048,
       "micro_batch: 8, tp: 1, pp: 1, cp: 1, vp: 1, ep: 1, fsdp: 128, recompute: full", 2199, 414,
       3},
      {"mpt-30b", "hgx-h100", 512, "bf16", 4096, 2048,
       "micro_batch: 8, tp: 1, pp: 1, cp: 1, vp: 1, ep: 1, fsdp: 512, recompute: full", 2115, 398,
       3},
  };
}

Training prediction_of(const PublishedTraining& run) {
  const int node_gpus = run.platform.ends_with("nvl72") ? 4 : 8;
  return training_of(fmt::format(
      "{{platform: {}, gpus: {}, {}workload: {{model: {}, batch: {}, sequence: {}, precision: {}, "
      "job: {}, {}}}}}",
      run.platform, run.gpus, run.source == 2 ? "compute: {technology: ethernet}, " : "", run.model,
      run.batch, run.sequence, run.precision, run.gpus / node_gpus, run.layout));
}

TEST(TrainingCalibration, PublishedRunsAreWithinTheirTargets) {
  std::array<std::vector<double>, 2> errors;  // Of dense models, and of those with experts.
  std::vector<Words> rows{
      {"Model", "GPUs", "Precision", "Layout", "Source", "Measured", "Predicted", "Error"}};
  for (const PublishedTraining& run : published_trainings()) {
    const Training predicted = prediction_of(run);
    ASSERT_EQ(predicted.layout.gpus(), run.gpus);
    const bool in_tokens = run.tokens_per_s_per_gpu > 0;
    const double measured = in_tokens ? run.tokens_per_s_per_gpu : run.tflops_per_gpu;
    const double ours = in_tokens ? predicted.tokens_per_s_per_gpu() : predicted.tflops_per_gpu();
    errors.at(predicted.run.model.experts > 0 ? 1 : 0).push_back(std::abs((ours / measured) - 1));
    // NVIDIA counts a token's arithmetic as we do, and rounds its tokens.
    if (run.source == 1) {
      EXPECT_NEAR(predicted.size.flops_per_token * measured / 1e12 / run.tflops_per_gpu, 1, 0.025)
          << run.model;
    }
    rows.push_back({run.model, fmt::format("{} of {}", number_text(run.gpus), run.platform),
                    run.precision, layout_text(predicted.layout), std::to_string(run.source),
                    number_text(std::llround(measured)) + (in_tokens ? "" : " TFLOPS"),
                    number_text(std::llround(ours)),
                    fmt::format("{:+}%", std::lround(100 * ((ours / measured) - 1)))});
  }
  EXPECT_LE(median(errors[0]), 0.08);
  EXPECT_LE(std::ranges::max(errors[0]), 0.20);
  EXPECT_LE(median(errors[1]), 0.20);
  expect_block("docs/training-calibration.md", "runs", markdown_table(rows));

  std::vector<Words> medians{{"Models", "Runs", "Median error", "Worst"}};
  for (const std::vector<double>& own : errors)
    medians.push_back({medians.size() == 1 ? "Dense" : "With experts", std::to_string(own.size()),
                       fmt::format("{:.1f}%", 100 * median(own)),
                       fmt::format("{:.0f}%", 100 * std::ranges::max(own))});
  expect_block("docs/training-calibration.md", "medians", markdown_table(medians));
}

}  // namespace
}  // namespace railwright::test
