// The values of a spec as one of its listed halls sees them.

#include "design/spec/values.hpp"

namespace railwright {

void Values::for_hall(std::size_t index, const std::function<void(Values&)>& work) {
  const std::string site = "site.";
  YamlValue& record = resolved_.at("site.halls").items.at(index);
  const std::string name = hall_name(record, index);
  const std::string keys = "site.halls." + name + ".";
  // The site's own defaults are left out, since the hall's keys may lead to others.
  Settings settings = resolved_;
  std::erase_if(settings, [&](const auto& setting) {
    const std::string& key = setting.first;
    return key.starts_with(site) && key != "site.power" &&
           (!given(key) || key == "site.halls" || key == "site.blocked");
  });
  for (const YamlValue& item : record.items) {
    if (item.key == "name" || item.key == "building") {
      asked_.insert(keys + item.key);
    } else {
      settings[site + item.key] = item;
    }
  }
  try {
    Values view(settings, catalog);
    std::tie(view.rule_sets_, view.family_, view.nodes_) = std::tie(rule_sets_, family_, nodes_);
    view.of_a_hall_ = true;
    work(view);
    for (const std::string& key : view.asked_) {
      const bool own = key.starts_with(site) && record.find(key.substr(site.size())) != nullptr;
      asked_.insert(own ? keys + key.substr(site.size()) : key);
    }
    for (const auto& [key, why] : view.reasons_) {
      const YamlValue& value = view.resolved_.at(key);
      const auto usual = resolved_.find(key);
      if (!key.starts_with(site) || (usual != resolved_.end() && usual->second.text == value.text))
        continue;
      record.set(key.substr(site.size()), value);
      item_assumptions_.emplace_back(view.assumption(key)).path = keys + key.substr(site.size());
    }
  } catch (const Refusal& refusal) {
    std::vector<Diagnostic> errors = refusal.diagnostics();
    const auto respell = [&](std::string& key) {
      if (key.starts_with(site) && record.find(key.substr(site.size())) != nullptr)
        key = keys + key.substr(site.size());
    };
    for (Diagnostic& error : errors) {
      respell(error.path);
      for (KeyChange& change : error.changes) respell(change.key);
      if (error.where.file.empty()) error.where = record.at;
      error.reword(Message("hall {hall}: {}", name, error.what()));
    }
    throw Refusal(std::move(errors));
  }
  // In the order of the key table, as reading it again would give.
  record.items = normalise(*find_key("site.halls"), record, "site.halls").items.front().items;
}

}  // namespace railwright
