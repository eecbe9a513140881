// The request of each operation, from its options.

#pragma once

#include "api/operations/change.hpp"
#include "api/operations/choices.hpp"
#include "api/operations/export.hpp"
#include "api/operations/import.hpp"
#include "api/operations/predictions.hpp"
#include "api/operations/train.hpp"
#include "options/input.hpp"

namespace railwright {

ImportRequest import_request(const std::vector<std::string>& paths, const NamedOptions& given);
ExtendRequest extend_request(DesignSource pack, const NamedOptions& given);
ReviseRequest revise_request(DesignSource pack, const NamedOptions& given);
SimulateRequest simulate_request(const NamedOptions& given);
TrainRequest train_request(const NamedOptions& given);
ExploreRequest explore_request(DesignSource source, const NamedOptions& given);
ExportChoice export_request(const NamedOptions& given);
/// Without its plan.
VerifyRequest verify_request(const NamedOptions& given);
AuditRequest audit_request(DesignSource source, const std::string& quote,
                           const NamedOptions& given);

/// The option of `train` that stands for a key of the workload.
std::string option_name(const Key& key);

}  // namespace railwright
