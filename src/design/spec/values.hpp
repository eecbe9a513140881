// The values of a spec while it is resolved.

#pragma once

#include <functional>
#include <initializer_list>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "design/spec/spec.hpp"

namespace railwright {

/// Answers "what is this key?" from the user's settings, then the catalog's default rules, then
/// the key table. A default is recorded as an assumption when it is first used.
class Values {
 public:
  /// Refuses with every ID in `settings` that the catalog lacks.
  Values(const Settings& settings, Catalog& from);

  /// Makes the rules of the named compute switch, the reference and the platform apply.
  void use_rules_of(ModelId platform, Count nodes);

  [[nodiscard]] bool given(const std::string& path) const { return given_.contains(path); }

  [[nodiscard]] bool any_given(const std::string& prefix,
                               std::initializer_list<const char*> names) const;

  /// Runs `work` on the values as one group sees them: the spec's, with the group's own laid over
  /// them, under the rules of its platform once it has one. The defaults that it takes for keys of
  /// the group go into the group's item. In the short form these values are the group's.
  void for_group(const GroupSpec& group, const std::function<void(Values&)>& work);
  /// The same as a trial, which records nothing.
  [[nodiscard]] Values view_of(const GroupSpec& group) const;

  /// Runs `work` on the values as the n-th item of `site.halls` sees them. The defaults that it
  /// takes go into the item where the site has others.
  void for_hall(std::size_t index, const std::function<void(Values&)>& work);

  [[nodiscard]] bool is_of_a_hall() const { return of_a_hall_; }

  /// Null if nothing sets the key.
  const YamlValue* find(const std::string& path);

  /// Sets a default that the caller has worked out, unless the key already has a value.
  const YamlValue& assume(const std::string& path, const std::string& value);
  /// Changes a default that has been taken, for the reason given. A user's value stays.
  void amend(const std::string& path, const std::string& value, const std::string& why);

  std::optional<double> number(const std::string& path);
  std::optional<int> whole(const std::string& path);
  std::optional<Millimetres> length(const std::string& path);
  std::string text(const std::string& path);
  bool flag(const std::string& path) { return text(path) == "true"; }
  /// Unset if nothing sets the key, or if it holds one of its choices.
  EntryId entry(const std::string& path);
  std::vector<EntryId> entries(const std::string& path);

  /// The row of the entry that a key names; unset if there is none.
  template <typename Row>
  Id<Row> row(const std::string& path) {
    const EntryId id = entry(path);
    return id ? catalog.row_of<Row>(id) : Id<Row>();
  }

  /// The choice as the enumerator at the same position.
  template <typename Enum>
  Enum choice(const std::string& path) {
    return static_cast<Enum>(choice_index(path));
  }

  /// Refuses the key's value, at its place in the spec.
  [[noreturn]] void reject(Code code, const std::string& path, const Message& message,
                           const Fix& fix) const;

  /// The keys that the user gave and nothing has asked for.
  [[nodiscard]] std::vector<std::string> unread() const;

  /// Moves the resolved settings and the assumptions into the spec.
  void hand_over(Spec& spec);

  Catalog& catalog;

 private:
  struct RuleSet {
    std::vector<DefaultRule> rules;
    std::string why;
  };

  void look_up_ids(const Key& key, YamlValue& value, const std::string& path) const;
  bool holds(const YamlValue& conditions);
  const YamlValue& take(const Key& key, const YamlValue& value, const std::string& why);
  std::size_t choice_index(const std::string& path);
  [[nodiscard]] Assumption assumption(const std::string& path) const;

  Settings given_;
  Settings resolved_;
  std::map<std::string, std::string> reasons_;
  std::vector<RuleSet> rule_sets_;
  std::set<std::string> in_progress_;
  std::set<std::string> asked_;
  std::vector<Assumption> item_assumptions_;  ///< Of groups and halls.
  std::string family_;
  Count nodes_ = 0;
  bool of_a_hall_ = false;
};

// The parts of resolve_spec, in the order in which it calls them.
void resolve_groups(Values& values, Spec& spec, const std::vector<Count>& nodes_per_rack,
                    Diagnostics& diagnostics);
void resolve_compute(Values& values, Spec& spec, Diagnostics& diagnostics);
void resolve_hosts(Values& values, Spec& spec);
void resolve_sharing(Values& values, Spec& spec, Diagnostics& diagnostics);
void resolve_nodes(Values& values, Spec& spec, Diagnostics& diagnostics);
void resolve_servers(Values& values, Spec& spec, Diagnostics& diagnostics);
void resolve_halls(Values& values, Spec& spec, const FloorTable* floor, Diagnostics& diagnostics);
void resolve_storage(Values& values, Spec& spec);
/// Reports each key that was given and changes nothing.
void report_ignored_keys(const Values& values, const Spec& spec, Diagnostics& diagnostics);

/// The keys of `site` but for its floor, as these values have them.
SiteSpec resolve_site(Values& values, const Spec& spec);
/// The floor of the hall with this number. `table` is null without a floor table.
FloorSpec resolve_floor(Values& values, int hall,
                        std::shared_ptr<const std::vector<FloorPosition>> table);
/// Chooses the wide rack of a hall whose floor is known.
void resolve_network_rack(Values& values, SiteSpec& site);
/// Adds the positions that the site as a whole blocks, and the moves, to resolved halls.
void resolve_positions(Values& values, Spec& spec);
void resolve_routes(Values& values, Spec& spec, bool listed);

/// A fabric with switches of its own, or none. `keys` is what its keys start with in messages.
FabricSpec resolve_fabric(Values& values, Fabric which, const std::string& keys, Current power,
                          Diagnostics& diagnostics);
/// The part of that for out-of-band leaves that hang from the spines of `upper`.
FabricSpec resolve_oob_leaves(Values& values, const FabricSpec& upper, Current power,
                              Diagnostics& diagnostics);
/// A named switch that speaks one protocol sets its fabric's technology.
void follow_named_switch(Values& values, const std::string& fabric);
/// Whether the named array, or else any that would do, links to the fabric's leaves.
bool an_array_links(Values& values, const FabricSpec& fabric);

/// Gives a device whose supplies are not stated more than two, where one cord could not carry it.
void assume_supplies(Values& values, const YamlValue& record, YamlValue& changes);

/// Adds a catalog entry that is `base` with `changes`, for hardware that a spec describes in place.
ModelId derive_model(Catalog& catalog, EntryId base, const std::string& id, YamlValue changes);

}  // namespace railwright
