// The table of spec keys, from which the reader, the schema and the docs are made.

#include "design/spec/keys.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "design/spec/key_table.hpp"
#include "model/catalog/model_config.hpp"
#include "model/requirements.hpp"

namespace railwright::key_table {
namespace {

constexpr Measure any_ratio{Unit::ratio, 0.25, 64};
constexpr Measure link_speed{Unit::gbps, 1, 6400};
constexpr Measure data_size{Unit::terabytes, 0.001, 1e8};
constexpr Measure duration{Unit::seconds, 1, 100.0 * 365 * 86400};
constexpr Measure run_length{Unit::metres, 0.1, 40000};
constexpr const char* by_catalog = "from the reference and the platform";

std::vector<Key> device_size_keys() {
  return {number("height_u", {Unit::rack_units, 1, 60}, "Its height."),
          number("max_w", {Unit::watts, 0, 1e6},
                 "Its maximum draw, modules included. Unknown unless given."),
          number("kg", {Unit::kilograms, 0, 2000}, "Its weight. Unknown unless given.")};
}

std::vector<Key> size_keys(const std::string& what) {
  return {count("gpus", 1, max_gpus,
                what + " in GPUs, rounded up to whole nodes (whole racks on NVL72)."),
          count("nodes", 1, max_gpus, what + " in nodes. On NVL72 a node is a compute tray."),
          count("racks", 1, max_gpus, what + " in compute racks.")};
}

std::vector<Key> fabric_keys(Fabric fabric) {
  const bool fast = fabric == Fabric::compute || fabric == Fabric::storage;
  const auto [ratio, reason] =
      std::array<std::pair<const char*, const char*>, 4>{
          {{"1", "training traffic needs a non-blocking fabric"},
           {"4:3", "NVIDIA's guidance for nodes; arrays attach at 1:1"},
           {"3", "management traffic is light"},
           {"1", "two uplinks carry a whole leaf"}}}
          .at(index_of(fabric));
  std::vector<Key> keys{
      fast ? choice("technology", {"infiniband", "ethernet", "none"},
                    "The protocol, or none for no such fabric. Unless given it is the named "
                    "switch's, the reference's or the "
                    "platform's.",
                    "infiniband", "the general default")
           : choice("technology", {"ethernet"}, "The protocol."),
      typed("switch", KeyType::switch_id, "The leaf switch: a catalog ID, or a what-if switch.",
            {Section::switches}, by_catalog),
      typed("spine_switch", KeyType::switch_id, "The switch above the leaves.", {Section::switches},
            fabric == Fabric::oob ? "by the leaf switch" : "the same as the leaves"),
      typed("os", KeyType::id, "The switch operating system, which names the ports.",
            {Section::systems}, "each switch's usual one"),
      number("oversubscription", any_ratio,
             "The ceiling on a leaf's downlink over uplink bandwidth.", ratio, reason),
      number("core_oversubscription", {Unit::ratio, 1, 64},
             "The taper from spines to cores, in three tiers.", fabric == Fabric::oob ? "4" : "1",
             fabric == Fabric::oob ? "management ports are mostly idle"
                                   : "a spine keeps half its ports up"),
      count("leaf_down", 1, 4096, "Pins the most downlinks on a leaf."),
      count("leaf_up", 1, 4096, "Pins the uplinks of a leaf."),
      count("spines", 1, 1e6, "Pins the spines, summed over planes."),
      count("tiers", 1, 3, "Pins the tiers."),
      number("uplink_gbps", link_speed, "Pins the speed of the links from leaves to spines."),
      choice("media", names_of<MediaPolicy>(), "This fabric's media policy.", "",
             "that of cabling.media"),
      typed("parts", KeyType::ids, "Modules, cables and fibres to prefer wherever they fit.",
            {Section::modules, Section::cables, Section::fibres})};
  if (fabric != Fabric::oob) {
    keys.push_back(choice("collapse", {"one", "pair", "never"},
                          "What a small network may shrink to: one switch or else a pair, only a "
                          "pair with peer links, or never less than leaves and spines.",
                          fabric == Fabric::compute ? "one" : "pair",
                          fabric == Fabric::compute ? "a small fabric needs no spines"
                                                    : "a host's two ports go to two switches"));
    keys.push_back(number("gbps", link_speed, "The most that a host link runs at."));
    keys.push_back(typed("adapter", KeyType::id,
                         "The adapter, where the platform has slots for this fabric.",
                         {Section::adapters}, "a ConnectX-7"));
  }
  if (fast) {
    keys.push_back(choice("manager", {"auto", "ufm", "host", "embedded"},
                          "Where the InfiniBand subnet manager runs.", "auto",
                          "UFM where leaf ports are free, otherwise hosts"));
  }
  return keys;
}

std::vector<Key> data_keys(const std::string& what) {
  return {
      number("size", data_size, "The size of " + what + "."),
      choice("shared_by", {"node", "cluster", "site"},
             "Who reads it: one node its own share, the whole cluster, or other systems too.",
             "cluster", "every node may read any of it"),
      choice("survives", {"nothing", "node", "array"}, "The largest failure that it must survive.",
             "node", "shared storage outlives a node"),
      number("keep", duration, "How long it is kept.")};
}

std::vector<Key> storage_keys() {
  constexpr Measure throughput{Unit::gb_per_s, 0.1, 1e7};
  Key level = typed("level", KeyType::id,
                    "NVIDIA's throughput guidance to size for: good, better or best. With none, no "
                    "array is bought for it.",
                    {Section::levels},
                    "NVIDIA's level for training language models; none where a need is stated");
  level.choices = {"none"};
  level.fallback = "better";
  std::vector<Key> keys{
      level,
      number("read_gb_s", throughput, "The read throughput needed by all nodes at once."),
      number("write_gb_s", throughput, "The write throughput needed by all nodes at once."),
      number("gbps_per_gpu", {Unit::number, 0, 6400},
             "The read throughput needed for each GPU, in Gb/s."),
      number("capacity_tb", data_size, "The usable capacity needed."),
      choice("filesystem", {"lustre", "gpfs", "weka", "nfs"},
             "Chooses the array by its file system."),
      typed("array", KeyType::id, "The storage array.", {Section::arrays},
            "the first in the catalog that links to the switch; a lesser size of it where one such "
            "array gives a GPU 2 TB"),
      count("arrays", 0, 20000, "Pins the number of arrays.")};
  add(keys, data_keys("the training data"), "dataset.");
  keys.push_back(number("dataset.read_every", duration, "The time of one pass over it.", "24 h",
                        "one epoch a day"));
  add(keys, data_keys("one checkpoint"), "checkpoint.");
  keys.push_back(number("checkpoint.every", duration, "The time between checkpoints.", "1 h",
                        "hourly checkpoints"));
  keys.push_back(number("checkpoint.write_within", duration, "The time allowed for writing one.",
                        "", "1% of the time between checkpoints"));
  return keys;
}

std::vector<Key> name_keys() {
  const auto pattern = [](const std::string& path, const std::string& whose) {
    return typed(path, KeyType::text, "The pattern of the names of " + whose + ".", {},
                 "names from position");
  };
  return {pattern("node", "GPU nodes, such as `dgx-{rack}-{n:3}`"), pattern("switch", "switches"),
          pattern("other", "the other devices, patch panels and the customer's own excepted")};
}

std::vector<Key> compute_keys() {
  std::vector<Key> keys = fabric_keys(Fabric::compute);
  add(keys,
      {choice("layout", {"rail-optimized", "rail-only", "top-of-rack"},
              "How node ports map to leaves.", "rail-optimized",
              "each rail of a unit has its own leaf"),
       count("planes", 1, 8, "Independent planes, over which each adapter's port is divided.", "1",
             "each adapter has one port"),
       typed("active_ports", KeyType::ports,
             "The compute ports used on each node: a count, or a list of rail numbers (from 0), "
             "port names or RDMA names.",
             {}, "all of them"),
       flag("fill_slots",
            "Buys an adapter for every compute slot, whatever the count of active ports.", "false",
            "only the active ports get adapters"),
       count("nodes_per_unit", 1, 4096, "Pins the nodes of a scalable unit."),
       count("pods", 2, 1024,
             "Pins three tiers, with this many groups of spines, each over all the rails of its "
             "own units."),
       flag("whole_units", "Gives a part-filled last unit all the leaves of a full one.", "false",
            "the rails of a few nodes share leaves"),
       flag("whole_racks",
            "Makes each unit a whole number of racks: always for rack systems, and for servers "
            "where that costs no switch.",
            "true", "a rack hangs from one set of leaves"),
       flag("shuffles",
            "Lets the links of one fibre go to several switches through a shuffle, so that a "
            "switch runs more and slower ports.",
            "true", "planes are there to save a tier")});
  return keys;
}

/// `spec` has the keys that a group may set for itself.
Key group_records(const std::vector<Key>& spec) {
  Key groups = typed(
      "groups", KeyType::records,
      "Nodes of several platforms, in place of platform and a size. A group may also set reference "
      "and any key of compute. "
      "All of those but adapter, gbps, active_ports and fill_slots give it a fabric of its own.");
  groups.fields = {
      typed("name", KeyType::text, "The group's name, and the stem of its nodes' names.", {},
            "its platform"),
      typed("active_ports", KeyType::ports, "As compute.active_ports."),
      count("nodes_per_rack", 1, 60, "The most of its nodes in a rack."),
      typed("hall", KeyType::text, "The hall that holds all its nodes, by name or number.", {},
            "any that can take them"),
      flag("own_fabric", "Gives it a compute fabric of its own.", "false", "")};
  for (const Key& key : spec) {
    const bool size = key.path == "gpus" || key.path == "nodes" || key.path == "racks" ||
                      key.path.starts_with("grow_to.");
    if (size || key.path == "platform") groups.fields.insert(groups.fields.end() - 4, key);
  }
  for (const Key& key : spec) {
    if (key.path == "reference" || key.path.starts_with("compute.") ||
        key.path.ends_with(".adapter"))
      groups.fields.emplace_back(key).repeats = true;
  }
  return groups;
}

Key equipment_records() {
  Key equipment = typed("equipment", KeyType::records, "Further devices, such as CPU nodes.");
  equipment.fields = {
      typed("name", KeyType::text, "The stem of the devices' names."),
      count("count", 1, 20000, "How many.", "1"),
      typed("model", KeyType::id, "A catalog device, in place of the keys below.",
            {Section::devices, Section::arrays}),
      count("ports.compute", 0, 64, "Its ports on the compute fabric."),
      count("ports.storage", 0, 64, "Its ports on the storage fabric."),
      count("ports.inband", 0, 64, "Its ports on the in-band fabric."),
      count("ports.oob", 0, 64, "Its management ports.", "1"),
      number("gbps", link_speed, "The speed of its data ports: 25, 100, 200 or 400.", "400"),
      count("supplies.count", 1, 24, "Its power supplies. `supplies: 4` sets this.", "",
            "two, or as many pairs as keep each cord within its rating"),
      count("supplies.needed", 1, 24, "Those that it needs in order to run.", "", "half of them"),
      choice("supplies.inlet", {"c14", "c20"}, "Their inlet.", "", "by their load")};
  add(equipment.fields, device_size_keys());
  return equipment;
}

std::vector<Key> make_keys() {
  std::vector<Key> keys{
      count("format", 1, 1, "The spec's format version."),
      typed("name", KeyType::text, "The cluster's name."),
      typed("platform", KeyType::id, "The GPU node or rack system.", {Section::platforms})};
  add(keys, size_keys("The size"));
  add(keys, size_keys("The final size"), "grow_to.");
  const auto place_of_groups = std::ssize(keys);
  keys.push_back(
      choice("headroom", {"none", "free", "leaves"},
             "Room that extend can fill without moving a cable: none; the free ports, where no "
             "more switches or service racks are needed; or all that the compute leaves hold. "
             "Groups, and a compute fabric with other hosts, get none.",
             "free", "free ports are kept for more nodes"));
  keys.push_back(typed("reference", KeyType::id,
                       "The reference architecture whose rules and defaults apply.",
                       {Section::references}, "the platform's"));
  keys.back().fallback = "none";
  keys.push_back(typed("catalog", KeyType::paths, "Your own catalog files, relative to the spec."));
  keys.push_back(
      typed("prices", KeyType::text, "Your price list, CSV or xlsx, relative to the spec."));
  add(keys,
      {typed("customer", KeyType::text, "Whom the pack is for."),
       typed("author", KeyType::text, "Who answers for it."),
       typed("revision", KeyType::text, "Its revision, such as B."),
       typed("date", KeyType::text, "The date of that revision, as it is to be printed."),
       typed("logo", KeyType::text,
             "A PNG, JPEG or SVG file of up to 2 MB for the proposal, relative to the spec."),
       typed("exclusions", KeyType::texts,
             "What the proposal says is not included, beside its own list.")},
      "document.");
  add(keys, name_keys(), "names.");

  add(keys, compute_keys(), "compute.");
  add(keys, fabric_keys(Fabric::storage), "storage.");
  keys.push_back(choice("storage.shares", {"none", "inband", "compute"},
                        "The network that carries storage, or none for switches of its own.",
                        "none", "a cluster of this size has a storage fabric"));
  add(keys, storage_keys(), "storage.");
  add(keys, fabric_keys(Fabric::inband), "inband.");
  keys.push_back(
      choice("inband.shares", {"none", "compute"},
             "The network that carries in-band traffic, or none for switches of its own.", "none",
             "management stays up when the compute fabric does not"));
  add(keys, fabric_keys(Fabric::oob), "oob.");
  keys.push_back(
      choice("oob.shares", {"none", "inband"},
             "With inband, the leaves join the in-band network as a segment of their own.",
             "inband", "the head nodes must reach every management port"));

  add(keys,
      {count("head", 0, 1000, "Head nodes.", "2", "a high-availability pair"),
       count("login", 0, 1000, "Slurm login nodes.", "2", "a pair"),
       count("kubernetes", 0, 1000, "Kubernetes control nodes.", "0", "none"),
       typed("server", KeyType::id, "The model of these servers.", {Section::devices},
             "a generic 1U server"),
       typed("licences", KeyType::ids, "Software entitlements. UFM's follows its appliances.",
             {Section::licences}, "from the reference")},
      "management.");
  Key border = typed(
      "border", KeyType::flag,
      "Adds a pair of border leaves, with multimode SR4 links, for a customer without DR1 optics.",
      {}, "the customer has DR1 optics");
  border.fallback = "false";
  add(keys,
      {count("links", 0, 1024, "Links to the customer's network.", "2", "NVIDIA's minimum"),
       number("gbps", link_speed, "The speed of those links: 100, 200 or 400.", "100",
              "as in NVIDIA's designs"),
       number("gbps_per_gpu", {Unit::number, 0, 6400},
              "Sets the count of those links from the Gb/s for each GPU."),
       count("home_nfs_links", 0, 64, "100G links to the customer's NFS for home directories.", "2",
             "one to each of two leaves"),
       border,
       typed("border_switch", KeyType::id, "The border leaves' model.", {Section::switches},
             "an SN4700"),
       number("length_m", run_length, "The run to the customer's devices.", "50",
              "they are in the same building")},
      "edge.");
  keys.push_back(equipment_records());
  add(keys, site_keys(), "site.");
  Key structured = typed(
      "structured", KeyType::flag,
      "Runs straight MPO fibre between switches in different racks over trunks and patch panels.",
      {}, "cables run from port to port");
  structured.fallback = "false";
  add(keys,
      {structured,
       typed("panel", KeyType::id, "The patch panel.", {Section::panels}, "a generic one"),
       number("connector_loss_db", {Unit::number, 0, 5}, "The loss of each mated pair at a panel.",
              "0.35", "low-loss MPO connectors")},
      "cabling.");
  add(keys,
      {choice("media", names_of<MediaPolicy>(),
              "The media allowed. auto takes the simplest that reaches; optical leaves out copper; "
              "copper-in-rack leaves it out between racks; the others allow only that fibre.",
              "auto", "copper where it reaches, then optical cables, multimode and single mode"),
       count("rules", 1, 2,
             "The edition of the rules that rank media. 1 ranks parts past their end of sale with "
             "the rest, and knows no generic stand-ins.",
             "2", "parts that are on sale and suit the switch's maker"),
       typed("shuffle", KeyType::id, "The shuffle.", {Section::panels}, "a generic one"),
       number("slack", {Unit::percent, 0, 100}, "Added to each route.", "10%",
              "for bends and bundling"),
       number("service_loop_m", {Unit::metres, 0, 20},
              "Added at each end of a cable that leaves its rack.", "0.5",
              "room to dress and re-seat a plug"),
       number("host_length_m", run_length,
              "A fixed length for links from hosts to leaves, for an early estimate."),
       number("uplink_length_m", run_length,
              "A fixed length for links between switches, for an early estimate.")},
      "cabling.");
  constexpr Measure share{Unit::percent, 0, 100};
  keys.push_back(number("spares.media", share,
                        "Spare modules, cables and fibres. `spares: 5%` sets this.", "3%",
                        "rounded up for each part"));
  for (const Category category :
       {Category::module, Category::cable, Category::fibre, Category::adapter,
        Category::network_switch, Category::pdu, Category::node}) {
    keys.push_back(number(spares_key(category), share,
                          "Spares for the bill's category '" + name_of(category) + "'."));
  }
  add(keys, operation_keys());
  add(keys, workload_keys(), "workload.");
  add(keys, cost_keys(), "cost.");
  keys.insert(keys.begin() + place_of_groups, group_records(keys));
  return keys;
}

}  // namespace
}  // namespace railwright::key_table

namespace railwright {

const std::vector<Key>& spec_keys() {
  static const std::vector<Key> keys = key_table::make_keys();
  return keys;
}

const Key* find_key(std::string_view path) {
  static const auto by_path = [] {
    std::unordered_map<std::string_view, const Key*> all;
    for (const Key& key : spec_keys()) all.emplace(key.path, &key);
    return all;
  }();
  const auto found = by_path.find(path);
  return found != by_path.end() ? found->second : nullptr;
}

const std::vector<Key>& what_if_keys() {
  static const std::vector<Key> keys = [] {
    using namespace key_table;
    std::vector<Key> all{count("ports", 2, 1024, "Its ports, one to a cage."),
                         number("gbps", link_speed, "The speed of each: 100, 200, 400 or 800.")};
    add(all, device_size_keys());
    return all;
  }();
  return keys;
}

std::string spares_key(Category category) {
  return "spares." + name_of(category) + (category == Category::network_switch ? "es" : "s");
}

bool names_a_file(std::string_view key, std::string_view value) {
  return std::ranges::count(file_keys, key) > 0 ||
         (key == "workload.model" && is_model_config(value));
}

}  // namespace railwright
