// The prediction of collectives and traffic patterns.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/design.hpp"
#include "support/control.hpp"
#include "support/files/csv_writer.hpp"

namespace railwright {

/// A collective, by its name in nccl-tests, or a pattern of traffic.
enum class Operation : std::uint8_t {
  all_reduce,
  all_gather,
  reduce_scatter,
  broadcast,
  alltoall,
  permutation,
  incast,
  flows,
  sendrecv,
};
/// Whether every GPU ends with a function of what all or one began with, over rings or trees.
constexpr bool is_ring_collective(Operation operation) {
  return operation == Operation::all_reduce || operation == Operation::all_gather ||
         operation == Operation::reduce_scatter || operation == Operation::broadcast;
}

/// Whether it is separate flows, and no collective.
constexpr bool is_pattern(Operation operation) {
  return operation == Operation::permutation || operation == Operation::incast ||
         operation == Operation::flows;
}

enum class Algorithm : std::uint8_t { ring, tree, hierarchical, direct, sharp };

template <>
const std::vector<std::string>& names_of<Operation>();
template <>
const std::vector<std::string>& names_of<Algorithm>();

/// One GPU of a node, or all of them.
struct FlowEnd {
  DeviceId node;
  std::optional<int> gpu;
};

struct ListedFlow {
  FlowEnd from;
  FlowEnd to;
  Count bytes = 0;
};

struct Job {
  Operation operation = Operation::all_reduce;
  std::vector<DeviceId> nodes;    ///< In rank order. Empty for the whole cluster.
  std::vector<ListedFlow> flows;  ///< For Operation::flows, which takes neither nodes nor sizes.
  std::vector<FlowEnd> gpus;      ///< In rank order, where it takes only some GPUs of its nodes.
};

struct SimulationRequest {
  std::vector<Job> jobs{Job()};  ///< They start together, on GPUs of their own.
  std::vector<Count> sizes;      ///< In bytes, as nccl-tests counts them. Empty for a usual sweep.
  std::optional<Algorithm> algorithm;  ///< By default the fastest at each size.
  std::optional<Routing> routing;      ///< By default what the design's switches and manager do.
  std::vector<std::string> fail;       ///< By the names that outage_of takes.
  int queue_pairs = 1;                 ///< For each connection, under ECMP.
  int seeds = 9;                       ///< How many hashes ECMP is tried with.
  std::uint64_t seed = 1;              ///< The first of them. It also draws the permutation.
};

/// One row of the table. Under ECMP it is the median over the seeds.
struct SizeResult {
  Count bytes = 0;
  Algorithm algorithm = Algorithm::ring;
  double time_us = 0;
  double algbw_gb_s = 0;
  double busbw_gb_s = 0;
  double min_busbw_gb_s = 0;  ///< Over the seeds.
  double max_busbw_gb_s = 0;
  double low_busbw_gb_s = 0;  ///< The range that a sound cluster's run may fall in.
  double high_busbw_gb_s = 0;
};

struct Bottleneck {
  std::string name;
  double busy = 0;  ///< The share of the job's transfer time for which it is full.
};

struct JobResult {
  Operation operation = Operation::all_reduce;
  Count nodes = 0;
  Count gpus = 0;
  Count domains = 0;                ///< Of the scale-up link.
  bool partitioned = false;         ///< Then it has no results, and the simulation has an error.
  std::vector<SizeResult> results;  ///< In the order of the sizes.

  // These describe the largest size.
  std::vector<Bottleneck> bottlenecks;  ///< The first few of the busiest.
  Count equally_busy = 0;               ///< Those within 1% of the busiest, itself included.
  std::string method;                   ///< "exact", "symmetry" or "sampling".
  std::string method_why;
  std::optional<double> mean_flow_gb_s;  ///< Of a pattern.
  std::vector<double> flow_times_us;     ///< Of a flow list, in its order.
};

struct Simulation {
  Routing routing = Routing::fixed;
  std::string routing_why;
  ModelId platform;  ///< Of the jobs' nodes.
  Collectives constants;
  bool sharp = false;  ///< Whether reduction in the fabric's switches was tried.
  std::vector<std::string> failed;
  std::vector<JobResult> jobs;
  std::vector<Diagnostic> diagnostics;
};

/// Predicts jobs on the design's compute fabric. The same request gives the same result.
///
/// Refuses a request that does not fit the design, jobs on nodes that are not built alike, and a
/// job inside one node of a platform with no scale_up_gb_s. A job that is split in parts is marked,
/// with an error among the diagnostics.
Simulation simulate(const Design& design, const SimulationRequest& request,
                    const Control& control = {});

/// nccl-tests' bus bandwidth over its algorithm bandwidth.
double bus_factor(Operation operation, Count gpus);

/// The algorithms that an operation has.
std::vector<Algorithm> algorithms_of(Operation operation);

/// Writes, for each direction of each link between compute switches, how many adapter ports static
/// routing reaches over it: the CSV columns `switch`, `port`, `to` and `destinations`.
void write_static_loads(const Design& design, const std::vector<std::string>& fail,
                        const ByteSink& sink);

}  // namespace railwright
