// Reads lists of jobs and of flows.

#include <algorithm>
#include <unordered_map>

#include <fmt/format.h>

#include "evaluate/operations/scheduler_groups.hpp"
#include "evaluate/simulation/request.hpp"
#include "support/files/table_reader.hpp"
#include "support/hostlist.hpp"
#include "support/scanner.hpp"

namespace railwright {
namespace {

/// The nodes that a node's, a rack's or a group's name stands for.
class NodeNames {
 public:
  explicit NodeNames(const Design& design) : design_(design) {
    for (const DeviceId id : design.devices.ids()) {
      const Device& device = design.devices[id];
      if (device.role != Role::node) continue;
      all.push_back(id);
      by_name_[lower(device.name)].push_back(id);
      if (device.rack) by_name_[lower(design.racks[device.rack].name)].push_back(id);
    }
    for (const GroupId group : design.groups.ids()) {
      const auto [nodes, fresh] = by_name_.try_emplace(lower(design.groups[group].name));
      if (!fresh) continue;
      std::ranges::copy_if(all, std::back_inserter(nodes->second),
                           [&](DeviceId id) { return design.devices[id].group == group; });
      if (nodes->second.empty()) by_name_.erase(nodes);
    }
  }

  [[nodiscard]] const std::vector<DeviceId>& find(std::string_view name,
                                                  const Location& where = {}) const {
    if (const auto found = by_name_.find(lower(trim(name))); found != by_name_.end())
      return found->second;
    refuse(Code::unknown_id, Message("{name} is not a node of this cluster", as_quoted(name)),
           all.empty()
               ? "It has none."
               : fmt::format("It has {}, {} to {}.", count_text(std::ssize(all), "node"),
                             design_.devices[all.front()].name, design_.devices[all.back()].name),
           {}, where);
  }

  std::vector<DeviceId> all;

