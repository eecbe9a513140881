// A resolved spec. Only the design layer reads one.

#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "design/spec/settings.hpp"
#include "design/spec/site_spec.hpp"
#include "model/catalog/catalog.hpp"
#include "model/catalog/port_names.hpp"
#include "model/catalog/price_list.hpp"
#include "model/document.hpp"
#include "model/floor_table.hpp"
#include "model/network.hpp"
#include "model/node_group.hpp"
#include "model/rationale.hpp"
#include "model/requirements.hpp"
#include "model/route_map.hpp"
#include "model/subnet_manager.hpp"
#include "support/files/files.hpp"

namespace railwright {

enum class SharedBy : std::uint8_t { node, cluster, site };
enum class Survives : std::uint8_t { nothing, node, array };

/// Whether a small network does without spines: as one switch or a pair, as a pair only, or never.
enum class Collapse : std::uint8_t { one, pair, never };
enum class Headroom : std::uint8_t { none, free, leaves };

/// A purpose that rides on another's network has that network's switches, pins and media.
struct FabricSpec {
  Fabric fabric = Fabric::compute;
  Fabric carrier = Fabric::none;  ///< Whose network it is on; none if the cluster lacks it.
  std::string keys;  ///< What its keys start with: "storage.", "groups.train.compute.".
  Collapse collapse = Collapse::never;
  Protocol protocol = Protocol::ethernet;
  ModelId leaf;
  ModelId spine;
  SystemId system;              ///< Unset for each switch's usual one.
  std::optional<double> ratio;  ///< Absent where pins settle it.
  double core_ratio = 1;
  std::optional<int> leaf_down;
  std::optional<int> leaf_up;
  std::optional<int> spines;
  std::optional<int> tiers;
  std::optional<int> gbps;
  std::optional<int> uplink_gbps;
  MediaPolicy media = MediaPolicy::any;
  std::vector<EntryId> parts;
  ManagerKind manager = ManagerKind::automatic;

  // Of a compute fabric.
  std::string group;  ///< The group that has it to itself; empty for the shared one.
  Id<Reference> reference;
  Layout layout = Layout::rail_optimized;
  int planes = 1;
  std::optional<int> nodes_per_unit;
  std::optional<int> pods;
  bool whole_racks = false;
  bool whole_units = true;
  ModelId shuffle;  ///< Unset where shuffles are not allowed.

  [[nodiscard]] bool present() const { return carrier != Fabric::none; }
  [[nodiscard]] bool rides() const { return present() && carrier != fabric; }

  /// The dotted path of one of this fabric's keys.
  [[nodiscard]] std::string key(std::string_view name) const {
    return (rides() && name == "gbps" ? name_of(fabric) + "." : keys) + std::string(name);
  }
};

/// The nodes of a group that stand in one hall.
struct HallShare {
  int hall = 0;
  Count nodes = 0;
  int nodes_per_rack = 0;

  auto operator<=>(const HallShare&) const = default;
};

/// Nodes of one platform that are cabled alike.
struct GroupSpec {
  std::string name;
  std::string keys;  ///< What its keys start with: "groups.train.", or nothing in the short form.
  ModelId platform;  ///< With its adapters.
  Count nodes = 0;   ///< What ports, racks and names are laid out for.
  Count installed = 0;   ///< The nodes of the present phase.
  Count planned = 0;     ///< The final size that the spec gives; the present one if it gives none.
  std::string size_key;  ///< What gives the size that is laid out: "gpus", "grow_to.racks".
  bool own_fabric = false;
  std::optional<std::size_t> fabric;  ///< Into Spec::compute.
  std::vector<HostPort> rails;        ///< The active compute ports of a node, in rail order.
  std::optional<int> gbps;            ///< The most that a compute link runs at.
  std::optional<int> nodes_per_rack;
  std::optional<int> hall;          ///< The one that the spec names.
  Density density;                  ///< Set by sizing.
  std::vector<HallShare> allotted;  ///< Set by placement, in the order of the nodes.

  /// Where its nodes stand. Until they are allotted, all are taken to be in the first hall.
  [[nodiscard]] std::vector<HallShare> shares() const {
    return allotted.empty() ? std::vector{HallShare{0, nodes, density.nodes}} : allotted;
  }

