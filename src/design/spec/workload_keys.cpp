// The spec keys for the training run and the cost of ownership.

#include <algorithm>

#include "design/spec/key_table.hpp"
#include "model/cost_terms.hpp"
#include "model/workload.hpp"

namespace railwright::key_table {

std::vector<Key> workload_keys() {
  constexpr double max_count = 1 << 24;
  const auto degree = [](const char* path, const char* doc, double least = 1) {
    return count(path, least, max_gpus, doc, "", "searched");
  };
  return {
      typed("model", KeyType::text,
            "A model of the catalog, or a Hugging Face config.json, relative to the spec."),
      count("batch", 1, max_count, "The sequences in one step, over all GPUs."),
      count("sequence", 1, max_count, "The tokens in a sequence."),
      choice("precision", names_of<Precision>(), "The number format of the layers' multiplies.",
             "bf16"),
      degree("micro_batch", "The sequences that a GPU works on at once."),
      degree("tp", "The GPUs that share each matrix (tensor parallelism)."),
      degree("pp", "The ranks of the pipeline."),
      degree("cp", "The GPUs that share each sequence (context parallelism)."),
      degree("vp", "The virtual stages on each rank of the pipeline."),
      degree("ep", "The GPUs among which the experts are divided."),
      degree("fsdp", "The GPUs over which the weights are sharded, or 0 for none.", 0),
      choice("recompute", names_of<Recompute>(),
             "What the backward pass works out again. selective is what is cheap, and then as few "
             "layers as will fit.",
             "", "searched"),
      typed("tokens", KeyType::text, "The tokens of a whole run, as 15T or 300B."),
      typed("job", KeyType::text, "A count of nodes, a group, or a list of nodes and racks.", {},
            "the strongest group"),
      choice("routing", names_of<Routing>(), "How the fabric spreads the traffic.", "",
             "what the hardware does"),
      count("qps", 1, 128, "Queue pairs for each connection, under ECMP.", "4"),
      typed("fail", KeyType::texts, "What is out of service, by the names that --fail takes."),
      number("checkpoint_time", {Unit::seconds, 0.001, 1e6},
             "For how long a checkpoint stops the job.", "", "its size over the storage's speed"),
      number("restart_time", {Unit::seconds, 0, 1e6}, "From a stop until the job runs again.", "",
             "the catalog's, and reading the checkpoint")};
}

std::vector<Key> cost_keys() {
  const auto figure = [](const std::string& path, Unit unit, const char* doc) {
    const CostFigure& known = *std::ranges::find(cost_figures, path, &CostFigure::key);
    return number(path, {unit, known.least, known.most}, doc);
  };
  Key extras = typed("extras", KeyType::records, "Further costs, such as installation or staff.");
  extras.fields = {typed("name", KeyType::text, "What it is for."),
                   number("amount", {Unit::number, 0, max_cost_amount}, "Paid once, at the start."),
                   number("per_year", {Unit::number, 0, max_cost_amount}, "Paid each year.")};
  return {figure("years", Unit::number, "For how long the cluster is owned."),
          figure("pue", Unit::number, "The site's power over that of the equipment."),
          figure("energy_per_kwh", Unit::number, "The price of energy."),
          figure("utilization", Unit::percent, "The share of the hours in which the GPUs work."),
          figure("idle_load", Unit::percent,
                 "The share of their typical draw that the GPU nodes keep in the other hours."),
          figure("rack_per_month", Unit::number, "The price of space for one rack."),
          figure("support", Unit::percent, "Support for each year, as a share of the capital."),
          figure("discount", Unit::percent, "Taken off the price list."),
          figure("margin", Unit::percent, "The seller's share of the selling price."),
          extras};
}

}  // namespace railwright::key_table
