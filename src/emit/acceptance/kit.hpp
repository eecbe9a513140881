// The acceptance kit and the handover package.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "emit/document/table.hpp"
#include "emit/formats/format.hpp"
#include "evaluate/acceptance/test_plan.hpp"
#include "support/files/embedded_file.hpp"

namespace railwright {

/// The format `acceptance`: the plan, its host lists, its thresholds and its Slurm scripts.
std::vector<OutputFile> acceptance_files(const ExportRequest& request, Diagnostics& diagnostics);

/// The format `handover`. Its evidence is a record that `accept` wrote, or the logs themselves.
std::vector<OutputFile> handover_files(const ExportRequest& request, Diagnostics& diagnostics);

/// The scripts of the plan's steps, each with its allocation.
std::vector<OutputFile> acceptance_scripts(const TestPlan& plan);

/// The build generates the definition.
std::vector<EmbeddedFile> embedded_scripts();

/// The plan in words, with its thresholds.
std::string plan_document(const TestPlan& plan, Thresholds& thresholds);

/// How to back up the cluster's control plane, and how to recover from each loss.
std::string recovery_document(const Design& design);

}  // namespace railwright
