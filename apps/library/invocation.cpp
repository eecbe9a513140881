// Translates between the public types and those of src/api.

#include "library/invocation.hpp"

namespace railwright::api {

std::string version() {
  return RAILWRIGHT_VERSION;
}

Error::Error(const std::string& message, int status, std::string json)
    : std::runtime_error(message),
      status_(status),
      json_(std::make_shared<const std::string>(std::move(json))) {}

Monitor::Monitor() : state_(std::make_shared<State>()) {}

void Monitor::stop() const {
  state_->stop.request_stop();
}

std::string Monitor::stage() const {
  const std::scoped_lock lock(state_->mutex);
  return state_->stage;
}

Invocation::Invocation(const Options& options, const Monitor& monitor) {
  for (const auto& [name, value] : options)
    given.options[replace_all(name, "_", "-")].push_back(value);
  std::ignore = given.has("all");
  context.control = {monitor.state_->stop.get_token(),
                     [state = monitor.state_](std::string_view stage) {
                       const std::scoped_lock lock(state->mutex);
                       state->stage = stage;
                     }};
  context.control.poll();
}

void Invocation::fail(const std::vector<Diagnostic>& diagnostics) {
  throw Error(diagnostics_text(diagnostics, {}), exit_status(diagnostics),
              json_text(diagnostics_json(diagnostics)));
}

const Design& Invocation::design_of(const Cluster& cluster) {
  for (const Diagnostic& warning : cluster.state_->warnings) context.warnings.add(warning);
  return cluster.state_->design;
}

DesignSource Invocation::source_of(const Source& source) {
  if (source.spec)
    return {source.path.empty() ? "<spec>" : source.path, given.overrides, source.spec};
  if (!source.cluster) return railwright::source_of(source.path, given);
  const std::string folder =
      ++packs_ == 1 ? "<cluster>" : "<cluster " + std::to_string(packs_) + ">";
  DesignSource pack = pack_in_memory(source.cluster->state_->design, folder, context);
  pack.overrides = given.overrides;
  return pack;
}

Cluster Invocation::cluster_of(Design design) const {
  return Cluster(std::make_shared<const Cluster::State>(
      Cluster::State{std::move(design), context.warnings.all()}));
}

Result Invocation::result_of(int status, Json document, const std::string& text,
                             const std::vector<OutputFile>& files) const {
  add_diagnostics(document, context.warnings);
  Result result{status, json_text(document), text + diagnostics_text(context.warnings.all(), {})};
  for (const OutputFile& file : files) result.files[file.name] = bytes_of(file, context.control);
  return result;
}

}  // namespace railwright::api
