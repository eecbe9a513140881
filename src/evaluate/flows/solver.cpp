// Shares capacity among flows by max-min fairness.

#include "evaluate/flows/solver.hpp"

#include <algorithm>
#include <limits>

#include "evaluate/flows/presolve.hpp"

// Progressive filling (Bertsekas and Gallager, Data Networks, section 6.5.2). All rates rise
// together. The first resource to fill fixes the rates of its flows, and the others rise on. That
// is one round, and the rounds come in the order of their rates.
//
// When a flow ends, the rounds before its own stand: it was still rising in them, and their
// resources do not carry it. So only the later rounds are undone and run again.

namespace railwright {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

/// Times or rates that are this close count as equal.
constexpr double tie = 1e-10;

constexpr double max_crowd_hold = 1.25;

class Filling {
 public:
  explicit Filling(const FlowProblem& problem)
      : problem_(problem),
        resources_(problem.resources()),
        members_(problem.demands.size()),
        states_(problem.flows(), rising),
        work_(problem.sizes),
        order_(problem.flows() + 1) {
    for (const Demand& demand : problem.demands) {
      resources_[demand.resource].weight += demand.weight;
      ++resources_[demand.resource].end;
      min_weight_ = std::min(min_weight_, demand.weight / 2.0);
    }
    std::uint32_t start = 0;
    for (std::uint32_t index = 0; index < problem.resources(); ++index) {
      Resource& resource = resources_[index];
      resource.slack = problem.capacities[index];
      resource.begin = start;
      start += resource.end;
      resource.end = resource.begin;
    }
    for (std::uint32_t flow = 0; flow < problem.flows(); ++flow) {
      for (const Demand& demand : problem.demands_of(flow))
        members_[resources_[demand.resource].end++] = flow;
    }
  }

  std::vector<double> rates() {
    fill(0);
    std::vector<double> rates(problem_.flows());
    std::uint32_t place = 0;
    for (const Round& round : rounds_) {
      for (; place < round.end; ++place) rates[order_[place]] = round.rate;
    }
    return rates;
  }

  std::vector<double> times(double grain, const Control& control) {
    double now = 0;
    for (fill(now); !rounds_.empty(); fill(now)) {
      control.poll();
      now = std::max(rounds_.back().earliest, now * (1 + grain));
      if (grain > 0) now = std::max(now, std::min(now * max_crowd_hold, thinning_time(grain)));
      undo(now);
    }
    return std::move(work_);
  }

 private:
  /// The values let a resource's members be sorted out by arithmetic, without branches.
  enum State : std::uint8_t { ended = 0, fixed = 1, rising = 3 };

  struct Resource {
    double slack = 0;   ///< Its capacity less what the fixed flows take.
    double weight = 0;  ///< Of the rising flows.
    std::uint32_t begin = 0;
    std::uint32_t end = 0;  ///< Of its flows in members_.
  };

  struct Round {
    double rate = 0;
    double earliest = 0;    ///< When the first flow of this or an earlier round ends.
    std::uint32_t end = 0;  ///< Of its flows in order_.
  };

  struct Candidate {
    double rate = 0;  ///< At which it would have filled, when last looked at. That only rises.
    std::uint32_t resource = 0;
  };

  /// When enough of a crowd will have ended to solve for it again, by a sample. 0 with no crowd.
  [[nodiscard]] double thinning_time(double grain) const {
    constexpr std::uint32_t samples = 4096;
    constexpr double max_grains = 5;
    const std::uint32_t running = rounds_.back().end;
    if (running <= crowd_of_flows) return 0;
    std::vector<double> ends;
    for (std::uint32_t place = 0; place < running; place += running / samples)
      ends.push_back(work_[order_[place]]);
    const double share =
        grain * std::min(max_grains, static_cast<double>(running) / crowd_of_flows);
    const auto last = ends.begin() + static_cast<std::ptrdiff_t>(std::min(share, 0.5) * samples);
    std::ranges::nth_element(ends, last);
    return *last;
  }

  // A crowd is too large for the cache, and its flows are visited in no order.
  void prefetch_flow(std::uint32_t flow) const {
    __builtin_prefetch(&problem_.starts[flow]);
    __builtin_prefetch(&work_[flow]);
  }
  void prefetch_demands(std::uint32_t flow) const {
    __builtin_prefetch(&problem_.demands_of(flow).front());
    __builtin_prefetch(&problem_.demands_of(flow)[problem_.demands_of(flow).size() / 2]);
    __builtin_prefetch(&problem_.demands_of(flow).back());
  }

  void fill(double now) {
    heap_.clear();
    for (std::uint32_t index = 0; index < resources_.size(); ++index) {
      const Resource& resource = resources_[index];
      if (resource.weight > min_weight_) heap_.push_back({resource.slack / resource.weight, index});
    }
    for (std::size_t place = heap_.size() / 2; place-- > 0;) sink(place, heap_[place]);
    while (!heap_.empty()) {
      const Candidate top = heap_.front();
      Resource& resource = resources_[top.resource];
      if (resource.weight > min_weight_) {
        const double rate = resource.slack / resource.weight;
        if (rate > top.rate * (1 + tie)) {
          sink(0, {rate, top.resource});
          continue;
        }
        fix(resource, rate, now);
      }
      const Candidate last = heap_.back();
      heap_.pop_back();
      if (!heap_.empty()) sink(0, last);
    }
  }

