// The names of the catalog's enumerations.

#include "model/catalog/vocabulary.hpp"

namespace railwright {

RAILWRIGHT_NAMES(Protocol, "infiniband", "ethernet")
RAILWRIGHT_NAMES(Fabric, "compute", "storage", "inband", "oob", "")
RAILWRIGHT_NAMES(Grade, "vendor", "second-hand", "weak", "derived", "unconfirmed", "user")
RAILWRIGHT_NAMES(CableKind, "cat", "dac", "acc", "aoc", "mmf", "smf")
RAILWRIGHT_NAMES(Airflow, "p2c", "c2p")
RAILWRIGHT_NAMES(Current, "ac", "dc")
RAILWRIGHT_NAMES(Outlet, "c13", "c19")
RAILWRIGHT_NAMES(Use, "compute", "storage", "inband", "oob", "any", "down", "up", "manager",
                 "unused")
RAILWRIGHT_NAMES(Category, "node", "adapter", "switch", "module", "cable", "fibre", "server",
                 "appliance", "storage", "equipment", "rack", "pdu", "cord", "cdu", "panel",
                 "licence")

std::string_view title_of(Protocol protocol) {
  return protocol == Protocol::infiniband ? "InfiniBand" : "Ethernet";
}

std::string_view title_of(Fabric fabric) {
  constexpr std::array<std::string_view, 5> titles{"compute", "storage", "in-band", "out-of-band",
                                                   ""};
  return titles.at(index_of(fabric));
}

std::optional<Fabric> parse_fabric(std::string_view word) {
  return match_key(word) == match_key(title_of(Fabric::oob)) ? Fabric::oob
                                                             : parse_enum<Fabric>(word);
}

}  // namespace railwright
