// Cabling where several links share each fibre at both ends.
#pragma once

#include <span>
#include <vector>

#include "design/cabling/media.hpp"
#include "design/equipment/shuffles.hpp"

namespace railwright {

/// Each connector gets one fibre. Where all its links go to one other connector, that fibre joins
/// the two. Otherwise it goes to a shuffle.
class SharedFibres {
 public:
  SharedFibres(Design& design, ShuffleSets sets) : design_(&design), sets_(std::move(sets)) {}

  /// Whether the links in this one's cages share fibres that `shuffle` takes.
  bool applies(const Link& link, ModelId shuffle);

  /// Cables links that share cages, for the first of which applies() has just held. False, changing
  /// nothing, if no modules and fibre of `media` reach.
  bool cable(std::span<const LinkId> links, Media& media);

 private:
  struct Connector {
    Plug cage;
    int index = 0;
    LinkId first_link;
    Plug far;  ///< The shuffle's port, or the other connector's cage.
    bool crossed = false;
    Millimetres routed = 0;
    Millimetres needed = 0;
    PartId module;
    PartId part;
    CableId cable;
  };
  struct Run {
    LinkId link;
    std::uint32_t a = 0;  ///< Into `connectors_`.
    std::uint32_t z = 0;
  };

  std::uint32_t connector_of(const LinkEnd& end, LinkId link);
  void route_fibres();
  bool choose(Media& media, const Optic& optic);
  void commit();

  Design* design_;
  ShuffleSets sets_;
  std::map<std::pair<DeviceId, int>, std::size_t> sets_used_;
  using Kind = std::tuple<Socket, Socket, Protocol, ModelId>;
  std::map<Kind, int> sharing_;
  Kind last_;
  int links_in_fibre_ = 0;
  std::string plug_;
  std::vector<Connector> connectors_;
  std::vector<Run> runs_;
};

}  // namespace railwright
