// Reads and checks the fields of a request.

#include "server/call.hpp"

#include <algorithm>

#include "server/archive.hpp"
#include "support/base64.hpp"

namespace railwright::server {
namespace {

constexpr int max_json_depth = 8;
constexpr int max_json_values = 100'000;

bool is_archive(const std::string& name) {
  return lower(name).ends_with(".zip");
}

}  // namespace

void refuse_field(const std::string& field, const std::string& wanted) {
  refuse(Code::bad_value, Message("the request's {field} must be {}", as_quoted(field), wanted),
         "docs/api.md gives the fields of each call.");
}

Call::Call(const std::string& body, const std::vector<std::string>& fields, UploadStore* store)
    : store_(store) {
  int values = 0;
  const auto within_limits = [&](int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) {
    if (depth > max_json_depth || ++values > max_json_values) {
      refuse(Code::limit_exceeded,
             Message("the request is over {max_depth} levels deep or has over {max_values} values",
                     max_json_depth, as_number(max_json_values)),
             "Send a spec as text, in the field spec.");
    }
    return true;
  };
  try {
    body_ = Json::parse(body, within_limits);
  } catch (const Json::exception&) {
    body_ = nullptr;
  }
  if (!body_.is_object()) {
    refuse(Code::bad_syntax, "the request's body is not a JSON object",
           R"(Send one such as {"spec": "{platform: dgx-h100, gpus: 1024}"}.)");
  }
  open(fields);
}

Call::Call(const Call& outer, const std::string& field)
    : context{.control = outer.context.control, .gpu_limit = outer.context.gpu_limit},
      body_(outer.object(field)),
      store_(outer.store_) {
  if (body_.empty()) refuse_field(field, "an object with a spec or a pack");
  open({"spec", "files", "pack"});
}

void Call::open(const std::vector<std::string>& fields) {
  for (const auto& field : body_.items()) {
    if (std::ranges::count(fields, field.key()) > 0) continue;
    refuse(Code::unknown_key, Message("this call takes no field {field}", as_quoted(field.key())),
           "It takes " + list_text(fields) + ".");
  }
  files_ = uploads("files");
  context.read = [this](const std::string& path, std::size_t max_bytes) {
    const auto pack = packs_.find(path.substr(0, path.rfind('/')));
    return (pack != packs_.end()
                ? files_in_memory(pack->second,
                                  "Give the whole pack, as its folder or as a zip archive.")
                : files_in_memory(
                      files_, "The server reads no file of its own: add this one under Files."))(
        path, max_bytes);
  };
}

bool Call::has(const std::string& field) const {
  return body_.contains(field) && !body_[field].is_null();
}

std::string Call::text(const std::string& field, const std::string& fallback) const {
  if (!has(field)) return fallback;
  if (!body_[field].is_string()) refuse_field(field, "text");
  return body_[field].get<std::string>();
}

std::string Call::required_text(const std::string& field) const {
  if (!has(field))
    refuse(Code::missing_key, Message("the request has no {field}", as_quoted(field)),
           "Add it, as text.");
  return text(field);
}

std::vector<std::string> Call::texts(const std::string& field) const {
  if (!has(field)) return {};
  const Json& list = body_[field];
  if (!list.is_array() || !std::ranges::all_of(list, &Json::is_string))
    refuse_field(field, "a list of texts");
  return list.get<std::vector<std::string>>();
}

Count Call::whole(const std::string& field, Count fallback, Count most) const {
  if (!has(field)) return fallback;
  const Json& number = body_[field];
  if (!number.is_number_unsigned() ||
      number.get<std::uint64_t>() > static_cast<std::uint64_t>(most))
    refuse_field(field, "a whole number from 0 to " + number_text(most));
  return number.get<Count>();
}

bool Call::flag(const std::string& field, bool fallback) const {
  if (!has(field)) return fallback;
  if (!body_[field].is_boolean()) refuse_field(field, "true or false");
  return body_[field].get<bool>();
}

Page Call::page() const {
  return {whole("offset", 0, Count{1} << 32U), whole("limit", 50, 1000)};
}

const Json& Call::object(const std::string& field) const {
  if (!has(field)) return no_object_;
  if (!body_[field].is_object()) refuse_field(field, "an object");
  return body_[field];
}

std::vector<std::pair<std::string, std::string>> Call::pairs(const std::string& field) const {
  std::vector<std::pair<std::string, std::string>> all;
  for (const auto& pair : object(field).items()) {
    if (!pair.value().is_string()) refuse_field(field, "an object of texts");
    all.emplace_back(pair.key(), pair.value().get<std::string>());
  }
  return all;
}

std::vector<const Json*> Call::objects(const std::string& field) const {
  if (!has(field) || !body_[field].is_array()) return {&object(field)};
  std::vector<const Json*> all;
  for (const Json& item : body_[field]) {
    if (!item.is_object()) refuse_field(field, "an object, or a list of them");
    all.push_back(&item);
  }
  return all;
}

Uploads Call::uploads_in(const Json& files, const std::string& field) const {
  const std::string wanted = R"(an object of file names, each with its text or {"base64": ...})";
  if (!files.is_object()) refuse_field(field, wanted);
  Uploads all;
  std::size_t kept_bytes = 0;
  for (const auto& file : files.items()) {
    const Json& content = file.value();
    const auto holds = [&](const char* key) {
      return content.contains(key) && content[key].is_string();
    };
    std::string& bytes = all[file.key()];
    if (content.is_string()) {
      bytes = content.get<std::string>();
    } else if (holds("base64")) {
      std::optional<std::string> decoded = from_base64(content["base64"].get<std::string>());
      if (!decoded) refuse_field(field, "valid base64");
      bytes = std::move(*decoded);
    } else if (holds("sha256") && store_ != nullptr) {
      const std::string hash = content["sha256"];
      const auto kept = store_->find(hash);
      if (!kept)
        refuse(Code::file_unreadable,
               Message("the server does not have the upload {sha256}", as_quoted(hash)),
               "Upload it again.", {}, {file.key()});
      if (kept_bytes += kept->size(); kept_bytes > UploadStore::max_bytes)
        refuse_field(field, "under 256 MB in all");
      bytes = *kept;
    } else {
      refuse_field(field, wanted);
    }
  }
  return all;
}

std::vector<InputFile> Call::inputs(const std::string& field) const {
  std::vector<InputFile> all;
  ArchiveRoom room;
  for (auto& [name, bytes] : uploads(field)) {
    if (!is_archive(name)) {
      all.push_back({name, std::move(bytes)});
      continue;
    }
    for (auto& [inner, content] : files_in_archive(bytes, name, room, context.control))
      all.push_back({join({name, inner}, "/"), std::move(content)});
  }
  return all;
}

std::vector<InputFile> Call::required_inputs(const std::string& field) const {
  std::vector<InputFile> all = inputs(field);
  if (all.empty()) refuse_field(field, "an object with a file in it");
  return all;
}

DesignSource Call::source() {
  if (!has("pack")) return {.path = spec_name, .text = required_text("spec")};
  if (has("spec")) refuse_field("pack", "left out where there is a spec");
  return packs_.contains(pack_name) ? DesignSource{.path = pack_name, .is_pack = true}
                                    : add_pack(pack_name, uploads("pack"));
}

std::string Call::source_hash() const {
  Sha256 hash;
  const auto add = [&](const std::string& text) {
    hash.add(std::to_string(text.size()) + ":" + text);
  };
  add(text("spec"));
  // A kept pack is named by its own hash, so it need not be read.
  add(has("pack") ? body_["pack"].dump() : "");
  for (const auto& [name, bytes] : files_) {
    if (has("pack")) break;
    add(name);
    add(bytes);
  }
  return hash.finish();
}

DesignSource Call::add_pack(const std::string& folder, Uploads files) {
  const std::string first = files.empty() ? "" : files.begin()->first;
  if (ArchiveRoom room; files.size() == 1 && is_archive(first))
    files = files_in_archive(files.begin()->second, first, room, context.control);
  constexpr std::string_view manifest = "manifest.json";
  std::set<std::string> roots;
  for (const auto& [name, bytes] : files) {
    if (("/" + name).ends_with("/" + std::string(manifest)))
      roots.insert(name.substr(0, name.size() - manifest.size()));
  }
  // What a pack sets aside is in a folder below its own.
  const std::string root = roots.empty() ? "" : *roots.begin();
  if (roots.empty() || !roots.rbegin()->starts_with(root))
    refuse(Code::unknown_format,
           roots.empty() ? Message("this is no pack: it has no manifest.json")
                         : Message("this holds several packs"),
           "Give one whole pack, as its folder or as a zip archive.", {},
           {files.empty() ? "" : first});
  Uploads& own = packs_[folder];
  for (auto& [name, bytes] : files) {
    if (name.starts_with(root)) own[name.substr(root.size())] = std::move(bytes);
  }
  return {.path = folder, .is_pack = true};
}

Reply json_reply(Json document, const Call& call) {
  add_diagnostics(document, call.context.warnings);
  return json_reply(document);
}

}  // namespace railwright::server
