// A Hugging Face config.json as a catalog file.

#pragma once

#include <string>
#include <string_view>

#include "model/catalog/catalog.hpp"
#include "support/files/yaml_value.hpp"

namespace railwright {

/// The ID of the entry that a config.json becomes.
constexpr const char* configured_model = "from-config";

/// Whether the name of a model is that of a file.
bool is_model_config(std::string_view name);

/// A catalog file with the one model. Refuses an architecture that it does not know, by its name.
YamlValue catalog_of_model_config(const std::string& bytes, const std::string& file);

/// Puts that model into `catalog`, in place of any that an earlier file gave.
void set_configured_model(Catalog& catalog, const YamlValue& file);

}  // namespace railwright
