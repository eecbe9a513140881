// What is checked before and after a simulation.

#pragma once

#include <string>
#include <vector>

#include "evaluate/simulation/schedule.hpp"

namespace railwright {

/// Refuses jobs that share GPUs, an algorithm that no job has, and counts out of range.
void require_sound_request(const Design& design, const SimulationRequest& request);

/// A group that the jobs' nodes are all built like. Refuses jobs that span unlike groups.
GroupId group_of_jobs(const Design& design, const std::vector<Job>& jobs);

/// Sets the routing and its reason, with a note if the hardware lacks the one asked for.
void choose_routing(const Design& design, const NodeGroup& group, const SimulationRequest& request,
                    Simulation& simulation);

/// Sets whether the fabric's switches may reduce, with a note if they were to and cannot.
void choose_reduction(const RoutedFabric& fabric, const SimulationRequest& request,
                      Simulation& simulation);

/// Starts each job's result, marks those that have lost a GPU, and notes what the constants rest
/// on.
void review_jobs(const RoutedFabric& fabric, const std::vector<Ranks>& jobs,
                 Simulation& simulation);

void mark_partitioned(Simulation& simulation, std::size_t job, const Message& cause);

}  // namespace railwright
