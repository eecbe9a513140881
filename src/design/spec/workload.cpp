// Reads the keys under workload and cost.

#include "design/spec/workload.hpp"

#include <algorithm>
#include <array>

#include "model/catalog/model_config.hpp"
#include "support/files/fields.hpp"

namespace railwright {
namespace {

/// "15T", "300 billion" or "1.5e13".
double tokens_in(const YamlValue& value) {
  static constexpr auto scales =
      std::to_array<std::pair<std::string_view, double>>({{"", 1},
                                                          {"k", 1e3},
                                                          {"m", 1e6},
                                                          {"million", 1e6},
                                                          {"b", 1e9},
                                                          {"billion", 1e9},
                                                          {"t", 1e12},
                                                          {"trillion", 1e12}});
  const std::string text = lower(value.text);
  const std::size_t digits = text.find_last_of("0123456789") + 1;
  const auto* const scale = std::ranges::find(scales, trim(std::string_view(text).substr(digits)),
                                              [](const auto& row) { return row.first; });
  const std::size_t exponent = std::min(text.find('e'), digits);
  const auto number = [&](std::size_t from, std::size_t to, const Measure& measure) {
    return parse_quantity(text.substr(from, to - from), measure, "workload.tokens", value.at);
  };
  double tokens = 0;
  if (digits > 0 && scale != scales.end())
    tokens =
        number(0, exponent, {Unit::number, 0, 1e18}) * scale->second *
        (exponent < digits ? std::pow(10, number(exponent + 1, digits, {Unit::count, 0, 18})) : 1);
  if (tokens < 1 || tokens > 1e18)
    refuse(Code::bad_value, Message("{given} is not a count of tokens", as_quoted(value.text)),
           "Write it as 15T, 300B or 1.5e13.", "workload.tokens", value.at);
  return tokens;
}

ExtraCost extra_in(const YamlValue& record) {
  Fields fields(record, "cost.extras");
  const YamlValue* amount = fields.find("amount");
  const YamlValue* per_year = fields.find("per_year");
  if (amount == nullptr && per_year == nullptr)
    refuse(Code::missing_key, "an extra cost has no figure", "Give it an amount, or per_year.",
           "cost.extras", record.at);
  return {fields.text("name", "extra"), amount != nullptr ? number_in(*amount) : 0,
          per_year != nullptr ? number_in(*per_year) : 0};
}

}  // namespace

Workload workload_of(const Settings& settings, const Catalog& catalog, Workload base) {
  const auto given = [&](const std::string& key) {
    const auto found = settings.find("workload." + key);
    return found != settings.end() ? &found->second : nullptr;
  };
  const auto take = [&]<typename Value>(const std::string& key, std::optional<Value>& field) {
    const YamlValue* value = given(key);
    if (value == nullptr) return;
    if constexpr (std::is_enum_v<Value>) {
      field = parse_enum<Value>(value->text);
    } else {
      field = static_cast<Value>(number_in(*value));
    }
  };
  if (const YamlValue* model = given("model")) {
    const std::string name = is_model_config(model->text) ? configured_model : model->text;
    base.model =
        catalog.entries[catalog.require(name, {Section::models}, "workload.model", model->at)].id;
  }
  take("batch", base.batch);
  take("sequence", base.sequence);
  take("precision", base.precision);
  for (std::size_t index = 0; index < degree_names.size(); ++index)
    take(degree_names.at(index), base.degrees.*decltype(base.degrees)::all().at(index));
  take("recompute", base.recompute);
  take("routing", base.routing);
  take("qps", base.queue_pairs);
  take("checkpoint_time", base.checkpoint_s);
  take("restart_time", base.restart_s);
  if (const YamlValue* tokens = given("tokens")) base.tokens = tokens_in(*tokens);
  if (const YamlValue* job = given("job")) base.job = job->text;
  if (const YamlValue* things = given("fail")) {
    for (const YamlValue* thing : elements_of(*things)) base.fail.push_back(thing->text);
  }
  return base;
}

CostTerms cost_terms_of(const Settings& settings) {
  CostTerms terms;
  for (const CostFigure& figure : cost_figures) {
    if (const auto found = settings.find(std::string("cost.") + figure.key);
        found != settings.end())
      terms.*figure.field = number_in(found->second);
  }
  if (const auto extras = settings.find("cost.extras"); extras != settings.end()) {
    for (const YamlValue& record : extras->second.items) terms.extras.push_back(extra_in(record));
  }
  const bool recurs =
      terms.energy_per_kwh || terms.rack_per_month || terms.support ||
      std::ranges::any_of(terms.extras, [](const ExtraCost& extra) { return extra.per_year > 0; });
  if (recurs && !terms.years)
    refuse(Code::missing_key, "energy, space, support and yearly extras need cost.years",
           "Say for how long the cluster is owned, as with years: 5.", "cost.years",
           locate(settings, "cost.years"));
  return terms;
}

}  // namespace railwright
