// An InfiniBand subnet as a capture shows it.

#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "support/files/input_file.hpp"
#include "support/ids.hpp"
#include "support/units.hpp"

namespace railwright {

/// The width and speed of an InfiniBand link. Either may be unknown.
struct Rate {
  int lanes = 0;
  std::string_view generation;  ///< "NDR". Static text.
  double lane_gbps = 0;         ///< Nominal.

  [[nodiscard]] double gbps() const { return lanes * lane_gbps; }
  /// "4xNDR".
  [[nodiscard]] std::string name() const;
};

/// `speed` is a generation's name, or the Gb/s of one lane, nominal or as signalled.
Rate rate_of(int lanes, std::string_view speed);

enum class ChipKind : std::uint8_t { adapter, switch_chip, router };

/// An InfiniBand node: one adapter, or one chip of a switch.
struct Chip {
  std::uint64_t guid = 0;
  ChipKind kind = ChipKind::adapter;
  std::string description;
  std::uint64_t system_guid = 0;
  int chassis = 0;     ///< As `ibnetdiscover -g` numbers it; 0 if it does not.
  bool whole = false;  ///< The capture lists every link that it has.
  int ports = 0;       ///< 0 where the capture does not say.
};
using ChipId = Id<Chip>;

struct ChipPort {
  ChipId chip;
  int number = 0;
  std::uint64_t guid = 0;  ///< Of an adapter's port, where it is given.
  std::string label;       ///< On the panel, where it is given.
};

struct SubnetLink {
  ChipPort a;
  ChipPort z;
  Rate rate;
  int line = 0;
  bool active = true;            ///< A subnet manager has brought it up.
  bool could_be_faster = false;  ///< Both ends support more than it runs at.
  bool from_both_ends = false;
  bool disputed = false;  ///< The capture also gives one of its ports another far end, or none.
  int repeats = 0;        ///< How often it is listed again from its A end.
};

/// One capture of an InfiniBand fabric, chip by chip. Each link is there once.
struct Subnet {
  Table<Chip> chips;
  std::vector<SubnetLink> links;
  Count down_ports = 0;
};

/// Which links a format prints from both ends.
enum class Listing : std::uint8_t { both_ends, switches_only, once_or_twice };

/// Gathers what the readers find, and judges whether the capture is whole.
class SubnetBuilder {
 public:
  explicit SubnetBuilder(Reading& reading) : reading_(&reading) {}

  /// A chip that a line names as its far end.
  ChipId mention(std::uint64_t guid, ChipKind kind, std::string_view description);
  /// A chip whose own ports the capture lists from here on.
  ChipId list(std::uint64_t guid, ChipKind kind, std::string_view description);
  Chip& operator[](ChipId id) { return subnet_.chips[id]; }

  /// A link as seen from its A end.
  void add(SubnetLink link);
  void add_down_port(const ChipPort& port, int line);
  /// A malformed line, which may have been a port of the chip listed last.
  void skip(int line, std::string_view text, std::string_view what);

  Subnet finish(Listing listing);

 private:
  static constexpr std::size_t down = ~std::size_t{0};

  /// Notes which link a port has, or that it is down, and reports one that has another already.
  void occupy(const ChipPort& port, std::size_t link, int line);

  Reading* reading_;
  Subnet subnet_;
  std::unordered_map<std::uint64_t, ChipId> by_guid_;
  std::unordered_multimap<std::uint64_t, std::size_t> by_ends_;
  std::unordered_map<std::uint64_t, std::size_t> by_port_;
  std::vector<ChipId> doubted_;
  ChipId last_listed_;
};

/// The kind of a far end that a format gives only a description and a port for.
ChipKind guess_chip_kind(std::string_view description, int port);

Subnet read_ibnetdiscover(std::string_view text, Reading& reading);
Subnet read_ibnetdiscover_ports(std::string_view text, Reading& reading);
Subnet read_iblinkinfo(std::string_view text, Reading& reading);
Subnet read_net_dump(std::string_view text, Reading& reading);
Subnet read_link_list(std::string_view text, Reading& reading);

}  // namespace railwright
