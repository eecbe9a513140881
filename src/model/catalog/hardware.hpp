// The typed facts of each kind of catalog entry.

#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/catalog/vocabulary.hpp"
#include "support/files/yaml_value.hpp"
#include "support/ids.hpp"
#include "support/units.hpp"

namespace railwright {

struct Entry;
struct Part;
struct CageType;
struct DeviceModel;
struct RackModel;
struct Adapter;
struct Module;
struct CableType;
struct System;

using EntryId = Id<Entry>;
using PartId = Id<Part>;
using CageTypeId = Id<CageType>;
using ModelId = Id<DeviceModel>;
using RackModelId = Id<RackModel>;
using AdapterId = Id<Adapter>;
using ModuleId = Id<Module>;
using CableTypeId = Id<CableType>;
using SystemId = Id<System>;

/// One way to run a cage: `ports` logical ports of `gbps` each.
struct Mode {
  int ports = 1;
  int gbps = 0;
  bool blocks_next = false;         ///< Works in the first cage of a pair, and disables the second.
  Protocols protocols{true, true};  ///< Of those that its cage speaks.
  /// Above 1 where that many links share each connector at both ends, and so may need a shuffle.
  /// Sizing sets it; the catalog's modes have 1.
  int per_connector = 1;

  bool operator==(const Mode&) const = default;
};

/// What can be plugged into a cage. Equal types share one ID.
struct CageType {
  std::vector<std::string> forms;
  std::string top;  ///< "finned" or "flat"; empty where the form has one kind or either fits.
  std::vector<Mode> modes;
  std::vector<int> lane_gbps;  ///< Electrical lane rates; empty if unrestricted.
  Protocols protocols;
  std::optional<Milliwatts> module_limit;
  std::optional<CableKind> only_fibre;  ///< Set where only modules for this fibre will do.

  bool co_packaged = false;  ///< Its optics are built in, so a fibre plugs straight in.

  [[nodiscard]] const Mode* mode(int ports, int gbps) const;
  [[nodiscard]] bool runs(int ports, int gbps, Protocol protocol) const;
  bool operator==(const CageType&) const = default;
};

/// How a host's software sees one port. Any part may be unknown.
struct PortIdentity {
  std::optional<int> gpu;
  std::string pci;
  std::string rdma;
};

struct Cage {
  std::string name;  ///< As on the faceplate.
  int number = 0;    ///< On a switch, the number in its port names; 0 if it is known by name.
  CageTypeId type;
  Use use = Use::any;
  int adapters = 1;     ///< Adapter ports behind it: two in a twin-port cage of a DGX.
  std::string adapter;  ///< The adapter's name, or its ordering number if it is bought separately.
  EntryId maker;        ///< The adapter's entry if it is bought separately, otherwise the device's.
};

/// Neighbouring cages of one type and use.
struct Bank {
  int first = 0;
  int cages = 0;
  CageTypeId type;
  Use use = Use::any;
};

struct Supplies {
  int count = 0;
  int needed = 0;
  Outlet inlet = Outlet::c13;
  bool cords_included = false;
  bool inlet_stated = false;  ///< Otherwise it is the smallest that could carry the load at 230 V.
};

/// Card slots for one fabric, filled with the adapter that the spec names.
struct Slots {
  Fabric fabric = Fabric::compute;
  int ports = 0;
  int cards = 0;  ///< At least this many, so that one card's failure does not take every port.
  bool managed = false;  ///< Whether a card's own management port, if it has one, is cabled.
};

struct FittedCards {
  Fabric fabric = Fabric::compute;
  AdapterId adapter;
  int ports = 0;  ///< Those that are used, at most the slots'.
  int count = 0;  ///< Follows from the ports.
};

/// One GPU's dense peak rates, in TFLOPS.
struct PeakRates {
  std::optional<double> bf16;
  std::optional<double> fp8;
  std::optional<double> fp4;
};

/// A spec default that holds where its conditions do.
struct DefaultRule {
  YamlValue when;
  YamlValue set;
};

struct PlatformFacts {
  std::string family;  ///< What references match on.
  int gpus = 0;
  std::string gpu;
  std::optional<double> gpu_memory_gb;
  std::optional<double> gpu_memory_tb_s;
  PeakRates tflops;
  std::optional<int> cpus;
  std::optional<double> memory_gb;
  std::optional<double> cache_tb;  ///< Local NVMe for data, without the boot drives.
  std::string scale_up;
  std::optional<double> scale_up_gb_s;  ///< Per GPU, both directions together.
  std::optional<int> max_per_rack;
  std::optional<int> usual_per_rack;
  std::optional<double> min_storage_gb_s;
  double liquid_share = 0;  ///< Of its heat.
  std::vector<std::pair<double, double>>
      coolant;       ///< A full rack's L/min at two supply temperatures.
  RackModelId rack;  ///< Set if the nodes come as trays of a rack system.
  std::vector<Slots> slots;
  std::vector<FittedCards> cards;
  std::optional<int> own_cages;  ///< Once its slots are filled: the cages that it had before.
};

struct PduFacts {
  Milliwatts capacity = 0;
  std::array<int, 2> outlets{};  ///< By Outlet.
  Current output = Current::ac;
  int made_for_phases = 1;
  int phases = 1;            ///< As wired: on single-phase feeds every PDU has one.
  std::optional<int> volts;  ///< Between phases.
  std::optional<int> amps;   ///< Of the circuit that its plug is for.
  int banks = 0;  ///< Runs of outlets behind one breaker; 0 if it has none, or none is known.
  double bank_amps = 0;  ///< What a bank may carry continuously.

