#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include "analysis/training_support.hpp"
#include "evaluate/simulation/request.hpp"
#include "helpers/generated.hpp"
#include "support/files/table_reader.hpp"

namespace railwright::test {
namespace {

struct MeasuredRun {
  std::string platform;
  int nodes = 0;
  Operation operation = Operation::all_reduce;
  std::string source;
  std::vector<std::pair<Count, double>> busbw;  ///< By size.
};

JobResult prediction_for(const MeasuredRun& run) {
  const Design design =
      design_of(fmt::format("{{platform: {}, nodes: {}}}", run.platform, run.nodes));
  SimulationRequest request{parse_jobs(design, {std::to_string(run.nodes)}, run.operation)};
  for (const auto& point : run.busbw) request.sizes.push_back(point.first);
  return simulate(design, request).jobs.front();
}

constexpr Count mib = 1 << 20;
constexpr Count gib = 1 << 30;

void expect_near_or_in_range(const SizeResult& row, double measured, const std::string& run) {
  EXPECT_TRUE(row.bytes < gib || std::abs((row.busbw_gb_s / measured) - 1) <= 0.5 ||
              (row.low_busbw_gb_s <= measured && measured <= row.high_busbw_gb_s))
      << run << " at " << row.bytes;
}

TEST(Calibration, PublishedRunsAreWithinTheirTargets) {
  const std::string file = source_path("../shared/reference/nccl-measurements.csv");
  if (!std::filesystem::exists(file)) GTEST_SKIP() << "no measurements beside the checkout";
  const std::map<std::string, std::string> platforms{
      {"H100", "dgx-h100"}, {"B200", "dgx-b200"}, {"B300", "dgx-b300"}, {"GB200", "gb200-nvl72"}};
  std::map<std::string, MeasuredRun> runs;
  read_table(
      file_text(file), file, {"run", "gpu", "nodes", "op", "bytes", "busbw_gb_s"},
      [&](const TableRow& row) {
        if (!platforms.contains(row.text("gpu")) || parse_bytes(row.text("bytes")) < 16 * mib)
          return;
        const MeasuredRun run{platforms.at(row.text("gpu")), std::stoi(row.text("nodes")),
                              parse_choice<Operation>(row.text("op"), "op")};
        runs.try_emplace(row.text("run"), run)
            .first->second.busbw.emplace_back(parse_bytes(row.text("bytes")),
                                              std::stod(row.text("busbw_gb_s")));
      });
  ASSERT_GE(runs.size(), 14);

  std::array<std::array<std::vector<double>, 2>, 2> errors;  // By whether it crosses the fabric.
  for (const auto& [name, run] : runs) {
    const JobResult job = prediction_for(run);
    auto& [from_16_mib, from_1_gib] = errors.at(job.domains > 1 ? 1 : 0);
    std::vector<double> own;
    for (std::size_t row = 0; row < run.busbw.size(); ++row) {
      from_16_mib.push_back(std::abs((job.results[row].busbw_gb_s / run.busbw[row].second) - 1));
      expect_near_or_in_range(job.results[row], run.busbw[row].second, name);
      if (run.busbw[row].first >= gib) from_1_gib.push_back(own.emplace_back(from_16_mib.back()));
    }
    EXPECT_LE(median(own), 0.20) << name;
  }
  std::vector<Words> rows{{"Runs", "From 16 MiB", "From 1 GiB"}};
  for (const auto& [from_16_mib, from_1_gib] : errors) {
    EXPECT_LE(median(from_16_mib), 0.25);
    EXPECT_LE(median(from_1_gib), 0.10);
    rows.push_back({rows.size() == 1 ? "Inside one NVLink domain" : "Across the fabric",
                    fmt::format("{:.1f}%", 100 * median(from_16_mib)),
                    fmt::format("{:.1f}%", 100 * median(from_1_gib))});
  }
  expect_block("docs/calibration.md", "medians", markdown_table(rows));
}

std::string comparison_table(const std::vector<MeasuredRun>& runs) {
  std::vector<Words> rows{{"Platform", "Nodes", "Operation", "Source", "Size", "Measured",
                           "Predicted", "Error", "Range"}};
  for (const MeasuredRun& run : runs) {
    const JobResult job = prediction_for(run);
    for (std::size_t row = 0; row < run.busbw.size(); ++row) {
      const auto [bytes, measured] = run.busbw[row];
      const SizeResult& result = job.results[row];
      const double predicted = result.busbw_gb_s;
      expect_near_or_in_range(result, measured, run.platform);
      rows.push_back(row > 0 ? Words(4)
                             : Words{run.platform, std::to_string(run.nodes),
                                     name_of(run.operation), run.source});
      rows.back().insert(
          rows.back().end(),
          {bytes_text(bytes), fmt::format("{:.0f}", measured), fmt::format("{:.0f}", predicted),
           fmt::format("{:+}%", std::lround(100 * ((predicted / measured) - 1))),
           fmt::format("{:.0f} to {:.0f}", result.low_busbw_gb_s, result.high_busbw_gb_s)});
    }
  }
  return markdown_table(rows);
}

TEST(Calibration, ThePageSetsEachRunBesideItsPrediction) {
  constexpr Operation reduce = Operation::all_reduce;
  constexpr Operation exchange = Operation::alltoall;
  expect_block(
      "docs/calibration.md", "targets",
      comparison_table(
          {{"dgx-h100",
            1,
            reduce,
            "1",
            {{mib, 67.04}, {16 * mib, 237.21}, {gib, 466.33}, {8 * gib, 480.16}}},
           {"dgx-h100",
            2,
            reduce,
            "2",
            {{mib, 27.33}, {16 * mib, 169.67}, {gib, 448.9}, {8 * gib, 468.46}}},
           {"dgx-h100",
            4,
            reduce,
            "2",
            {{mib, 24.73}, {16 * mib, 125.23}, {gib, 358.14}, {8 * gib, 364.93}}},
           {"dgx-h100", 8, reduce, "2, default", {{8 * gib, 320.7}}},
           {"dgx-h100", 8, reduce, "2, tuned", {{8 * gib, 391.37}}},
           {"dgx-h100", 128, reduce, "3", {{gib, 110.84}, {2 * gib, 212.23}, {8 * gib, 364.57}}},
           {"dgx-b200",
            1,
            reduce,
            "4",
            {{mib, 36.06}, {16 * mib, 254.96}, {gib, 723.34}, {8 * gib, 839.07}}},
           {"dgx-b300", 2, reduce, "6", {{8 * gib, 766.54}}},
           {"dgx-b300", 2, exchange, "6", {{8 * gib, 180.98}}},
           {"gb200-nvl72",
            18,
            reduce,
            "5",
            {{512 * mib, 586.06}, {gib, 681.17}, {8 * gib, 834.57}}},
           {"gb200-nvl72", 36, reduce, "5", {{512 * mib, 493.94}, {gib, 596.1}, {8 * gib, 793.06}}},
           {"gb200-nvl72", 32, reduce, "6", {{8 * gib, 799.79}}},
           {"gb200-nvl72", 16, exchange, "6", {{8 * gib, 622.92}}},
           {"gb200-nvl72", 32, exchange, "6", {{8 * gib, 89.7}}}}));
  expect_block(
      "docs/calibration.md", "others",
      comparison_table(
          {{"dgx-b300", 1, reduce, "6", {{8 * gib, 834.84}}},
           {"dgx-b300", 1, exchange, "6", {{8 * gib, 675.55}}},
           {"gb200-nvl72", 1, reduce, "6", {{8 * gib, 663.34}}},
           {"gb200-nvl72", 48, reduce, "6", {{8 * gib, 748.93}}},
           {"gb200-nvl72", 48, exchange, "6", {{8 * gib, 62.49}}},
           {"gb200-nvl72", 360, reduce, "5", {{gib, 218.85}, {8 * gib, 381.48}}},
           {"gb300-nvl72", 2, reduce, "6", {{8 * gib, 838.38}}},
           {"gb300-nvl72", 16, reduce, "6", {{8 * gib, 897.52}}},
           {"gb300-nvl72", 32, reduce, "6", {{8 * gib, 708.75}}},
           {"gb300-nvl72", 16, exchange, "6", {{8 * gib, 649.03}}},
           {"gb300-nvl72", 32, exchange, "6", {{8 * gib, 47.3}}},
           {"mi300x", 1, reduce, "7", {{16 * mib, 195.85}, {gib, 313.66}, {8 * gib, 315.69}}},
           {"mi300x", 2, reduce, "7", {{16 * mib, 63.26}, {gib, 340.75}, {8 * gib, 356.14}}}}));
}

}  // namespace
}  // namespace railwright::test
