#include "evaluate/training/layer.hpp"
#include "helpers/support.hpp"
#include "model/catalog/model_config.hpp"

namespace railwright::test {
namespace {

ModelSize size_in(const Catalog& catalog, const std::string& id) {
  return size_of(
      catalog.transformers[catalog.row_of<Transformer>(catalog.require(id, {Section::models}))],
      4096);
}

ModelSize size_of_config(const std::string& json) {
  return size_in(load_catalog({catalog_of_model_config(json, "config.json")}), configured_model);
}

TEST(Models, EachHasItsPublishedParameters) {
  // In billions, from the makers' model cards and papers: all, and those that a token meets.
  const std::map<std::string, std::pair<double, double>> published{
      {"llama3-8b", {8.03, 0}},       {"llama3-70b", {70.6, 0}},    {"llama3-405b", {405, 0}},
      {"mixtral-8x7b", {46.7, 12.9}}, {"mixtral-8x22b", {141, 39}}, {"qwen3-32b", {32.8, 0}},
      {"qwen3-30b", {30.5, 3.3}},     {"qwen3-235b", {235, 22}},    {"deepseek-v3", {671, 37}},
      {"kimi-k2", {1026, 32.6}},      {"gpt-oss-120b", {116.8, 0}}, {"gpt-neox-20b", {20.6, 0}},
      {"mpt-7b", {6.659, 0}},         {"mpt-13b", {12.85, 0}},      {"mpt-30b", {29.98, 0}},
      {"mpt-70b", {64.86, 0}}};
  const Catalog catalog = load_catalog();
  ASSERT_EQ(catalog.transformers.size(), published.size());
  for (const auto& [id, counts] : published) {
    const ModelSize size = size_in(catalog, id);
    EXPECT_NEAR(size.parameters / 1e9 / counts.first, 1, 0.01) << id;
    if (counts.second > 0) {
      EXPECT_NEAR(size.active_parameters / 1e9 / counts.second, 1, 0.02) << id;
    }
  }
}

TEST(Models, AConfigOfEachFamilyHasItsPublishedParameters) {
  const std::vector<std::pair<std::string, double>> configs{
      // Llama 2 7B, Llama 3.2 1B and Mistral 7B.
      {R"("model_type": "llama", "num_hidden_layers": 32, "hidden_size": 4096, "num_attention_heads": 32,
          "intermediate_size": 11008, "vocab_size": 32000, "rope_scaling": null)",
       6.738},
      {R"("architectures": ["LlamaForCausalLM"], "num_hidden_layers": 16, "hidden_size": 2048,
          "num_attention_heads": 32, "num_key_value_heads": 8, "head_dim": 64, "intermediate_size": 8192,
          "vocab_size": 128256, "tie_word_embeddings": true)",
       1.236},
      {R"("model_type": "mistral", "num_hidden_layers": 32, "hidden_size": 4096, "num_attention_heads": 32,
          "num_key_value_heads": 8, "intermediate_size": 14336, "vocab_size": 32000, "sliding_window": 4096)",
       7.24},
      {R"("model_type": "mixtral", "num_hidden_layers": 32, "hidden_size": 4096, "num_attention_heads": 32,
          "num_key_value_heads": 8, "intermediate_size": 14336, "vocab_size": 32000, "sliding_window": null,
          "num_local_experts": 8, "num_experts_per_tok": 2)",
       46.7},
      // Qwen2.5 72B and Qwen1.5 MoE A2.7B.
      {R"("model_type": "qwen2", "num_hidden_layers": 80, "hidden_size": 8192, "num_attention_heads": 64,
          "num_key_value_heads": 8, "intermediate_size": 29568, "vocab_size": 152064,
          "use_sliding_window": false, "sliding_window": 131072)",
       72.7},
      {R"("model_type": "qwen2_moe", "num_hidden_layers": 24, "hidden_size": 2048, "num_attention_heads": 16,
          "intermediate_size": 5632, "vocab_size": 151936, "num_experts": 60, "num_experts_per_tok": 4,
          "moe_intermediate_size": 1408, "shared_expert_intermediate_size": 5632, "mlp_only_layers": [])",
       14.3},
      // DeepSeek-V2-Lite and Pythia 6.9B.
      {R"("model_type": "deepseek_v2", "num_hidden_layers": 27, "hidden_size": 2048, "num_attention_heads": 16,
          "intermediate_size": 10944, "vocab_size": 102400, "n_routed_experts": 64, "num_experts_per_tok": 6,
          "n_shared_experts": 2, "moe_intermediate_size": 1408, "first_k_dense_replace": 1, "q_lora_rank": null,
          "kv_lora_rank": 512, "qk_nope_head_dim": 128, "qk_rope_head_dim": 64, "v_head_dim": 128)",
       15.7},
      {R"("model_type": "gpt_neox", "num_hidden_layers": 32, "hidden_size": 4096, "num_attention_heads": 32,
          "intermediate_size": 16384, "vocab_size": 50432, "tie_word_embeddings": false)",
       6.857}};
  for (const auto& [keys, billions] : configs)
    EXPECT_NEAR(size_of_config("{" + keys + "}").parameters / 1e9 / billions, 1, 0.01) << keys;
}

