// The server's calls. Each only translates between JSON and an operation of src/api.

#pragma once

#include <string_view>
#include <vector>

#include "server/design_cache.hpp"

namespace railwright::server {

/// Throws a Refusal for what it cannot answer.
using Answer = Reply(Call& call, DesignCache& cache);

/// POST /api/NAME.
struct Endpoint {
  std::string_view name;
  std::vector<std::string> fields;
  Answer* answer;
};

const std::vector<Endpoint>& endpoints();

}  // namespace railwright::server
