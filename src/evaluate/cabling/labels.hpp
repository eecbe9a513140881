// What the labels on a cable say.

#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "model/design.hpp"

namespace railwright {

/// One plug of a cable. What is not known of it is empty.
struct CableEnd {
  std::string side;  ///< "A" or "Z", and on a splitter "Z1", "Z2" and so on.
  Plug plug;
  std::string rack;
  std::string u;
  std::string device;
  std::string cage;
  std::string ports;  ///< Those that the cable serves there, joined by '+'; or a panel's port.
  PartId module;

  /// "gpu-rack001 U9 gpu0002 OSFP1P2".
  [[nodiscard]] std::string line() const;
};

/// The head, then each leg. `carried` are the links that cross the cable.
std::vector<CableEnd> ends_of(const Design& design, CableId id, std::span<const LinkId> carried);

/// The links that cross each of these cables, in one pass over all links.
std::map<CableId, std::vector<LinkId>> links_over(const Design& design,
                                                  const std::vector<CableId>& cables);

/// The cables that several words from a label stand for, such as one of its lines or all of them.
/// Where the words name a device and its port, only the cable that is plugged in there.
std::vector<CableId> cables_labelled(const Design& design, const std::string& text);

}  // namespace railwright
