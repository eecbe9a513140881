// Reads those keys out of a model, and sets them in it.

#include "api/revisable_keys.hpp"

#include <algorithm>

#include "design/empty_model.hpp"
#include "design/spec/operations.hpp"
#include "design/spec/workload.hpp"
#include "model/catalog/model_config.hpp"
#include "model/record.hpp"
#include "support/files/yaml.hpp"

namespace railwright {
namespace {

Document document_in(const Settings& settings, std::shared_ptr<const Logo> logo) {
  const auto value = [&](const std::string& key) {
    const auto found = settings.find("document." + key);
    return found != settings.end() ? found->second : YamlValue();
  };
  Document document{
      value("customer").text, value("author").text, value("revision").text, value("date").text, {},
      std::move(logo)};
  for (const YamlValue& item : value("exclusions").items) document.exclusions.push_back(item.text);
  return document;
}

/// The pack's spec must name the files that the pack has.
void follow_files_in_spec(Design& design) {
  if (design.rationale.spec.empty()) return;
  Settings spec = read_settings(parse_yaml(design.rationale.spec, "spec.yaml"));
  const Settings own = revisable_settings(design);
  for (const char* key : {"prices", "document.logo"}) {
    spec.erase(key);
    if (own.contains(key)) spec[key] = own.at(key);
  }
  design.rationale.spec = pack_spec_text(spec);
}

}  // namespace

Design without_prices(Design design) {
  design.catalog.prices = nullptr;
  design.cost_terms = {};
  design.origin.own_columns.erase("bom.csv");
  const auto is_money = [](const std::string& key) {
    return key == "prices" || key.starts_with("cost.");
  };
  Rationale& rationale = design.rationale;
  std::erase_if(rationale.given, [&](const auto& given) { return is_money(given.first); });
  for (std::vector<Diagnostic>* list : {&design.diagnostics, &rationale.remarks})
    std::erase_if(*list, [&](const Diagnostic& each) { return is_money(each.path); });
  if (rationale.spec.empty()) return design;
  Settings spec = read_settings(parse_yaml(rationale.spec, "spec.yaml"));
  std::erase_if(spec, [&](const auto& setting) { return is_money(setting.first); });
  rationale.spec = pack_spec_text(spec);
  return design;
}

bool is_revisable(const std::string& key) {
  const std::string section = key.substr(0, key.find('.'));
  constexpr std::array sections{"name", "prices", "tenants", "document", "cost", "workload"};
  return std::ranges::count(sections, section) > 0;
}

Settings revisable_settings(const Design& design) {
  Settings settings;
  const YamlValue record = model_document(design);
  for (const YamlValue& section : record.items) {
    if (section.key == "name") settings["name"] = section;
    if (section.key != "document" && section.key != "cost" && section.key != "workload") continue;
    for (const YamlValue& item : section.items) {
      // The record has times in seconds, under names that say so.
      const bool is_time = item.key.ends_with("_s");
      settings[section.key + "." +
               (is_time ? item.key.substr(0, item.key.size() - 1) + "time" : item.key)] =
          is_time ? YamlValue::scalar(item.text + " s") : item;
    }
  }
  for (const TenantSpec& tenant : design.requirements.operations.tenants) {
    YamlValue& tenants = settings.try_emplace("tenants", YamlValue::list()).first->second;
    YamlValue& own = tenants.items.emplace_back();
    own.set("name", YamlValue::scalar(tenant.name));
    own.set("hosts", YamlValue::list(tenant.hosts));
    own.set("id", YamlValue::scalar(std::to_string(tenant.id)));
  }
  if (design.catalog.prices)
    settings["prices"] = YamlValue::scalar(design.catalog.prices->file_name());
  if (design.document.logo)
    settings["document.logo"] = YamlValue::scalar(std::string(design.document.logo->kind.file));
  return settings;
}

void set_revisable_keys(Design& design, const std::vector<KeyChange>& changes,
                        const Context& context) {
  if (changes.empty()) return;
  Settings settings = revisable_settings(design);
  for (const KeyChange& change : changes) {
    if (!is_revisable(change.key))
      refuse(
          Code::usage,
          Message("revise sets what needs no new design, and not {given}", as_quoted(change.key)),
          "Give name, prices, the whole list of tenants, or a key of document, cost or workload. "
          "For "
          "other keys, design again and use 'railwright diff'.");
    override_setting(settings, change.key, change.value);
  }
  const auto is_changed = [&](const std::string& key) {
    return std::ranges::any_of(changes, [&](const KeyChange& change) {
      return change.key.starts_with(key) || key.starts_with(change.key + ".");
    });
  };
  const auto text = [&](const char* key) {
    return settings.contains(key) ? settings.at(key).text : "";
  };
  design.origin.record_edited = true;
  design.name = text("name");
  design.document = document_in(settings, design.document.logo);
  if (const std::string file = text("document.logo"); is_changed("document.logo"))
    design.document.logo =
        file.empty() ? nullptr : read_logo(context.read(file, max_logo_bytes), file);
  if (const std::string file = text("prices"); is_changed("prices"))
    design.catalog.prices = file.empty() ? nullptr
                                         : std::make_shared<const PriceList>(read_price_list(
                                               context.read(file, max_price_list_bytes), file));
  if (const std::string file = text("workload.model"); is_model_config(file))
    set_configured_model(design.catalog,
                         catalog_of_model_config(context.read(file, max_yaml_bytes), file));
  if (is_changed("prices") || is_changed("document.logo")) follow_files_in_spec(design);
  design.cost_terms = cost_terms_of(settings);
  design.workload = workload_of(settings, design.catalog);
  if (is_changed("tenants")) {
    design.requirements.operations.tenants = operations_of(settings).tenants;
    require_sound_tenants(design.requirements.operations);
  }
}

}  // namespace railwright