  /// Outlets are numbered from 0, those for C19 first. They take the phases, and the banks, in
  /// turn.
  [[nodiscard]] Outlet kind_of(int outlet) const {
    return outlet < outlets[1] ? Outlet::c19 : Outlet::c13;
  }
  [[nodiscard]] int phase_of(int outlet) const { return outlet % phases; }
  [[nodiscard]] int bank_of(int outlet) const { return outlet % banks; }
};

/// A coolant distribution unit. It stands on the floor, as a rack system that holds only itself.
struct CduFacts {
  Milliwatts capacity = 0;
  int racks = 0;
  RackModelId cabinet;
};

struct ArrayFacts {
  std::string filesystem;
  std::optional<double> read_gb_s;
  std::optional<double> write_gb_s;
  std::optional<double> capacity_tb;  ///< Usable.
  std::vector<std::string> smaller;   ///< The same array with less capacity, smallest first.
  int least = 1;
  std::string companion;  ///< A second kind of unit that the array needs, sized by its own figures.
};

/// Anything that is mounted in a rack or cabled to.
struct DeviceModel {  // NOLINT(clang-analyzer-optin.performance.Padding): there are few.
  EntryId entry;
  Category category = Category::equipment;
  PartId part;                          ///< Where no airflow is chosen.
  std::array<PartId, 2> airflow_parts;  ///< By Airflow; unset where there is no such number.
  int height_u = 0;
  std::optional<Grams> weight;
  std::optional<Milliwatts> max_power;
  std::optional<Milliwatts> typical_power;
  bool max_includes_modules = true;
  bool max_is_bound =
      false;            ///< The maker gives no maximum, and this is what its supplies deliver.
  bool liquid = false;  ///< Whether it needs a liquid-cooled hall.
  std::optional<Milliwatts> heat;  ///< Where the maker gives more than the maximum draw.
  std::optional<double> cfm;
  Current current = Current::ac;
  std::string dc_variant;
  Supplies supplies;
  bool customers = false;  ///< The customer's own: cabled to, but not bought or racked.
  bool unknown = false;    ///< It stands for hardware of which only the ports in use are known.

  std::vector<Cage> cages;
  std::vector<Bank> banks;
  std::map<std::string, PortIdentity> port_map;

  std::vector<std::string> systems;  ///< A switch's operating systems, the usual one first.
  int managed_hosts = 0;             ///< What its embedded subnet manager holds; 0 if it has none.
  std::optional<double> latency_ns;  ///< A switch's, from port to port.
  bool adaptive_routing =
      false;            ///< A switch offers it; a platform's adapters take it on Ethernet.
  bool sharp = false;   ///< A switch reduces the data that crosses it.
  std::string licence;  ///< What a manager appliance needs.
  std::string manager_appliance;  ///< The one that a switch takes, where any other would not do.
  bool shuffle = false;           ///< A panel that spreads the lanes of one port over several.
  bool cable_manager = false;     ///< A panel that has no ports, and dresses cables.
  bool lan_on_oob = false;  ///< A server whose system, not only its BMC, has a management port.
  std::vector<DefaultRule> defaults;  ///< What choosing this platform or switch implies.

  PlatformFacts platform;
  PduFacts pdu;
  ArrayFacts array;
  CduFacts cdu;
};

/// The airflow that this ordering number of a model has, where the catalog says.
inline std::optional<Airflow> airflow_of(const DeviceModel& model, PartId part) {
  for (const Airflow airflow : {Airflow::p2c, Airflow::c2p}) {
    if (part && model.airflow_parts.at(index_of(airflow)) == part) return airflow;
  }
  return std::nullopt;
}

struct RackModel {
  struct Contents {
    std::string model;
    int count = 0;
  };

