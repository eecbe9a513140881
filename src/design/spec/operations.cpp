// Resolves the keys for addresses, tenants and the management of the fabrics.

#include "design/spec/operations.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

namespace railwright {
namespace {

/// The key's value, or its default.
YamlValue setting_of(const Settings& settings, const std::string& path) {
  const auto given = settings.find(path);
  return given != settings.end() ? given->second : YamlValue::scalar(find_key(path)->fallback);
}

/// Digits alone, and no more than `most`.
std::optional<Count> plain_number(std::string_view text, Count most, int base = 10) {
  Count value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
  const bool whole = error == std::errc() && end == text.data() + text.size();
  return whole && !text.starts_with('-') && value <= most ? std::optional(value) : std::nullopt;
}

[[noreturn]] void reject_value(const YamlValue& value, const std::string& path,
                               const Message& cause, const std::string& fix) {
  refuse(Code::bad_value, Message("{key}: {given} {}", path, as_quoted(value.text), cause), fix,
         path, value.at);
}

/// An address alone is a prefix of one.
Prefix prefix_in(const YamlValue& value, const std::string& path) {
  const std::optional<Prefix> parsed = parse_prefix(value.text);
  if (!parsed) reject_value(value, path, "is not an IPv4 prefix", "Write one as 10.20.0.0/16.");
  const Prefix prefix = *parsed;
  if (const Count inside = prefix.first % prefix.size(); inside != 0) {
    reject_value(value, path, "does not start at a boundary of its length",
                 fmt::format("Did you mean {}?", prefix_text({prefix.at(-inside), prefix.length})));
  }
  return prefix;
}

AddressPool pool_in(const Settings& settings, const std::string& name) {
  const std::string path = "addresses." + name;
  const YamlValue value = setting_of(settings, path);
  const Prefix prefix = prefix_in(value, path);
  for (const Prefix reserved :
       {Prefix{0, 8}, Prefix{127U << 24U, 8}, Prefix{0xA9FEU << 16U, 16}, Prefix{224U << 24U, 3}}) {
    if (prefix.overlaps(reserved)) {
      reject_value(value, path, Message("overlaps the reserved {reserved}", prefix_text(reserved)),
                   "Use a private prefix, such as one inside 10.0.0.0/8.");
    }
  }
  return {path, prefix};
}

void read_asns(const Settings& settings, AddressSpec& spec) {
  constexpr Count max_asn = 4'294'967'294;
  const YamlValue value = setting_of(settings, "addresses.asns");
  const std::vector<std::string> ends = split(value.text, '-');
  spec.first_asn = plain_number(trim(ends.front()), max_asn).value_or(0);
  spec.last_asn = plain_number(trim(ends.back()), max_asn).value_or(0);
  if (ends.size() != 2 || spec.first_asn == 0 || spec.last_asn < spec.first_asn)
    reject_value(value, "addresses.asns", "is not a range of AS numbers",
                 "Write one as 65000-65499.");
  spec.edge_asn = std::llround(number_in(setting_of(settings, "addresses.edge_asn")));
}

std::vector<Prefix> servers_in(const Settings& settings, const std::string& path) {
  constexpr std::size_t max_servers = 3;  // As many as a resolver asks.
  std::vector<Prefix> servers;
  for (const YamlValue& item : setting_of(settings, path).items) {
    const std::optional<Prefix> server = parse_prefix(item.text);
    if (!server || server->length != 32)
      reject_value(item, path, "is not an IPv4 address", "Write one as 192.0.2.53.");
    if (servers.size() == max_servers)
      reject_value(item, path, "is one server too many", "List at most three.");
    if (std::ranges::count(servers, server->first, &Prefix::first) == 0) servers.push_back(*server);
  }
  return servers;
}

AddressSpec addresses_in(const Settings& settings) {
  AddressSpec spec{pool_in(settings, "loopbacks"), pool_in(settings, "edge")};
  for (const Fabric fabric : all_fabrics)
    spec.hosts.at(index_of(fabric)) = pool_in(settings, name_of(fabric));
  for (const YamlValue& item : setting_of(settings, "addresses.admin").items)
    spec.admin.push_back(prefix_in(item, "addresses.admin"));
  spec.tenants = pool_in(settings, "tenants");
  spec.dns = servers_in(settings, "addresses.dns");
  spec.ntp = servers_in(settings, "addresses.ntp");
  spec.first_tenant = {static_cast<int>(number_in(setting_of(settings, "addresses.tenant_vlan"))),
                       static_cast<int>(number_in(setting_of(settings, "addresses.tenant_vni")))};
  read_asns(settings, spec);
  const auto pair_of = [&](const std::string& id) {
    const std::string inband = "addresses.inband_" + id;
    const std::string oob = "addresses.oob_" + id;
    const auto one = static_cast<int>(number_in(setting_of(settings, inband)));
    const auto other = static_cast<int>(number_in(setting_of(settings, oob)));
    const std::string& blamed = settings.contains(oob) ? oob : inband;
    if (one == other) {
      refuse(Code::conflicting_keys,
             Message("{first} and {second} are both {prefix}", inband, oob, one),
             "Give each segment its own.", blamed, locate(settings, blamed));
    }
    return std::pair(one, other);
  };
  std::tie(spec.inband.vlan, spec.oob.vlan) = pair_of("vlan");
  std::tie(spec.inband.vni, spec.oob.vni) = pair_of("vni");
  return spec;
}

PartitionSpec partition_in(const YamlValue& record, int place) {
  const std::string path = "infiniband.partitions";
  const YamlValue* name = record.find("name");
  const YamlValue* hosts = record.find("hosts");
  if (name == nullptr || hosts == nullptr || hosts->items.empty()) {
    refuse(Code::missing_key, "a partition needs a name and hosts",
           "Write one as {name: research, hosts: 'gpu[0001-0016]'}.", path, record.at);
  }
  PartitionSpec partition{.name = name->text, .pkey = place, .at = record.at};
  if (const YamlValue* pkey = record.find("pkey")) {
    const bool hex = lower(pkey->text).starts_with("0x");
    partition.pkey = static_cast<int>(
        plain_number(std::string_view(pkey->text).substr(hex ? 2 : 0), 0x7ffe, hex ? 16 : 10)
            .value_or(0));
    if (partition.pkey == 0) {
      reject_value(*pkey, path + ".pkey", "is not a partition key",
                   "Give one from 0x0001 to 0x7ffe, without the membership bit 0x8000.");
    }
  }
  if (const YamlValue* fabric = record.find("fabric"))
    partition.fabric = parse_enum<Fabric>(fabric->text).value_or(Fabric::compute);
  for (const YamlValue& item : hosts->items) partition.hosts.push_back(item.text);
  return partition;
}

InfinibandSpec infiniband_in(const Settings& settings) {
  const auto word = [&](const std::string& key) {
    return setting_of(settings, "infiniband." + key).text;
  };
  InfinibandSpec spec{word("routing"), word("opensm") == "nvidia",
                      word("adaptive_routing") == "true", word("congestion_control") == "true"};
  if (word("sharp") == "true") spec.sharp = true;
  for (const YamlValue& record : setting_of(settings, "infiniband.partitions").items) {
    PartitionSpec partition = partition_in(record, static_cast<int>(spec.partitions.size()) + 1);
    for (const PartitionSpec& earlier : spec.partitions) {
      if (earlier.fabric != partition.fabric ||
          (earlier.pkey != partition.pkey && earlier.name != partition.name))
        continue;
      refuse(Code::duplicate_key,
             Message("the partitions {first} and {second} have one name or one key",
                     as_quoted(earlier.name), as_quoted(partition.name)),
             "Give each its own name and pkey.", "infiniband.partitions", record.at);
    }
    spec.partitions.push_back(std::move(partition));
  }
  return spec;
}

EthernetSpec ethernet_in(const Settings& settings) {
  EthernetSpec spec{parse_enum<Multihoming>(setting_of(settings, "ethernet.multihoming").text)
                        .value_or(Multihoming::automatic)};
  if (const auto given = settings.find("ethernet.adaptive_routing"); given != settings.end())
    spec.adaptive_routing = given->second.text == "true";
  return spec;
}

std::vector<TenantSpec> tenants_in(const Settings& settings) {
  std::vector<TenantSpec> tenants;
  for (const YamlValue& record : setting_of(settings, "tenants").items) {
    TenantSpec tenant{.id = static_cast<int>(tenants.size()) + 1, .at = record.at};
    if (const YamlValue* name = record.find("name")) tenant.name = name->text;
    if (const YamlValue* id = record.find("id")) tenant.id = static_cast<int>(number_in(*id));
    if (const YamlValue* hosts = record.find("hosts")) {
      for (const YamlValue& item : hosts->items) tenant.hosts.push_back(item.text);
    }
    tenants.push_back(std::move(tenant));
  }
  return tenants;
}

}  // namespace

Operations operations_of(const Settings& settings) {
  Operations operations{addresses_in(settings), infiniband_in(settings), ethernet_in(settings),
                        tenants_in(settings)};
  require_sound_tenants(operations);
  return operations;
}

}  // namespace railwright
