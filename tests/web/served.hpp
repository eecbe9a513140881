#pragma once

#include <thread>

#include <httplib.h>

#include "helpers/support.hpp"
#include "server/api.hpp"
#include "server/server.hpp"

namespace railwright::test {

inline constexpr const char* small_spec = "platform: dgx-h100\nnodes: 4\n";

struct Answer {
  int status = 0;
  std::string body;
  httplib::Headers headers;

  [[nodiscard]] Json json() const { return Json::parse(body); }
  [[nodiscard]] std::string code() const { return json()["diagnostics"][0]["code"]; }
};

/// A server of our own on a free port of loopback.
class Served {
 public:
  explicit Served(server::ServeOptions options = {}) {
    options.port = 0;
    server_ = std::make_unique<server::Server>(options);
    thread_ = std::thread([this] { server_->run(); });
    EXPECT_EQ(send("GET", "/").status, 200);
  }
  Served(const Served&) = delete;
  Served& operator=(const Served&) = delete;
  ~Served() {
    server_->stop();
    thread_.join();
  }

  [[nodiscard]] int port() const { return server_->port(); }

  [[nodiscard]] Answer send(const std::string& method, const std::string& path,
                            const httplib::Headers& headers = {},
                            const std::string& body = {}) const {
    httplib::Client client("127.0.0.1", port());
    client.set_read_timeout(120);
    httplib::Request request;
    request.method = method;
    request.path = path;
    request.headers = headers;
    request.body = body;
    const httplib::Result result = client.send(request);
    return result ? Answer{result->status, result->body, result->headers} : Answer();
  }

  [[nodiscard]] Answer post(const std::string& call, const std::string& body) const {
    return send("POST", "/api/" + call, {{"Content-Type", "application/json"}}, body);
  }

  [[nodiscard]] Answer ask(const std::string& call, Json fields = Json::object()) const {
    if (!fields.contains("pack")) fields.emplace("spec", small_spec);
    return post(call, fields.dump());
  }

 private:
  std::unique_ptr<server::Server> server_;
  std::thread thread_;
};

}  // namespace railwright::test
