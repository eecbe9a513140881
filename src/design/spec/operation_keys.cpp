// The spec keys for tenants, addresses and the management of the fabrics.

#include "design/spec/key_table.hpp"
#include "model/operations.hpp"

namespace railwright::key_table {
namespace {

std::vector<Key> infiniband_keys() {
  Key partitions = typed("partitions", KeyType::records,
                         "Partitions that keep groups of hosts apart.", {}, "one for all hosts");
  partitions.fields = {
      typed("name", KeyType::text, "The partition's name."),
      typed("pkey", KeyType::text, "Its key, from 0x0001 to 0x7ffe.", {}, "its place in the list"),
      typed("hosts", KeyType::texts, "Its hosts, by name or as ranges such as `gpu[0001-0016]`."),
      choice("fabric", {"compute", "storage"}, "The fabric that it is on.", "compute")};
  return {
      choice("routing", routing_engines(),
             "OpenSM's routing engine. auto takes ftree for a regular fat tree, otherwise updn.",
             "auto"),
      choice("opensm", {"distribution", "nvidia"},
             "Whose OpenSM runs on hosts. Only NVIDIA's has adaptive routing and congestion "
             "control.",
             "distribution"),
      with_default(typed("adaptive_routing", KeyType::flag,
                         "Turns adaptive routing on, where the manager has it."),
                   "true"),
      with_default(typed("congestion_control", KeyType::flag,
                         "Turns congestion control on, where the manager has it."),
                   "true"),
      with_default(typed("sharp", KeyType::flag,
                         "Lets all_reduce use SHARP, where the switches and the manager have it."),
                   "false"),
      partitions};
}

std::vector<Key> address_keys() {
  const auto pool = [](const std::string& path, const std::string& what, const char* fallback) {
    return with_default(typed(path, KeyType::text, "The IPv4 prefix for " + what + "."), fallback);
  };
  constexpr double max_vni = 16'777'215;
  return {pool("loopbacks", "the loopbacks of Ethernet switches", "10.200.0.0/16"),
          pool("edge", "the links to the customer's router", "10.201.0.0/24"),
          pool("inband", "the in-band segment", "10.202.0.0/16"),
          pool("oob", "the out-of-band segment", "10.204.0.0/14"),
          pool("storage", "the host links of an Ethernet storage fabric", "10.208.0.0/12"),
          pool("compute", "the node links of an Ethernet compute fabric", "100.64.0.0/10"),
          pool("tenants", "the tenants' in-band segments, each as large as the shared one",
               "10.128.0.0/10"),
          typed("dns", KeyType::texts, "The addresses of up to three DNS servers.", {}, "none"),
          typed("ntp", KeyType::texts, "The addresses of up to three time servers.", {}, "none"),
          typed("admin", KeyType::texts, "The prefixes that may reach the out-of-band segment.", {},
                "none"),
          flag("admit_heads", "Lets the head nodes reach the out-of-band segment too.", "true", ""),
          with_default(typed("asns", KeyType::text, "The switches' AS numbers, as first-last."),
                       "4200000000-4200999999"),
          count("edge_asn", 1, 4'294'967'294, "The AS number of the customer's router.", "64512"),
          count("inband_vlan", 2, 4094, "The VLAN of the in-band segment.", "10"),
          count("oob_vlan", 2, 4094, "The VLAN of the out-of-band segment.", "20"),
          count("inband_vni", 1, max_vni, "The VNI of the in-band segment.", "10010"),
          count("oob_vni", 1, max_vni, "The VNI of the out-of-band segment.", "10020"),
          count("tenant_vlan", 2, 4095 - tenant_id_span,
                "The first of 512 VLANs for tenants and VRFs.", "100"),
          count("tenant_vni", 1, max_vni - tenant_id_span,
                "The first of 512 VNIs for tenants and VRFs.", "20000")};
}

std::vector<Key> ethernet_keys() {
  return {choice("multihoming", names_of<Multihoming>(),
                 "How a host bonds its in-band ports. lacp uses both leaves at once, by EVPN "
                 "multihoming. auto takes it where the leaves' system has it.",
                 "auto"),
          typed("adaptive_routing", KeyType::flag,
                "Adaptive routing on the compute fabric. If true, an export refuses a fabric that "
                "lacks it.",
                {}, "on where the switches and the adapters have it")};
}

Key tenant_records() {
  Key tenants = typed("tenants", KeyType::records,
                      "Groups of hosts to keep apart: partitions on InfiniBand, VRFs on Ethernet.",
                      {}, "every host reaches every other");
  tenants.fields = {
      typed("name", KeyType::text, "The tenant's name."),
      typed("hosts", KeyType::texts, "Its hosts, by name or as ranges such as `gpu[0001-0016]`."),
      count("id", 1, max_tenant_id, "Sets its partition key, VLANs, VNIs and in-band prefix.", "",
            "its place in the list")};
  return tenants;
}

}  // namespace

std::vector<Key> operation_keys() {
  std::vector<Key> keys{tenant_records()};
  add(keys, infiniband_keys(), "infiniband.");
  add(keys, ethernet_keys(), "ethernet.");
  add(keys, address_keys(), "addresses.");
  return keys;
}

}  // namespace railwright::key_table