 private:
  const Design& design_;
  std::unordered_map<std::string, std::vector<DeviceId>> by_name_;
};

/// The GPU after the colon of "gpu0001:3"; none without a colon. Refuses one that the node lacks.
std::optional<int> gpu_named(const Design& design, DeviceId node, const std::string& text,
                             std::string_view field, const Location& where) {
  const std::size_t colon = text.find(':');
  if (colon == std::string::npos) return std::nullopt;
  const int gpus = design.model_of(node).platform.gpus;
  const Count gpu = whole_of(trim(text.substr(colon + 1))).value_or(gpus);
  if (gpu >= gpus) {
    refuse(Code::bad_value,
           Message("{column}: {given} is not a node or one of its GPUs", field, as_quoted(text)),
           fmt::format("Write NODE, or NODE:GPU with a GPU from 0 to {}.", gpus - 1), {}, where);
  }
  return static_cast<int>(gpu);
}

void list_members(const Design& design, const NodeNames& names, const std::string& list, Job& job) {
  // With some to spare, so that a range that runs past the last node is blamed by name.
  const std::size_t most = names.all.size() * (list.find(':') == std::string::npos ? 1 : 16);
  const auto expanded = expand_hostlist(list, most + 65'536, ",");
  if (!expanded || expanded->empty())
    refuse(Code::bad_value,
           Message("{given} is not a list of this cluster's nodes", as_quoted(list)),
           "Write it as gpu[0001-0016],gpu0033.");
  for (const std::string& name : *expanded) {
    for (const DeviceId node : names.find(name.substr(0, name.find(':'))))
      job.gpus.push_back({node, gpu_named(design, node, name, "--job", {})});
    if (job.gpus.size() > most)
      refuse(Code::bad_value, "a job names a node twice", "Name each once.");
  }
  const bool in_part =
      std::ranges::any_of(job.gpus, [](const FlowEnd& end) { return end.gpu.has_value(); });
  PerRow<Device, bool> listed(design.devices);
  for (const FlowEnd& end : job.gpus) {
    if (!in_part || !listed[end.node]) job.nodes.push_back(end.node);
    listed[end.node] = true;
  }
  if (!in_part) job.gpus.clear();
}

FlowEnd flow_end(const Design& design, const NodeNames& names, const TableRow& row,
                 std::string_view column) {
  const std::string& text = row.text(column);
  const std::vector<DeviceId>& nodes = names.find(text.substr(0, text.find(':')), row.where());
  if (nodes.size() > 1) {
    refuse(Code::bad_value,
           Message("{column}: {given} is not a node or one of its GPUs", column, as_quoted(text)),
           "Write NODE, or NODE:GPU.", {}, row.where());
  }
  return {nodes.front(), gpu_named(design, nodes.front(), text, column, row.where())};
}

}  // namespace

std::vector<Job> parse_jobs(const Design& design, const std::vector<std::string>& texts,
                            Operation usual) {
  if (texts.empty()) return {{usual}};
  const NodeNames names(design);
  std::vector<Job> jobs;
  std::vector<std::optional<Count>> counts;
  PerRow<Device, bool> taken(design.devices);
  for (const std::string& text : texts) {
    const std::size_t at = text.find('@');
    const std::string list(trim(text.substr(at + 1)));
    Job& job = jobs.emplace_back(Job{
        at == std::string::npos ? usual : parse_choice<Operation>(text.substr(0, at), "--job")});
    if (!counts.emplace_back(whole_of(list))) list_members(design, names, list, job);
    for (const DeviceId id : job.nodes) taken[id] = true;
  }
  std::vector<DeviceId> free = names.all;
  std::erase_if(free, [&](DeviceId id) { return taken[id]; });
  for (std::size_t index = 0; index < jobs.size(); ++index) {
    if (!jobs[index].nodes.empty()) continue;
    const Count count = counts[index].value_or(0);
    if (count == 0 || count > std::ssize(free)) {
      refuse(Code::bad_value,
             Message("a job of {nodes} does not fit: the cluster has {cluster_nodes}{}",
                     as_count(count, "node"), as_count(std::ssize(names.all), "node"),
                     free.size() < names.all.size() ? Message(", and other jobs leave {free_nodes}",
                                                              as_number(std::ssize(free)))
                                                    : ""),
             "Give each job at least one node, and no more than are free.");
    }
    jobs[index].nodes.assign(free.begin(), free.begin() + count);
    free.erase(free.begin(), free.begin() + count);
  }
  return jobs;
}

std::vector<Job> strided_jobs(const Design& design, const Job& job, int stride) {
  const std::vector<DeviceId> nodes = job.nodes.empty() ? gpu_nodes(design) : job.nodes;
  if (!job.gpus.empty())
    refuse(Code::usage, "a job that names single GPUs cannot be dealt into groups",
           "Give whole nodes, or each group as a job of its own.");
  if (stride < 1 || stride > std::ssize(nodes))
    refuse(Code::bad_value,
           Message("{nodes} cannot be dealt into {groups}", as_count(std::ssize(nodes), "node"),
                   as_count(stride, "group")),
           "Give at least one node for each group.");
  std::vector<Job> jobs(static_cast<std::size_t>(stride), Job{job.operation});
  for (std::size_t place = 0; place < nodes.size(); ++place)
    jobs[place % jobs.size()].nodes.push_back(nodes[place]);
  return jobs;
}

Job read_flow_list(const Design& design, std::string bytes, const std::string& file) {
  const NodeNames names(design);
  Job job{Operation::flows};
  read_table(std::move(bytes), file, {"src", "dst", "bytes"}, [&](const TableRow& row) {
    if (job.flows.size() == max_listed_flows) {
      refuse(Code::limit_exceeded,
             Message("the list is over the limit of {limit} flows", as_number(max_listed_flows)),
             "Join the flows that have the same ends.", {}, row.where());
    }
    const ListedFlow flow{flow_end(design, names, row, "src"), flow_end(design, names, row, "dst"),
                          parse_bytes(row.text("bytes"), row.where())};
    if (flow.from.node == flow.to.node &&
        (!flow.from.gpu || !flow.to.gpu || flow.from.gpu == flow.to.gpu)) {
      refuse(Code::bad_value, "the flow ends where it starts",
             "Name two nodes, or two GPUs of one node as NODE:GPU.", {}, row.where());
    }
    job.flows.push_back(flow);
  });
  if (job.flows.empty())
    refuse(Code::bad_value, "the list has no flows", "Add a row, such as gpu0001:0,gpu0002:0,1GiB.",
           {}, {file});
  return job;
}

}  // namespace railwright
