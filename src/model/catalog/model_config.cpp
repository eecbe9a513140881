// Translates the keys of each family's config.json into a model's facts.

#include "model/catalog/model_config.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "support/files/fields.hpp"
#include "support/files/yaml.hpp"
#include "support/text.hpp"

namespace railwright {
namespace {

/// Copies values with their places, so that a fault is blamed on the line of the config.json.
class ConfigReader {
 public:
  explicit ConfigReader(const YamlValue& config) : fields(config, "") { facts.at = config.at; }

  /// Takes the first of `keys` that has a value. Returns whether one has.
  bool copy(const std::string& fact, std::initializer_list<const char*> keys) {
    const auto* const key =
        std::ranges::find_if(keys, [&](const char* name) { return fields.find(name) != nullptr; });
    if (key != keys.end()) facts.set(fact, fields.require(*key));
    return key != keys.end();
  }
  void need(const std::string& fact, std::initializer_list<const char*> keys) {
    if (!copy(fact, keys)) fields.require(*keys.begin());
  }
  void set(const std::string& fact, const std::string& value) {
    facts.set(fact, YamlValue::scalar(value)).at = facts.at;
  }
  void set(const std::string& fact, Count value) { set(fact, std::to_string(value)); }

  Count whole(const std::string& key) { return fields.required_whole(key, any_count); }
  Count whole(const std::string& key, int fallback) {
    return fields.whole(key, any_count).value_or(fallback);
  }
  Count layers() { return fields.required_whole("num_hidden_layers", {Unit::count, 1, 1024}); }

  Fields fields;
  YamlValue facts = YamlValue::map();