TEST(Models, AnUnknownArchitectureIsNamedAndNotGuessed) {
  const std::vector<Diagnostic> refusal = refusal_by([] {
    size_of_config(
        R"({"architectures": ["JambaForCausalLM"], "num_hidden_layers": 32, "hidden_size": 4096,
        "model_type": "jamba", "num_attention_heads": 32, "intermediate_size": 14336, "vocab_size": 65536})");
  });
  const Diagnostic& error = diagnostic_of(refusal, Code::unknown_architecture);
  EXPECT_THAT(error.message, AllOf(HasSubstr("'jamba'"), HasSubstr("JambaForCausalLM")));
  EXPECT_EQ(error.where.line, 2);
  EXPECT_THAT(refusal_by([] { size_of_config(R"({"model_type": "llama"})"); }).at(0).message,
              HasSubstr("num_hidden_layers"));
}

TEST(Models, ExpertsWithoutTheirCountAreNotTakenForDense) {
  const std::vector<Diagnostic> refusal = refusal_by([] {
    size_of_config(
        R"({"model_type": "deepseek", "num_hidden_layers": 2, "hidden_size": 64, "vocab_size": 9,
        "num_attention_heads": 4, "intermediate_size": 256, "num_experts_per_tok": 8})");
  });
  EXPECT_THAT(refusal.at(0).message, HasSubstr("n_routed_experts"));
}

TEST(Models, APackKeepsTheModelOfItsSpecsConfig) {
  const Design design = design_of(
      "{platform: dgx-h100, nodes: 2, workload: {model: m/config.json, batch: 8, sequence: 512, "
      "tp: 2}, cost: {years: 3}}",
      {{"config.json", R"({"model_type": "gpt_neox", "num_hidden_layers": 2, "hidden_size": 64,
          "num_attention_heads": 4, "intermediate_size": 256, "vocab_size": 100})"}});
  const Design again = opened(pack_of(design));
  EXPECT_EQ(size_in(again.catalog, again.workload.model).parameters,
            (2 * 12 * 64 * 64) + (5 * 64) + (2 * 100 * 64));
  EXPECT_EQ(again.workload.degrees.tp, 2);
  EXPECT_EQ(again.cost_terms.years, 3);

  Design revised = again;
  set_configured_model(revised.catalog, catalog_of_model_config(R"({"model_type": "gpt_neox",
      "num_hidden_layers": 3, "hidden_size": 64, "num_attention_heads": 4,
      "intermediate_size": 256, "vocab_size": 100})",
                                                                "new.json"));
  for (const Design& each : {revised, opened(pack_of(revised))}) {
    EXPECT_EQ(size_in(each.catalog, each.workload.model).parameters,
              (3 * 12 * 64 * 64) + (7 * 64) + (2 * 100 * 64));
  }
}

}  // namespace
}  // namespace railwright::test
