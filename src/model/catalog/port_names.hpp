// The names of ports.

#pragma once

#include <string>
#include <vector>

#include "model/catalog/catalog.hpp"

namespace railwright {

/// As operating systems number them, whatever the cage has.
constexpr int lanes_in_a_cage = 8;

/// The name of port `port` (from 0) of a cage that is split `split` ways: the operating system's
/// on a switch's numbered cage ("swp1s0"), otherwise the faceplate's ("OSFP4P2").
std::string port_name(const Catalog& catalog, const Cage& cage, SystemId system, int port,
                      int split);

/// The alias by which SONiC tells its neighbours of that port: "etp1a", or by its lane "Eth1/5".
std::string sonic_alias(const SonicPlatform& platform, int cage, int port, int split);

/// Whether a system's patterns give each port of a switch its own name.
bool names_ports_apart(const System& system);

/// One adapter port of a host.
struct HostPort {
  int cage = 0;
  int adapter = 0;  ///< Within the cage.
};

/// A host's ports on a fabric. Compute ports are in rail order: by GPU where that is known.
std::vector<HostPort> host_ports(const DeviceModel& model, Use use);

/// The faceplate name of an adapter port, which keys a model's port map.
std::string host_port_name(const Cage& cage, int adapter);

/// What the port map says of an adapter port; empty where it is silent.
const PortIdentity& identity_of(const DeviceModel& model, HostPort port);

}  // namespace railwright
