// Reduces the spellings of a port to one key.

#include "ingest/captures/port_keys.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "support/scanner.hpp"
#include "support/text.hpp"

namespace railwright {
namespace {

/// A name as its pattern and the numbers that fill it.
struct Spelling {
  explicit Spelling(std::string_view name) {
    for (std::size_t i = 0; i < name.size(); ++i) {
      if (!is_digit(name[i])) {
        pattern += name[i];
        continue;
      }
      if (i == 0 || !is_digit(name[i - 1])) {
        pattern += '#';
        numbers.push_back(0);
      }
      numbers.back() = std::min((numbers.back() * 10) + (name[i] - '0'), 99'999'999);
    }
    // A '#' that was typed must not be taken for a number.
    if (contains(name, "#")) pattern += '?';
  }

  [[nodiscard]] bool is(std::initializer_list<std::string_view> patterns) const {
    return std::ranges::count(patterns, pattern) > 0;
  }

  std::string pattern;
  std::vector<int> numbers;
};

/// The letter of a split cage's port.
bool is_leg(char c) {
  return c >= 'a' && c <= 'h';
}

std::string adapter_key(int adapter, int port) {
  return port > 1 ? fmt::format("hca{}/{}", adapter, port) : fmt::format("hca{}", adapter);
}

std::string pci_key(std::uint64_t domain, std::uint64_t bus, std::uint64_t slot,
                    std::uint64_t function) {
  return fmt::format("pci{}.{}.{}.{}", domain, bus, slot, function);
}

/// "18:00.0" and "0000:18:00.0", in hex; systemd's "ibp24s0f0" and "enP1p24s0f0np0", in decimal.
std::optional<std::string> pci_key_of(std::string_view text) {
  Scanner name(text);
  if (name.take("ib") || name.take("en") || name.take("roce")) {
    name.expect("p");
    int domain = 0;
    int bus = name.number();
    if (name.take("p")) domain = std::exchange(bus, name.number());
    name.expect("s");
    const int slot = name.number();
    const int function = name.take("f") ? name.number() : 0;
    if (name.take("np")) name.number();
    if (!name.good() || !name.rest().empty()) return std::nullopt;
    return pci_key(domain, bus, slot, function);
  }
  std::uint64_t domain = 0;
  if (std::ranges::count(text, ':') == 2) {
    domain = name.hex();
    name.expect(":");
  }
  const std::uint64_t bus = name.hex();
  name.expect(":");
  const std::uint64_t slot = name.hex();
  name.expect(".");
  const std::uint64_t function = name.hex();
  if (!name.good() || !name.rest().empty()) return std::nullopt;
  return pci_key(domain, bus, slot, function);
}

/// Switches shorten these at will. A Linux "eth0" is not SONiC's "Ethernet0", and stays.
std::string in_full(const std::string& text) {
  constexpr std::array<std::string_view, 8> words{
      "ethernet",           "management",     "fastethernet",         "gigabitethernet",
      "tengigabitethernet", "twentyfivegige", "fortygigabitethernet", "hundredgige"};
  const std::size_t digit = text.find_first_of("0123456789");
  if (digit < 2 || digit == std::string::npos) return text;
  const std::string start = text.substr(0, digit);
  if (start == "eth" && !contains(text, "/")) return text;
  for (const std::string_view word : words) {
    if (word.starts_with(start)) return std::string(word) + text.substr(digit);
  }
  return text;
}

}  // namespace

std::string port_key(std::string_view port) {
  std::string text = lower(port);
  std::erase_if(text, [](char c) { return c == ' ' || c == '"'; });
  if (std::optional<std::string> key = pci_key_of(text)) return std::move(*key);
  const Spelling name(text);
  const std::vector<int>& n = name.numbers;
  if (address_of(text) || text.starts_with("bond") ||
      name.is({"team#", "po#", "port-channel#", "portchannel#", "ae#", "br#", "vlan#"}))
    return {};
  if (name.is({"#", "p#", "port#", "port-#", "port_#", "ibport#"})) return std::to_string(n[0]);
  if (name.is({"blade#_port#/#", "l#/u#/#", "l#/u#/p#"}))
    return fmt::format("l{}/u{}/{}", n[0], n[1], n[2]);
  if (name.is({"mlx#_#"})) return adapter_key(n[1] + 1, 1);
  if (name.is({"mlx#_#/#", "mlx#_#/p#", "mlx#_#:#"})) return adapter_key(n[1] + 1, n[2]);
  if (name.is({"hca-#", "hca#", "hca_#"})) return adapter_key(n[0], 1);
  if (name.is({"hca-#/#", "hca-#/p#"})) return adapter_key(n[0], n[1]);
  if (name.is({"etp#"})) return fmt::format("etp{}/1", n[0]);
  if (name.pattern.size() == 5 && name.pattern.starts_with("etp#") && is_leg(text.back()))
    return fmt::format("etp{}/{}", n[0], text.back() - 'a' + 1);
  // Junos may name a port by its first logical unit.
  if (text.ends_with(".0") && starts_with_any(text, {"et-", "xe-", "ge-"}))
    text.resize(text.size() - 2);
  // IBDM puts the port after any adapter's name.
  if (text.ends_with("/p1")) return port_key(text.substr(0, text.find("/p1")));
  return in_full(text);
}

std::string name_pattern(std::string_view name) {
  return Spelling(lower(name)).pattern;
}

bool is_adapter_key(std::string_view key) {
  return key.starts_with("hca") || key.starts_with("pci");
}

bool is_switch_key(std::string_view key) {
  return key.starts_with("sw") || key.starts_with("ethernet") || key.starts_with("ib1/") ||
         key.starts_with("et-") || key.starts_with("etp") || contains(key, "/u") ||
         contains(key, "gig");
}

bool is_management_port(std::string_view port, bool of_a_switch) {
  const std::string name = match_key(port);
  return (of_a_switch && is_any(name, {"eth0", "ma1", "em0", "me0"})) ||
         contains_any(name, {"mgmt", "management", "bmc", "ipmi", "idrac"}) ||
         starts_with_any(name, {"ilo", "xcc", "oob", "console"});
}

std::optional<Faceplate> faceplate_in_plan(std::string_view port) {
  const std::string key = port_key(port);
  const Spelling name(key);
  const std::vector<int>& n = name.numbers;
  if (name.is({"#"})) return Faceplate{n[0], 1};
  if (name.is({"#/#", "#:#", "#-#", "#.#", "port#/#", "p#/#", "osfp#/#", "osfp#p#"}))
    return Faceplate{n[0], n[1]};
  if (name.is({"#/#/#"}) && n[0] == 1) return Faceplate{n[1], n[2]};
  if (name.pattern.size() == 2 && name.pattern[0] == '#' && is_leg(key.back()))
    return Faceplate{n[0], key.back() - 'a' + 1};
  return std::nullopt;
}

std::optional<Faceplate> faceplate_in_system(std::string_view port) {
  const Spelling name(port_key(port));
  const std::vector<int>& n = name.numbers;
  if (name.is({"swp#"})) return Faceplate{n[0], 1};
  if (name.is({"swp#s#"})) return Faceplate{n[0], n[1] + 1};
  if (name.is({"etp#/#"})) return Faceplate{n[0], n[1]};
  if (name.is({"ethernet#/#"})) return n[0] == 1 ? Faceplate{n[1], 1} : Faceplate{n[0], n[1]};
  if (name.is({"et-#/#/#"})) return Faceplate{n[2], 1};
  if (name.is({"et-#/#/#:#"})) return Faceplate{n[2], n[3] + 1};
  if (name.is({"ethernet#/#/#:#"})) return Faceplate{n[2], n[3]};
  return std::nullopt;
}

std::optional<int> panel_port_number(std::string_view label) {
  const Spelling name(lower(label));
  const std::vector<int>& n = name.numbers;
  if (name.is({"#", "ib#/#"})) return n.back();
  if (name.is({"sw#p#"})) return (2 * (n[0] - 1)) + n[1];
  if (name.is({"#/#/#", "ib#/#/#"})) return (2 * (n[1] - 1)) + n[2];
  if (name.is({"#/#/#/#", "ib#/#/#/#"})) return (4 * (n[1] - 1)) + (2 * (n[2] - 1)) + n[3];
  return std::nullopt;
}

std::string device_key(std::string_view name) {
  const std::string text = lower(trim(name));
  const bool is_address = text.find_first_not_of("0123456789.") == std::string::npos;
  return is_address ? text : text.substr(0, text.find('.'));
}

bool is_factory_name(std::string_view name) {
  const Spelling spelling(device_key(name));
  return spelling.is({"", "localhost", "(none)", "null", "hca-#", "mlx#_#"}) ||
         contains(name, "Mellanox Technologies") || contains(name, "NVIDIA Technologies") ||
         (name.starts_with("MT") && name.size() > 5 && is_digit(name[2]) && contains(name, " "));
}

}  // namespace railwright