 private:
  static constexpr Measure any_count{Unit::count, 0, 1e7};
};

void read_llama(ConfigReader& config) {
  config.need("layers", {"num_hidden_layers"});
  config.need("hidden", {"hidden_size"});
  config.need("heads", {"num_attention_heads"});
  config.need("feed_forward", {"intermediate_size"});
  config.need("vocabulary", {"vocab_size"});
  config.copy("kv_heads", {"num_key_value_heads"});
  config.copy("head_size", {"head_dim"});
  config.copy("tied", {"tie_word_embeddings"});
}

void read_mistral(ConfigReader& config) {
  read_llama(config);
  config.copy("window", {"sliding_window"});
}

void read_mixtral(ConfigReader& config) {
  read_mistral(config);
  config.need("experts", {"num_local_experts"});
  config.need("active_experts", {"num_experts_per_tok", "experts_per_token"});
  config.need("expert_width", {"intermediate_size"});
}

void read_gpt_oss(ConfigReader& config) {
  read_mixtral(config);
  const std::vector<std::string> kinds = config.fields.texts("layer_types");
  config.set("window_layers", kinds.empty() ? ceil_div(config.layers(), 2)
                                            : std::ranges::count(kinds, "sliding_attention"));
}

void read_qwen(ConfigReader& config) {
  read_llama(config);
  if (config.fields.flag("use_sliding_window") && config.copy("window", {"sliding_window"}))
    config.set("window_layers",
               std::max<Count>(config.layers() - config.whole("max_window_layers", 0), 0));
}

void read_qwen_experts(ConfigReader& config) {
  read_qwen(config);
  config.need("experts", {"num_experts", "num_local_experts"});
  config.need("active_experts", {"num_experts_per_tok"});
  config.need("expert_width", {"moe_intermediate_size"});
  config.copy("shared_width", {"shared_expert_intermediate_size"});
  const std::vector<std::string> plain = config.fields.texts("mlp_only_layers");
  const Count step = std::max<Count>(config.whole("decoder_sparse_step", 1), 1);
  Count dense = 0;
  for (Count layer = 0, layers = config.layers(); layer < layers; ++layer)
    dense +=
        (layer + 1) % step != 0 || std::ranges::count(plain, std::to_string(layer)) > 0 ? 1 : 0;
  config.set("dense_layers", dense);
}

void read_deepseek(ConfigReader& config) {
  read_llama(config);
  if (config.fields.find("n_routed_experts") == nullptr &&
      config.fields.find("num_experts_per_tok") == nullptr)
    return;
  config.need("experts", {"n_routed_experts"});
  config.need("active_experts", {"num_experts_per_tok"});
  config.need("expert_width", {"moe_intermediate_size"});
  config.set("shared_width",
             config.whole("n_shared_experts", 0) * config.whole("moe_intermediate_size"));
  const Count first =
      config.fields
          .whole("first_k_dense_replace", {Unit::count, 0, static_cast<double>(config.layers())})
          .value_or(0);
  const Count step = std::max<Count>(config.whole("moe_layer_freq", 1), 1);
  Count dense = 0;
  for (Count layer = 0, layers = config.layers(); layer < layers; ++layer)
    dense += layer < first || layer % step != 0 ? 1 : 0;
  config.set("dense_layers", dense);
}

void read_latent_deepseek(ConfigReader& config) {
  read_deepseek(config);
  config.need("kv_rank", {"kv_lora_rank"});
  config.copy("query_rank", {"q_lora_rank"});
  config.need("rotary_size", {"qk_rope_head_dim"});
  config.need("value_size", {"v_head_dim"});
  config.set("head_size", config.whole("qk_nope_head_dim") + config.whole("qk_rope_head_dim"));
  config.copy("prediction_layers", {"num_nextn_predict_layers"});
}

void read_gpt_neox(ConfigReader& config) {
  read_llama(config);
  config.set("gated", "false");
}

void read_mpt(ConfigReader& config) {
  config.need("layers", {"n_layers"});
  config.need("hidden", {"d_model"});
  config.need("heads", {"n_heads"});
  config.need("vocabulary", {"vocab_size"});
  config.set("feed_forward", config.whole("expansion_ratio", 4) * config.whole("d_model"));
  config.set("gated", "false");
  config.set("tied", "true");
}

struct ModelFamily {
  const char* type;
  void (*read)(ConfigReader&);
};

constexpr auto model_families = std::to_array<ModelFamily>({
    {"llama", read_llama},
    {"mistral", read_mistral},
    {"mixtral", read_mixtral},
    {"qwen2", read_qwen},
    {"qwen3", read_qwen},
    {"qwen2_moe", read_qwen_experts},
    {"qwen3_moe", read_qwen_experts},
    {"deepseek", read_deepseek},
    {"deepseek_v2", read_latent_deepseek},
    {"deepseek_v3", read_latent_deepseek},
    {"kimi_k2", read_latent_deepseek},
    {"gpt_neox", read_gpt_neox},
    {"gpt_oss", read_gpt_oss},
    {"mpt", read_mpt},
});

const ModelFamily& family_of(Fields& config) {
  const std::vector<std::string> classes = config.texts("architectures");
  const std::string type = config.text("model_type", classes.empty() ? "" : classes.front());
  std::vector<std::string> known;
  for (const ModelFamily& family : model_families) {
    const std::string wanted = match_key(family.type);
    if (match_key(type) == wanted || match_key(type) == wanted + "forcausallm") return family;
    known.emplace_back(family.type);
  }
  if (type.empty()) config.require("model_type");
  refuse(
      Code::unknown_architecture,
      Message("the architecture {architecture}{} is not one that can be predicted", as_quoted(type),
              classes.empty() || classes.front() == type
                  ? ""
                  : Message(" ({class})", as_quoted(classes.front()))),
      fmt::format("Those that can are {}. For a plain transformer of another name, add an entry "
                  "under models in a catalog file.",
                  list_text(known)),
      "model_type",
      config.require(config.find("model_type") != nullptr ? "model_type" : "architectures").at);
}

}  // namespace

bool is_model_config(std::string_view name) {
  return lower(name).ends_with(".json");
}

YamlValue catalog_of_model_config(const std::string& bytes, const std::string& file) {
  const YamlValue document = parse_yaml(bytes, file);
  ConfigReader config(document);
  const ModelFamily& family = family_of(config.fields);
  family.read(config);
  config.set("name", fmt::format("A {} model", family.type));
  YamlValue catalog = YamlValue::map();
  catalog.set("models", YamlValue::map()).set(configured_model, std::move(config.facts));
  return catalog;
}

void set_configured_model(Catalog& catalog, const YamlValue& file) {
  add_new_entries(catalog, file);
  const Catalog fresh = load_catalog({file});
  const Entry& given = *std::ranges::find(fresh.entries, configured_model, &Entry::id);
  Entry& kept = *std::ranges::find(catalog.entries, configured_model, &Entry::id);
  Transformer& model = catalog.transformers[Id<Transformer>(kept.row)];
  const EntryId entry = model.entry;
  model = fresh.transformers[Id<Transformer>(given.row)];
  model.entry = entry;
  kept.facts = given.facts;
  kept.name = given.name;
}

}  // namespace railwright