  EntryId entry;
  PartId part;
  int height_u = 0;
  Millimetres width = 0;
  Millimetres depth = 0;
  std::optional<Grams> weight;  ///< Empty; of a rack system, with its contents.
  std::optional<Grams> load_limit;
  int zero_u_slots = 0;
  bool customers = false;          ///< It stands there already, and is not bought.
  std::vector<Contents> contents;  ///< Of a rack system, from the top down.
  Milliwatts rating = 0;           ///< Of a rack system, with its contents.
};

struct Adapter {
  EntryId entry;
  PartId part;
  int cages = 1;
  CageTypeId type;
  bool has_bmc = false;
};

/// The end of a module or cable that goes into a cage.
struct Shell {
  std::string form;
  std::string top;
  int lane_gbps = 0;
};

struct Module {
  EntryId entry;
  PartId part;
  Shell shell;
  Protocols protocols;
  CableKind fibre = CableKind::mmf;
  std::string connector;
  int connectors = 1;
  int lanes = 1;  ///< Optical lanes in each connector.
  int optical_gbps = 0;
  int reduced_gbps = 0;  ///< A lower speed of a connector, on fewer lanes; 0 if it has none.
  Millimetres reach = 0;
  std::optional<double> loss_budget_db;
  std::optional<Milliwatts> max_power;
  std::optional<Milliwatts> typical_power;
  bool built_in = false;  ///< It describes co-packaged optics, and is never bought.

  /// Whether each lane has fibres of its own. Otherwise the lanes share a pair by wavelength.
  [[nodiscard]] bool is_parallel() const {
    return connector.starts_with("mpo") || connector == "mmc";
  }
};

/// A family of cables that differ in length: an assembly with its own ends, or a passive fibre.
struct CableType {
  EntryId entry;
  CableKind kind = CableKind::dac;
  Shell head;  ///< For a fibre, `form` is the connector.
  Shell tail;
  int legs = 1;
  int links = 1;       ///< Of an assembly, in all.
  int gbps = 0;        ///< Of an assembly, per link.
  bool trunk = false;  ///< A fibre with `links` plugs at each end, between patch panels.
  double diameter_mm = 0;
  Protocols protocols;
  std::optional<Milliwatts> end_power;
  std::vector<PartId> lengths;  ///< Shortest first.
};

/// A switch operating system's patterns for port names, by how the cage is split.
struct System {
  EntryId entry;
  std::string whole;
  std::string split;
  std::string split_four;
  std::string lldp_command;  ///< What lists its neighbours; empty for lldpd's own.
};

struct CordType {
  EntryId entry;
  PartId part;
  Outlet outlet = Outlet::c13;
  double amps = 0;  ///< What it and its outlet may carry.
};

enum class LicenceUnit : std::uint8_t { gpu, node, compute_switch };

struct Licence {
  EntryId entry;
  PartId part;
  LicenceUnit per = LicenceUnit::node;
};

/// Storage throughput guidance, in GB/s.
struct Level {
  EntryId entry;
  int gpus = 0;  ///< The unit that `read` and `write` are given for.
  double read = 0;
  double write = 0;
  double node_read = 0;
};

/// A reference architecture's rule for the compute fabric of some platforms on some switches.
struct UnitRule {
  std::vector<std::string> families;
  std::vector<std::string> switches;
  int planes = 1;
  int nodes_per_unit = 0;
  int leaf_down = 0;
  int leaf_up = 0;
  int spine_multiple = 1;
  std::optional<int> two_tier_units;  ///< A third tier beyond this many units.
  int group_leaves = 0;               ///< The shape of a three-tier group; 0 for the general rule.
  int group_spines = 0;
  int spine_up = 0;
};

struct Reference {
  EntryId entry;
  std::optional<int> max_nodes;
  std::vector<UnitRule> rules;
  std::vector<DefaultRule> defaults;
};

/// The constants that predict collectives on platforms with one kind of scale-up link.
struct Collectives {
  EntryId entry;
  std::string scale_up;  ///< Empty for any.
  std::optional<double> scale_up_gb_s;
  double fabric_efficiency = 1;                ///< Payload over line rate.
  double scale_up_efficiency = 1;              ///< The same, for copies between GPUs.
  std::optional<double> reduction_efficiency;  ///< The same, where the scale-up switch reduces.
  double step_us = 0;     ///< One GPU signals another, without the delay of the wire.
  double message_us = 0;  ///< A GPU issues one message. Those to its peers follow one another.
  /// The most rack systems that the library reduces across in their switches, left to itself.
  std::optional<int> reduction_racks;

  // The slow end of a range.
  double slow_step_factor = 1;  ///< How much longer the steps take, and at most the whole.
  double slow_racks_share = 1;  ///< What a run across rack systems keeps of its prediction.
  double slow_racks_alltoall_share = 1;
};

/// Something that can be ordered.
struct Part {
  std::string number;  ///< The ordering number, or the catalog ID where there is none.
  std::string description;
  Category category = Category::equipment;
  EntryId entry;
  Millimetres length = 0;
  ModuleId module;
  CableTypeId cable;
};

/// The largest cluster that a design may hold.
constexpr Count max_gpus = 2'097'152;

}  // namespace railwright
