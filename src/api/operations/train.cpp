// Lays a request over the design's workload, and predicts it.

#include "api/operations/train.hpp"

#include "design/spec/workload.hpp"
#include "emit/results/training.hpp"
#include "model/catalog/model_config.hpp"
#include "support/files/yaml.hpp"

namespace railwright {

std::vector<const Key*> train_keys() {
  std::vector<const Key*> keys;
  for (const Key& key : spec_keys()) {
    if (key.path.starts_with("workload.")) keys.push_back(&key);
  }
  return keys;
}

Settings read_train_request(const TrainRequest& request, const Context& context) {
  Settings settings;
  for (const auto& [name, values] : request.workload) {
    const std::string path = "workload." + name;
    const Key* key = find_key(path);
    if (key == nullptr || values.empty()) {
      std::vector<std::string> names;
      for (const Key* known : train_keys()) names.push_back(split(known->path, '.').back());
      refuse(Code::unknown_key, Message("a workload has no key {key}", as_quoted(name)),
             suggest(name, names));
    }
    // A list of nodes may be longer than a spec's text.
    settings[path] =
        name == "job"
            ? YamlValue::scalar(values.back())
            : normalise(
                  *key,
                  key->type == KeyType::texts ? YamlValue::list(values)
                                              : YamlValue::scalar(values.back()),
                  context.field(context.field_prefix.empty() ? name : replace_all(name, "_", "-")));
  }
  return settings;
}

TrainResult train_operation(const Design& design, const TrainRequest& request,
                            const Context& context) {
  const Settings settings = read_train_request(request, context);
  std::optional<Catalog> configured;
  if (const auto model = settings.find("workload.model");
      model != settings.end() && is_model_config(model->second.text)) {
    const std::string& file = model->second.text;
    configured = load_catalog({catalog_of_model_config(context.read(file, max_yaml_bytes), file)});
  }
  const Catalog& own = design.catalog;
  const Catalog& models = configured ? *configured : own;
  return {predict_training(design, workload_of(settings, models, design.workload), models,
                           context.control)};
}

Json TrainResult::json() const {
  return training_json(training);
}

std::string TrainResult::text(const TextOptions& options) const {
  return training_text(training, options.style);
}

}  // namespace railwright
