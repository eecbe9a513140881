// Reads the parts of a simulation's request from text.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "evaluate/simulation/simulate.hpp"

namespace railwright {

// Each reads a part of a request as people type it, and refuses anything else.

/// "8GiB", "8G" (binary, as in nccl-tests), "8GB" (decimal) or "1048576".
Count parse_bytes(std::string_view text, const Location& where = {});

/// Sizes, each of which may be a range that doubles: "1M..8G".
std::vector<Count> parse_sizes(const std::vector<std::string>& texts);

/// "8 GiB".
std::string bytes_text(Count bytes);

/// The index of the name that `text` means, blaming an option such as "--op".
std::size_t parse_choice(std::string_view text, const std::vector<std::string>& names,
                         std::string_view option);

template <typename Enum>
Enum parse_choice(std::string_view text, std::string_view option) {
  return static_cast<Enum>(parse_choice(text, names_of<Enum>(), option));
}

/// Each job is a count of nodes, which takes the first that no other job names, or a list of nodes
/// and racks, as "gpu[0001-0016],gpu-rack009", in which "NODE:GPU" is one GPU. "alltoall@" in front
/// gives it its own operation. With no texts there is one job, on the whole cluster.
std::vector<Job> parse_jobs(const Design& design, const std::vector<std::string>& texts,
                            Operation usual);

/// A job's nodes dealt in turn into `stride` jobs, as a training run's groups are interleaved.
std::vector<Job> strided_jobs(const Design& design, const Job& job, int stride);

constexpr std::size_t max_flow_list_bytes = std::size_t{64} << 20U;
constexpr std::size_t max_listed_flows = 1'000'000;

/// A table with the columns `src`, `dst` and `bytes`. An end is a node, or "NODE:GPU" from 0.
Job read_flow_list(const Design& design, std::string bytes, const std::string& file);

}  // namespace railwright
