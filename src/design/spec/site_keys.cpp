// The keys under `site`.

#include <algorithm>

#include "design/spec/key_table.hpp"
#include "model/hall.hpp"
#include "model/route_map.hpp"

namespace railwright::key_table {
namespace {

Key floor_records(std::string path, std::string doc, Key own) {
  Key key = typed(std::move(path), KeyType::records, std::move(doc));
  key.fields = {count("hall", 1, 64, "The hall.", "1"), count("row", 1, 1000, "The row."),
                count("position", 1, 1000, "The position in the row."), std::move(own)};
  return key;
}

Key or_none(Key key) {
  key.choices = {"none"};
  return key;
}

Key route_records() {
  Key routes = typed("routes", KeyType::records,
                     "The ducts or trays between halls. Cables take the shortest way over them.",
                     {}, "the halls of a building follow one another at hall_distance_m");
  routes.fields = {
      typed("from", KeyType::text, "A hall, or a building, which stands for its first hall."),
      typed("to", KeyType::text, "The same, at the other end."),
      number("length_m", {Unit::metres, 0, 20000},
             "From the exit of one hall to that of the other."),
      count("fibres", 0, 1e8, "The most fibres that may be lit on it.", "", "no limit")};
  return routes;
}

std::vector<Key> plain_site_keys() {
  return {
      number("rack_kw", {Unit::kilowatts, 1, 2000}, "The power limit of a rack.", "",
             "the platform's usual density, rounded up to 5 kW"),
      number("rack_u", {Unit::rack_units, 4, 60}, "The usable height of a rack.", "48",
             "NVIDIA's minimum for DGX racks"),
      number("rack_kg", {Unit::kilograms, 50, 1e4}, "The weight limit of a loaded rack.", "",
             "the rack's own rating"),
      count("rack_cable_ends", 100, 10000, "The most ends of data cables in a rack.", "1200",
            "about what one cabinet can dress"),
      count("nodes_per_rack", 1, 60, "The most nodes in a rack."),
      typed("rack", KeyType::id, "The rack to buy.", {Section::racks},
            "the shortest that is tall enough"),
      or_none(typed("network_rack", KeyType::id, "The wide rack to buy where many cables end.",
                    {Section::racks},
                    "the next wider of the same height, if the positions allow it")),
      or_none(typed("cable_manager", KeyType::id,
                    "What is mounted under a switch or panel with many cables.", {Section::panels},
                    "a generic one")),
      typed("pdu", KeyType::id, "The PDU to buy wherever it fits.", {Section::pdus},
            "a vertical one for the circuit, while the rack has room"),
      count("feeds", 1, 12, "The power feeds of a compute rack. Other racks use two of them.", "",
            "two, or three where a node then keeps more of the supplies that it needs"),
      choice("power", {"ac", "busbar"}, "With busbar, devices that have a DC model use it.", "",
             "what the platform takes"),
      choice("cooling", {"air", "liquid"}, "What the hall provides.", "",
             "what the platform needs"),
      choice("airflow", names_of<Airflow>(),
             "The switches' airflow: power to connector, or the reverse.", "",
             "the one in which all the switches are sold; p2c where both are"),
      number("feed_volts", {Unit::volts, 100, 1000},
             "The voltage of a PDU's circuit, between phases if it has three.", "415",
             "NVIDIA's advice for DGX racks"),
      number("feed_amps", {Unit::amps, 5, 1000}, "The breaker of a PDU's circuit.", "60",
             "what the default PDUs take"),
      choice("feed_phases", {"3", "1"}, "The phases of a PDU's circuit.", "3",
             "what the default PDUs take"),
      number("feed_derating", {Unit::percent, 10, 100},
             "The share of the breaker's rating that may be drawn.", "80%",
             "for a continuous load"),
      count("rules", 1, 2,
            "The edition of the rules for racks, power and halls. docs/upgrading.md says what 1 "
            "leaves out.",
            "2"),
      number("typical_load", {Unit::percent, 10, 100},
             "The share of its maximum that a GPU node draws, where the catalog has no typical "
             "figure.",
             "80%", "a planning share for training, not a measurement"),
      flag("spread", "Keeps what backs another up out of its rack, where a rack nearby has room.",
           "true", ""),
      count("spare_cdus", 0, 8, "The spare coolant distribution units of each hall.", "1", "N+1"),
      typed("cdu", KeyType::id, "The coolant distribution unit.", {Section::cdus},
            "an in-row unit"),
      number("coolant_c", {Unit::number, 5, 45},
             "The coolant's supply temperature, in degrees Celsius.", "25",
             "the lowest for which a flow is published"),
      Key{.path = "halls",
          .type = KeyType::count_or_records,
          .doc = "A count of like halls, or a list. An item may set any key of site but rules, "
                 "typical_load, spread, routes, floor and moves.",
          .measure = {Unit::count, 1, max_halls}},
      route_records(),
      typed("floor", KeyType::text,
            "A table of rack positions, CSV or xlsx, relative to the spec."),
      flag("buy_racks",
           "Buys a rack for each position of the floor table that is used and holds nothing yet.",
           "", "false in a hall where the table shows any rack in use"),
      number("hall_distance_m", {Unit::metres, 0, 20000}, "The run from one hall to the next.",
             decimal(to_metres(usual_hall_distance)), "they are in one building"),
      number("hall_kw", {Unit::kilowatts, 1, 1e8}, "The power limit of a hall."),
      number("hall_kg", {Unit::kilograms, 50, 1e9}, "The weight limit of a hall."),
      count("rows", 1, 1000, "The rows of a hall."),
      count("racks_per_row", 1, 1000, "The rack positions in a row."),
      number("rack_pitch_m", {Unit::metres, 0.3, 10}, "From one rack position to the next.", "",
             "the widest rack's width"),
      floor_records("blocked", "Positions that take no rack.",
                    count("to", 1, 1000, "The last position of a blocked run.")),
      floor_records(
          "moves",
          "Racks that stand elsewhere. A rack that is in the way takes the freed position.",
          typed("rack", KeyType::text, "The rack's name.")),
      Key{.path = "cross_trays",
          .type = KeyType::numbers,
          .doc = "The positions after which a tray crosses the rows; 0 is before the first.",
          .measure = {Unit::count, 0, 1000},
          .why = "at both ends, and at least every 24 positions"},
      number("tray_width_m", {Unit::metres, 0.05, 10}, "The width of the cable trays.", "",
             "each as wide as its cables need"),
      number("tray_depth_m", {Unit::metres, 0.02, 2}, "The depth of the cable trays.", "0.1",
             "a common basket tray"),
      number("aisle_m", {Unit::metres, 0.9, 20}, "The aisle between rows.", "1.22",
             "NVIDIA advises a cold aisle of 1,219 mm"),
      number("tray_height_m", {Unit::metres, 2, 20}, "The height of the cable trays.", "2.7",
             "clear of a 52U rack")};
}

}  // namespace

std::vector<Key> site_keys() {
  std::vector<Key> keys = plain_site_keys();
  std::vector<Key> fields{
      typed("name", KeyType::text, "The hall's name.", {}, "hall1, hall2 and so on"),
      typed("building", KeyType::text, "Its building.", {}, "one for all that name none")};
  constexpr std::array of_the_whole_site{"rules",  "typical_load", "spread", "halls",
                                         "routes", "floor",        "moves"};
  for (const Key& key : keys) {
    if (std::ranges::count(of_the_whole_site, key.path) == 0)
      fields.emplace_back(key).repeats = true;
  }
  std::ranges::find(keys, "halls", &Key::path)->fields = std::move(fields);
  return keys;
}

}  // namespace railwright::key_table