  /// The key that sets the nodes which are laid out.
  [[nodiscard]] std::string nodes_key() const {
    return keys + (planned > installed ? "grow_to.nodes" : "nodes");
  }
  [[nodiscard]] std::string density_key() const {
    return keys.empty() ? "site.nodes_per_rack" : keys + "nodes_per_rack";
  }
};

/// Training data or checkpoints.
struct DataSpec {
  double size_tb = 0;
  double every_s = 0;   ///< Between passes, or between checkpoints.
  double within_s = 0;  ///< Allowed for one pass, or for one write.
  std::optional<double> keep_s;
  SharedBy shared_by = SharedBy::cluster;
  Survives survives = Survives::node;
};

struct StorageSpec {
  Id<Level> level;
  std::optional<double> read_gb_s;
  std::optional<double> gbps_per_gpu;
  std::optional<double> write_gb_s;
  std::optional<double> capacity_tb;
  ModelId array;
  std::optional<int> arrays;
  std::optional<DataSpec> dataset;
  std::optional<DataSpec> checkpoint;
};

/// Like devices that the spec asks for by count: management servers, CPU nodes.
struct HostGroup {
  std::string name;
  ModelId model;
  int count = 0;
};

struct EdgeSpec {
  ModelId router;    ///< The customer's; unset without edge links.
  ModelId home_nfs;  ///< The customer's; unset without links to it.
  ModelId border;    ///< Unset without border leaves.
};

/// A spec with every default filled in and every name looked up.
struct Spec {
  std::string name;
  Document document;
  std::vector<GroupSpec> groups;
  Id<Reference> reference;
  /// The compute fabrics, the shared one first. Other hosts and purposes join the first.
  std::vector<FabricSpec> compute;
  std::array<FabricSpec, 4> fabrics;  ///< By Fabric. That of compute stands for its absence.
  Headroom headroom = Headroom::none;
  int media_rules = 2;
  StorageSpec storage;
  std::vector<HostGroup> servers;
  std::vector<HostGroup> equipment;
  std::vector<Id<Licence>> licences;
  EdgeSpec edge;
  SiteSpec site;  ///< What holds for every hall that does not say otherwise.
  std::vector<SiteSpec> halls;
  std::vector<Route> routes;  ///< Empty where the halls lie one behind the other.
  std::vector<std::pair<std::string, Tile>> moves;
  /// By hall: its share of the spines, cores, servers and arrays. Set by placement.
  std::vector<double> central_shares{1};
  std::vector<Message> unfit_halls;  ///< Why a hall takes none of a group. Set by placement.
  CablingRules cabling;
  std::map<Category, double> spares_percent;
  Operations operations;

  Settings given;     ///< As the user wrote it.
  Settings resolved;  ///< With the defaults: read again, it gives the same design.
  std::vector<Assumption> assumptions;

  [[nodiscard]] const FabricSpec& fabric(Fabric which) const {
    return which == Fabric::compute && !compute.empty() ? compute.front()
                                                        : fabrics.at(index_of(which));
  }
  [[nodiscard]] const SiteSpec& hall(int index) const {
    return halls.at(static_cast<std::size_t>(index));
  }
  /// A hall's building, known by the number of its first hall.
  [[nodiscard]] int building_of(int index) const {
    return static_cast<int>(std::ranges::find(halls, hall(index).building, &SiteSpec::building) -
                            halls.begin());
  }
  /// The hall of the servers and other central hosts.
  [[nodiscard]] int home_hall() const {
    return static_cast<int>(std::ranges::max_element(central_shares) - central_shares.begin());
  }
  /// Null for a group with no compute fabric.
  [[nodiscard]] const FabricSpec* fabric_of(const GroupSpec& group) const {
    return group.fabric ? &compute[*group.fabric] : nullptr;
  }
  /// The nodes of all groups, counted as `size` says: &GroupSpec::installed.
  [[nodiscard]] Count total(Count GroupSpec::* size) const;
  [[nodiscard]] Count gpus(const Catalog& catalog, Count GroupSpec::* size) const;
  [[nodiscard]] bool grows() const {
    return total(&GroupSpec::planned) > total(&GroupSpec::installed);
  }
  /// The same cluster, laid out for its present phase alone.
  [[nodiscard]] Spec at_present_size() const;
  /// To offer in a refusal: fewer nodes, by this share. Empty for several groups, or one that
  /// grows.
  [[nodiscard]] std::vector<KeyChange> smaller_by(double share) const;
  /// That of the largest group.
  [[nodiscard]] const std::string& size_key() const;
};

/// The built-in catalog with a spec's own files laid over it, its price list and its floor table.
struct SpecFiles : PricedCatalog {
  std::shared_ptr<const FloorTable> floor;  ///< Null where the spec names none.
  std::shared_ptr<const Logo> logo;
};

SpecFiles catalog_for(const Settings& settings, const FileResolver& read);

/// Resolves settings against a catalog, adding to it what the spec describes in place.
/// A size in racks is taken at the group's `nodes_per_rack`, or at 1 while that list is empty.
/// Refuses bad input; notes go to `diagnostics`.
Spec resolve_spec(const Settings& settings, Catalog& catalog, const FloorTable* floor,
                  const std::vector<Count>& nodes_per_rack, Diagnostics& diagnostics);

}  // namespace railwright
