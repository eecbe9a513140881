// Port names as different tools spell them.

#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace railwright {

/// One spelling for the many that a port has: "Port 21", "P21" and "21"; "Et1/1" and "Ethernet1/1";
/// "HCA-4" and "mlx5_3"; "ibp24s0" and "18:00.0"; "Blade 16_Port 2/20" and "L16/U2/20".
/// Empty for what names no single port: a MAC address or a bond.
std::string port_key(std::string_view port);

/// A name with each number replaced by '#'. Names of one pattern follow one convention, so two
/// that differ name different things. Names of different patterns may name the same.
std::string name_pattern(std::string_view name);

/// Whether a port's key is that of an adapter, or of a switch's operating system.
bool is_adapter_key(std::string_view key);
bool is_switch_key(std::string_view key);

/// Whether a port's name is that of a BMC, a console or a switch's own management.
bool is_management_port(std::string_view port, bool of_a_switch = false);

/// A cage's number as it is printed, and one of its ports, from 1.
struct Faceplate {
  int cage = 0;
  int port = 1;
};
/// As people write it: "41", "41/2", "1/41/2", "41:2" or "41b".
std::optional<Faceplate> faceplate_in_plan(std::string_view port);
/// As an Ethernet switch's system names it: "swp41s1", "etp41b", "Ethernet41/2" or "et-0/0/41:1".
std::optional<Faceplate> faceplate_in_system(std::string_view port);

/// The InfiniBand port number behind a panel label: "7", "IB1/7", and on twin-port cages "1/4/1",
/// "IB1/4/1" or "sw4p1".
std::optional<int> panel_port_number(std::string_view label);

/// A device's name in lower case, without its domain.
std::string device_key(std::string_view name);

/// Whether a name is one that devices have before anyone names them.
bool is_factory_name(std::string_view name);

}  // namespace railwright
