// The effect of an outage.

#pragma once

#include <functional>
#include <map>
#include <span>
#include <vector>

#include "evaluate/resilience/analysis.hpp"
#include "evaluate/resilience/gpu_ports.hpp"

namespace railwright {

/// Works out what outages do to the GPUs, at a cost that follows what each one touches.
///
/// A link of a GPU gives its speed times its leaf's throughput: the least of 1, the leaf's uplinks
/// over its hosts' links, and the same for its pod. A leaf apart from the bulk of its subnet gives
/// 0.
class ImpactMeter {
 public:
  explicit ImpactMeter(const Design& design);

  /// Told of each endpoint that is hit, with its share.
  using OnEndpoint = std::function<void(std::uint32_t endpoint, double share)>;

  Impact measure(std::span<const LinkId> links, std::span<const DeviceId> devices,
                 const OnEndpoint& on_endpoint = {});

  /// Whether a link belongs to the compute fabric's graph.
  [[nodiscard]] bool carries(LinkId link) const { return places_[link] != nowhere; }

  /// With nothing failed.
  [[nodiscard]] double min_gpu_gbps() const;

  SwitchGraph graph;
  GpuPorts ports;

 private:
  /// A leaf or a pod.
  struct Branch {
    Count below = 0;
    Count up = 0;
    Count lost = 0;
    bool alone = true;  ///< It holds all the hosts of its subnet, so it needs no uplinks.
    bool paired =
        false;  ///< Its ways out are peer links. Without any it is an island, or the bulk.
    std::vector<std::uint32_t> cohorts;

    [[nodiscard]] double throughput() const;
  };

  /// Endpoints of as many GPUs, whose lanes go to the same leaves at the same speeds.
  struct Cohort {
    std::vector<std::uint32_t> endpoints;
    Count gpus = 0;
    double gbps = 0;       ///< Of one endpoint, with nothing failed.
    Count gpus_apart = 0;  ///< Those that lost a link of their own, and are counted singly.
    bool touched = false;
  };

  void form_cohorts();
  void lose(LinkId link);
  void lose(Branch& branch, Count gbps);
  void touch(std::uint32_t cohort);
  void find_islands();
  Impact add_up(bool one_cause, const OnEndpoint& on_endpoint);
  [[nodiscard]] double gbps_of(std::uint32_t endpoint, bool own_links_count) const;
  void reset();

  PerRow<Link, std::uint32_t> places_;           ///< An arc that goes up, or past the arcs, a lane.
  std::vector<std::vector<LinkId>> host_links_;  ///< By switch.
  std::vector<Branch> leaves_;
  std::vector<Branch> pods_;
  std::vector<Cohort> cohorts_;
  std::vector<std::uint32_t> cohort_of_;
  double total_gbps_ = 0;
  bool fully_striped_;
  /// What each weakened branch lost. The spines of a group, or a leaf's uplinks, take the same.
  using Losses = std::vector<std::pair<const Branch*, Count>>;
  std::map<Losses, Impact> known_;

  // The outage being measured.
  PerRow<Link, bool> is_lost_;
  std::vector<LinkId> lost_;
  std::vector<Branch*> weakened_;
  Losses losses_;
  std::vector<std::uint32_t> touched_;
  std::vector<std::uint32_t> apart_;
  std::vector<bool> islands_;  ///< By switch; empty if there are none.
};

/// Each figure the worse of the two.
Impact worse_of(const Impact& a, const Impact& b);

}  // namespace railwright
