// The names of ports, links, cables and the cluster.

#pragma once

#include <string>

#include "model/design.hpp"

namespace railwright {

// Names are formatted on output, from positions, unless the design was read from a pack.

std::string port_name(const Design& design, const LinkEnd& end);

/// "gpu0001:OSFP4P2".
std::string end_name(const Design& design, const LinkEnd& end);

/// A link is named after its A end.
std::string link_name(const Design& design, LinkId link);

/// A cable is labelled after the port at its head: "gpu0001.OSFP4P2".
std::string cable_label(const Design& design, CableId cable);
/// The same, whatever a pack calls it.
std::string usual_label(const Design& design, CableId cable);

/// "Revision B, 2026-03-01, for Acme"; empty if the document has none of these.
std::string revision_text(const Document& document);

/// The order in which people list names: "leaf2" before "leaf10".
bool natural_less(std::string_view a, std::string_view b);

/// The name of a device's rack. Otherwise "the customer's own" or "an unknown rack".
std::string rack_text(const Design& design, const Device& device);

/// "U12", "upright" or "at an unknown height".
std::string in_rack_text(const Design& design, const Device& device);

/// "256 GPUs", or "256 assumed GPUs" where some nodes are unknown hardware.
std::string gpus_text(const Design& design, Count gpus);

/// The platforms' names, in a list.
std::string platforms_text(const Design& design);

/// What a purpose's networks speak: "InfiniBand", "InfiniBand and Ethernet", or "none".
std::string protocols_text(const Design& design, Fabric fabric);

/// "A", "B", ...
std::string feed_name(int feed);

/// What an item is for: a device's name, a fabric's, or "cluster".
std::string item_purpose(const Design& design, const Item& item);

/// An ASCII letter or digit, '-', '_' or '.': what is safe in any host name or configuration.
bool is_name_character(char c);

/// Lower-case letters and digits, with one '-' for each run of anything else between them.
std::string slug_of(std::string_view text);

/// The slug of the cluster's name, or "cluster" if that is empty.
std::string cluster_slug(const Design& design);

/// The spec key whose pattern names this device; empty for the customer's own.
std::string name_pattern_key(const Device& device);

/// The adapter port behind a host's end of a link.
HostPort host_port_of(const Design& design, const LinkEnd& end);

/// What RDMA software calls that adapter port, "mlx5_0": as it was imported, or else as the
/// catalog says. It may be empty.
const std::string& rdma_name(const Design& design, const LinkEnd& end);

}  // namespace railwright