  void sink(std::size_t place, Candidate candidate) {
    const std::size_t size = heap_.size();
    for (std::size_t child = (2 * place) + 1; child < size; child = (2 * place) + 1) {
      const std::size_t other = std::min(child + 1, size - 1);
      child += static_cast<std::size_t>(heap_[other].rate < heap_[child].rate);
      if (heap_[child].rate >= candidate.rate) break;
      heap_[place] = heap_[child];
      place = child;
    }
    heap_[place] = candidate;
  }

  /// Fixes the rising flows of a full resource, and forgets its ended ones.
  void fix(Resource& full, double rate, double now) {
    const std::uint32_t begin = rounds_.empty() ? 0 : rounds_.back().end;
    std::uint32_t* const order = order_.data();
    std::uint32_t* const members = members_.data();
    std::uint32_t end = begin;
    std::uint32_t kept = full.begin;
    for (std::uint32_t place = full.begin, last = full.end; place < last; ++place) {
      const std::uint32_t flow = members[place];
      const std::uint32_t state = states_[flow];
      members[kept] = flow;
      order[end] = flow;
      kept += state & 1U;
      end += state >> 1U;
    }
    full.end = kept;

    const double pace = 1 / rate;
    double earliest = rounds_.empty() ? never : rounds_.back().earliest;
    for (std::uint32_t place = begin; is_crowd_ && place < end; ++place)
      prefetch_flow(order[place]);
    for (std::uint32_t place = begin; is_crowd_ && place < end; ++place)
      prefetch_demands(order[place]);
    for (std::uint32_t place = begin; place < end; ++place) {
      const std::uint32_t flow = order[place];
      states_[flow] = fixed;
      work_[flow] = now + (work_[flow] * pace);
      earliest = std::min(earliest, work_[flow]);
      for (const Demand& demand : problem_.demands_of(flow)) {
        resources_[demand.resource].slack -= demand.weight * rate;
        resources_[demand.resource].weight -= demand.weight;
      }
    }
    rounds_.push_back({rate, earliest, end});
  }

  /// Ends the flows that are through by `now`, and undoes the rounds from the first of theirs on.
  void undo(double now) {
    const double horizon = now * (1 + tie);
    const auto first = std::ranges::partition_point(
        rounds_, [&](const Round& round) { return round.earliest > horizon; });
    std::uint32_t place = first == rounds_.begin() ? 0 : std::prev(first)->end;
    if (rounds_.back().end > crowd_of_flows && place < rounds_.back().end / 4) {
      undo_all(now, horizon);
      return;
    }
    for (const Round round : std::span(first, rounds_.end())) {
      for (; place < round.end; ++place) {
        const std::uint32_t flow = order_[place];
        const bool goes_on = work_[flow] > horizon;
        states_[flow] = goes_on ? rising : ended;
        if (goes_on) work_[flow] = (work_[flow] - now) * round.rate;
        for (const Demand& demand : problem_.demands_of(flow)) {
          resources_[demand.resource].slack += demand.weight * round.rate;
          if (goes_on) resources_[demand.resource].weight += demand.weight;
        }
      }
    }
    rounds_.erase(first, rounds_.end());
  }

  /// In a crowd nearly every round has a flow that ends. Starting afresh reads the flows in order.
  void undo_all(double now, double horizon) {
    std::uint32_t place = 0;
    for (const Round& round : rounds_) {
      for (; place < round.end; ++place) {
        const std::uint32_t flow = order_[place];
        states_[flow] = work_[flow] > horizon ? rising : ended;
        if (states_[flow] == rising) work_[flow] = (work_[flow] - now) * round.rate;
      }
    }
    rounds_.clear();
    for (std::uint32_t index = 0; index < resources_.size(); ++index) {
      resources_[index].slack = problem_.capacities[index];
      resources_[index].weight = 0;
    }
    for (std::uint32_t flow = 0; flow < problem_.flows(); ++flow) {
      if (states_[flow] == ended) continue;
      for (const Demand& demand : problem_.demands_of(flow))
        resources_[demand.resource].weight += demand.weight;
    }
  }

  const FlowProblem& problem_;
  bool is_crowd_ = problem_.flows() > crowd_of_flows;
  std::vector<Resource> resources_;
  std::vector<std::uint32_t> members_;
  std::vector<State> states_;
  std::vector<double> work_;  ///< What a rising flow has left to send; otherwise when it ends.
  std::vector<std::uint32_t> order_;
  std::vector<Round> rounds_;
  std::vector<Candidate> heap_;
  double min_weight_ = never;  ///< Less than this on a resource is only rounding.
};

}  // namespace

std::vector<double> fair_rates(const FlowProblem& problem) {
  return Filling(problem).rates();
}

std::vector<double> finish_times(const FlowProblem& problem, double grain, const Control& control) {
  std::vector<double> times(problem.flows());
  for (const FlowComponent& component : presolve(problem)) {
    const std::vector<double> own = Filling(component.problem).times(grain, control);
    for (std::size_t flow = 0; flow < own.size(); ++flow) times[component.flows[flow]] = own[flow];
  }
  return times;
}

}  // namespace railwright
