// Resolves the halls: a count of like ones, a list, or those that a floor table names.

#include <algorithm>

#include <fmt/format.h>

#include "design/spec/values.hpp"

namespace railwright {
namespace {

std::vector<std::string> hall_names(Values& values, const FloorTable* floor) {
  const YamlValue* given = values.find("site.halls");
  if (given == nullptr && floor != nullptr) return floor->hall_names();
  std::vector<std::string> names;
  if (given == nullptr || given->is(YamlValue::Kind::scalar)) {
    const int count = values.whole("site.halls").value_or(1);
    if (floor != nullptr && std::ssize(floor->hall_names()) == count) return floor->hall_names();
    for (int hall = 1; hall <= count; ++hall) names.push_back(fmt::format("hall{}", hall));
    return names;
  }
  if (given->items.empty() || given->items.size() > max_halls) {
    values.reject(given->items.empty() ? Code::missing_key : Code::limit_exceeded, "site.halls",
                  Message("site.halls has {halls} items, and takes 1 to {limit}",
                          given->items.size(), max_halls),
                  "Write each as {name: east, rows: 4, racks_per_row: 20}.");
  }
  for (const YamlValue& record : given->items) {
    const std::string name = hall_name(record, names.size());
    if (name.empty())
      refuse(Code::bad_value, "a hall has no usable name", "Give it letters or digits.",
             "site.halls", record.at);
    if (std::ranges::count(names, name) > 0)
      refuse(Code::duplicate_key, Message("two halls are named {hall}", as_quoted(name)),
             "Give each its own name.", "site.halls", record.at);
    names.push_back(name);
  }
  return names;
}

void require_second_edition(Values& values, const Spec& spec, bool listed) {
  if (spec.site.second_edition) return;
  for (const char* key : {"site.halls", "site.routes", "site.floor"}) {
    if (key == std::string_view("site.halls") ? !listed : !values.given(key)) continue;
    values.reject(
        Code::conflicting_keys, key,
        Message("site.rules is 1, which knows only like halls, so {key} cannot be used so", key),
        set_key("site.rules", "2"));
  }
}

void resolve_group_halls(Values& values, Spec& spec) {
  std::vector<std::string> names;
  names.reserve(spec.halls.size());
  for (const SiteSpec& hall : spec.halls) names.push_back(hall.name);
  for (std::size_t i = 0; values.given("groups") && i < spec.groups.size(); ++i) {
    const YamlValue* wanted = values.find("groups")->items.at(i).find("hall");
    if (wanted == nullptr) continue;
    GroupSpec& group = spec.groups[i];
    for (int hall = 0; hall < std::ssize(names); ++hall) {
      if (!group.hall && wanted->text == std::to_string(hall + 1)) group.hall = hall;
      if (names[hall] == host_name_stem(wanted->text)) group.hall = hall;
    }
    if (!group.hall || !spec.site.second_edition) {
      refuse(group.hall ? Code::conflicting_keys : Code::unknown_id,
             group.hall
                 ? Message("under site.rules: 1, group {group} cannot choose its hall", group.name)
                 : Message("group {group}: the site has no hall {hall}", group.name,
                           as_quoted(wanted->text)),
             group.hall ? set_key("site.rules", "2") : Fix(suggest(wanted->text, names)),
             group.keys + "hall", wanted->at);
    }
  }
}

void warn_of_doubtful_cells(const FloorTable& floor, Diagnostics& diagnostics) {
  if (!floor.unread.empty() && !floor.gives_use) {
    diagnostics.add(
        {Code::floor_ambiguous,
         Message(
             "the floor table's {columns} not read, and without used_u and used_kw its racks "
             "are taken to be empty",
             as_summary((floor.unread.size() == 1 ? "column " : "columns ") +
                            list_text(floor.unread) + (floor.unread.size() == 1 ? " is" : " are"),
                        floor.unread)),
         "Head the units in use used_u, and their load used_kw. Add both, empty, if there are "
         "none.",
         "site.floor",
         {floor.rows.front().position.where.file}});
  }
  for (const FloorTable::Row& row : floor.rows) {
    if (!row.lone_unit) continue;
    diagnostics.merge(
        {Code::floor_ambiguous,
         Message("used_u of {rack} is taken as U{u} alone, and not as a count of units",
                 as_quoted(row.position.rack), *row.lone_unit),
         "Write one unit as U20, and the lowest twenty as U1-U20.", "site.floor",
         row.position.where});
  }
}

}  // namespace

void resolve_halls(Values& values, Spec& spec, const FloorTable* floor, Diagnostics& diagnostics) {
  spec.site = resolve_site(values, spec);
  const YamlValue* given = values.find("site.halls");
  const bool listed = given != nullptr && given->is(YamlValue::Kind::list);
  require_second_edition(values, spec, listed);
  if (values.find("site.floor") == nullptr) floor = nullptr;
  // Listed halls take this default from the site, so that it is stated once.
  values.find("site.tray_depth_m");
  const std::vector<std::string> names = hall_names(values, floor);
  std::vector<std::vector<FloorPosition>> positions(names.size());
  if (floor != nullptr) {
    positions = positions_by_hall(*floor, names);
    warn_of_doubtful_cells(*floor, diagnostics);
  }
  for (std::size_t index = 0; index < names.size(); ++index) {
    SiteSpec& hall = spec.halls.emplace_back(spec.site);
    const auto add_floor = [&](Values& own) {
      hall.floor = resolve_floor(
          own, static_cast<int>(index),
          positions[index].empty()
              ? nullptr
              : std::make_shared<const std::vector<FloorPosition>>(std::move(positions[index])));
      resolve_network_rack(own, hall);
    };
    if (listed) {
      values.for_hall(index, [&](Values& own) {
        hall = resolve_site(own, spec);
        add_floor(own);
        if (given->items[index].find("nodes_per_rack") != nullptr)
          hall.nodes_per_rack = own.whole("site.nodes_per_rack");
        if (given->items[index].find("hall_distance_m") != nullptr && index > 0)
          hall.floor.hall_distance = own.length("site.hall_distance_m");
      });
      if (const YamlValue* building = given->items[index].find("building"))
        hall.building = building->text;
      hall.keys = "site.halls." + names[index] + ".";
    } else {
      add_floor(values);
    }
    hall.name = names[index];
    // Buildings are told apart whatever their letter case.
    const auto same =
        std::ranges::find(spec.halls, lower(hall.building),
                          [](const SiteSpec& other) { return lower(other.building); });
    hall.building = same->building;
    if (hall.feed_phases != spec.halls.front().feed_phases) {
      values.reject(Code::conflicting_keys, hall.keys + "feed_phases",
                    Message("the feeds of {hall} have other phases than those of {first}",
                            hall.name, names.front()),
                    "One design has one kind of feed. Set site.feed_phases for all halls.");
    }
  }
  const FloorSpec& first = spec.halls.front().floor;
  if (!listed && names.size() > 1 && !first.free_positions() && !first.hall_power &&
      !first.hall_weight && !values.given("groups")) {
    values.reject(Code::missing_key, "site.halls", "nothing says when a hall is full",
                  "Add site.rows with site.racks_per_row, or site.hall_kw.");
  }
  resolve_positions(values, spec);
  resolve_routes(values, spec, listed || floor != nullptr);
  resolve_group_halls(values, spec);
}

}  // namespace railwright
