#include <future>

#include "web/served.hpp"

namespace railwright::test {
namespace {

TEST(Serve, GivesTheCommandLinesAnswers) {
  const Scratch scratch;
  write_file(scratch / "spec.yaml", small_spec);
  const Served served;
  EXPECT_EQ(served.ask("design").body,
            shell("railwright design spec.yaml --json", scratch / "").out);
  EXPECT_EQ(served.ask("analyze").body,
            shell("railwright analyze spec.yaml --json", scratch / "").out);
  EXPECT_EQ(served.ask("explain", {{"thing", "gpu0002"}}).body,
            shell("railwright explain spec.yaml gpu0002 --json", scratch / "").out);
  const Answer refused =
      served.ask("design", {{"spec", "platform: dgx-h100\nnodes: 4\nsite: {rack_kw: 5}"}});
  EXPECT_EQ(refused.status, 422);
  EXPECT_EQ(refused.json()["diagnostics"][0]["line"], 3);
}

TEST(Serve, OpensEveryCableByItsLabelThroughPanelsToo) {
  const std::string spec = "{platform: dgx-h100, nodes: 64, cabling.structured: true}";
  const Served served;
  const Json rows =
      served.ask("rows", {{"spec", spec}, {"query", "panel"}, {"limit", 1000}}).json()["rows"];
  ASSERT_GT(rows.size(), 100);
  for (std::size_t i = 0; i < rows.size(); i += 97) {
    EXPECT_EQ(served.ask("search", {{"spec", spec}, {"query", rows[i]["cable"]}})
                  .json()["matches"][0]["name"],
              rows[i]["cable"]);
    EXPECT_THAT(served.ask("thing", {{"spec", spec}, {"thing", rows[i]["cable"]}}).body,
                HasSubstr(", then "));
  }
}

TEST(Serve, AnswersOnlyToItsOwnNamesAndPages) {
  const Served served({.names = {"Design.Test"}});
  const std::string own = "localhost:" + std::to_string(served.port());
  for (const std::string& host : Words{own, "[::1]:9", "design.test"})
    EXPECT_EQ(served.send("GET", "/", {{"Host", host}}).status, 200) << host;
  for (const char* host : {"other.test", "localhost.other.test", "127.0.0.1.other.test:80"})
    EXPECT_EQ(served.send("GET", "/", {{"Host", host}}).status, 403) << host;
  const auto from = [&](const std::string& origin) {
    return served
        .send("POST", "/api/start",
              {{"Host", own}, {"Origin", origin}, {"Content-Type", "application/json"}}, "{}")
        .status;
  };
  EXPECT_EQ(from("http://" + own), 200);
  for (const char* origin : {"http://other.test", "http://localhost:1", "null"})
    EXPECT_EQ(from(origin), 403) << origin;
}

TEST(Serve, GuardsEveryCallByEachHeader) {
  const Served served;
  Words paths{"/api/progress"};
  for (const server::Endpoint& endpoint : server::endpoints())
    paths.push_back("/api/" + std::string(endpoint.name));
  const std::vector<std::tuple<std::string, std::string, int>> faults{
      {"Host", "other.test", 403},       {"Origin", "http://other.test", 403},
      {"Range", "bytes=0-1", 400},       {"Content-Type", "text/plain", 415},
      {"Content-Encoding", "gzip", 415}, {"Transfer-Encoding", "chunked", 411}};
  const auto expect_guarded = [](const Answer& answer) {
    const auto header = [&](const char* name) {
      return answer.headers.contains(name) ? answer.headers.find(name)->second : "";
    };
    EXPECT_THAT(header("Content-Security-Policy"),
                AllOf(HasSubstr("default-src 'self';"), HasSubstr("frame-ancestors 'none'"),
                      Not(HasSubstr("script-src"))));
    EXPECT_EQ(header("X-Content-Type-Options"), "nosniff");
    EXPECT_EQ(header("Referrer-Policy"), "no-referrer");
    EXPECT_EQ(header("Cache-Control"), "no-store");
    EXPECT_EQ(header("Access-Control-Allow-Origin"), "");
  };
  expect_guarded(served.send("GET", "/"));
  for (const std::string& path : paths) {
    SCOPED_TRACE(path);
    expect_guarded(
        served.send("POST", path, {{"Content-Type", "application/json"}}, R"({"x": 1})"));
    EXPECT_EQ(served.send("GET", path).status, 405);
    for (const auto& [name, value, status] : faults) {
      httplib::Headers headers{{name, value}};
      if (name != "Content-Type") headers.emplace("Content-Type", "application/json");
      const Answer answer = served.send("POST", path, headers);
      EXPECT_EQ(answer.status, status) << name;
      expect_guarded(answer);
    }
  }
}

TEST(Serve, ReadsNoPathThatARequestNames) {
  const Scratch scratch;
  const std::string catalog = "platforms: {mine: {extends: dgx-h100, name: Ours}}\n";
  write_file(scratch / "mine.yaml", catalog);
  write_file(scratch / "prices.csv", "part,price\ndgx-h100,1\n");
  const Served served;
  const std::string spec = "{platform: mine, nodes: 1, catalog: [" + (scratch / "mine.yaml") + "]}";
  EXPECT_THAT(served.ask("design", {{"spec", spec}}).body,
              HasSubstr("'mine.yaml' has not been uploaded"));
  EXPECT_THAT(
      served.ask("design", {{"spec", small_spec + ("prices: " + (scratch / "prices.csv"))}}).body,
      HasSubstr("'prices.csv' has not been uploaded"));
  EXPECT_EQ(served.ask("design", {{"spec", spec}, {"files", {{"mine.yaml", catalog}}}}).status,
            200);
  EXPECT_EQ(served.send("GET", scratch / "mine.yaml").status, 404);
  // "part,price\ndgx-h100,5\n", for four nodes.
  const Json upload{{"p.csv", {{"base64", "cGFydCxwcmljZQpkZ3gtaDEwMCw1Cg=="}}}};
  EXPECT_EQ(
      served.ask("design", {{"spec", small_spec + std::string("prices: p.csv")}, {"files", upload}})
          .json()["cost"]["total"],
      20);
}

TEST(Serve, RefusesADesignOverItsLimitHoweverItIsGiven) {
  const Served served({.gpu_limit = 64});
  for (const char* size : {"gpus: 65", "nodes: 9", "racks: 3", "nodes: 1, grow_to.gpus: 128",
                           "nodes: 1, grow_to.racks: 3"}) {
    const Answer answer =
        served.ask("design", {{"spec", "{platform: dgx-h100, " + std::string(size) + "}"}});
    EXPECT_THAT(answer.body, HasSubstr("over this server's limit of 64")) << size;
  }
  EXPECT_EQ(served.ask("design", {{"spec", "{platform: gb200-nvl72, racks: 1}"}}).code(),
            "LIMIT_EXCEEDED");
  EXPECT_EQ(served.ask("design", {{"spec", "{platform: dgx-h100, racks: 2}"}}).status, 200);
  const Json larger = Json::array({"nodes=2,9"});
  EXPECT_EQ(
      served.post("compare", Json{{"specs", {{"a", small_spec}}}, {"vary", larger}}.dump()).code(),
      "LIMIT_EXCEEDED");
  EXPECT_EQ(served.ask("explore", {{"vary", larger}}).code(), "LIMIT_EXCEEDED");
  EXPECT_EQ(served.ask("explore", {{"size", "budget"}, {"constraints", {{"max_kw", 500}}}}).code(),
            "LIMIT_EXCEEDED");
}

TEST(Serve, OutlivesBadRequests) {
  const Served served;
  for (const std::string& body :
       Words{"[]", "{", "\xFF", R"({"spec": 1})", R"({"spek": ""})", R"({"spec": "a: [1"})",
             R"({"spec": "", "files": {"a": {"base64": "?"}}})", std::string(100'000, '[')}) {
    for (const server::Endpoint& endpoint : server::endpoints()) {
      const Answer answer = served.post(std::string(endpoint.name), body);
      EXPECT_EQ(answer.status, 400) << endpoint.name << " " << body.substr(0, 40);
      EXPECT_NE(answer.code(), "");
    }
  }
  EXPECT_EQ(served.ask("rows", {{"limit", 1001}}).status, 400);
  EXPECT_EQ(served.ask("rows", {{"offset", -1}}).status, 400);
  EXPECT_EQ(served.post("design", std::string(server::max_request_bytes + 1, ' ')).status, 413);
  EXPECT_EQ(served.send("POST", "/api/design", {{"Content-Type", "text/plain"}}).status, 415);
  EXPECT_EQ(served.send("GET", "/api/design").status, 405);
  EXPECT_EQ(served.send("GET", "/" + std::string(9000, 'a')).status, 414);
  EXPECT_EQ(served.ask("design").status, 200);
}

TEST(Serve, TurnsAwayPartOfABurstAndGoesOn) {
  const Served served({.max_working = 1, .max_waiting = 2});
  std::vector<std::future<int>> burst;
  burst.reserve(24);
  for (int i = 1; i <= 24; ++i) {
    burst.push_back(std::async(std::launch::async, [&, i] {
      return served
          .ask("design", {{"spec", "{platform: dgx-h100, nodes: " + std::to_string(64 + i) + "}"}})
          .status;
    }));
  }
  std::set<int> statuses;
  for (std::future<int>& status : burst) statuses.insert(status.get());
  EXPECT_THAT(statuses, ElementsAre(200, 503));
  EXPECT_EQ(served.ask("design").status, 200);
}

TEST(Serve, StopsWorkThatPassesItsTime) {
  const Served served({.longest = std::chrono::milliseconds(1)});
  const Answer answer = served.ask("design", {{"spec", "{platform: dgx-b300, gpus: 131072}"}});
  EXPECT_EQ(answer.status, 504);
  EXPECT_EQ(answer.code(), "INTERRUPTED");
}

server::Call call_for(const std::string& spec) {
  return {Json{{"spec", spec}}.dump(), {"spec"}};
}

TEST(Serve, HalfTypedSpecsEvictNoDesign) {
  server::DesignCache cache;
  server::Call good = call_for(small_spec);
  const auto kept = cache.report_data_of(good);
  for (const char* spec : {"p", "pl: [", "platform:", "platform: d", "platform: dgx-h100"}) {
    server::Call bad = call_for(spec);
    EXPECT_THAT(refusal_by([&] { cache.report_data_of(bad); }), Not(IsEmpty()));
  }
  EXPECT_EQ(cache.report_data_of(good), kept);
}

TEST(Serve, AStopReachesTheWorkOnADesignThatIsBuilt) {
  server::DesignCache cache;
  // NOLINTNEXTLINE(misc-const-correctness): request_stop() is const only in libstdc++.
  std::stop_source source;
  source.request_stop();
  server::Call first = call_for(small_spec);
  cache.report_data_of(first);
  const std::map<std::string, Json> calls{{"sections", {{"sections", {"failures"}}}},
                                          {"report", Json::object()},
                                          {"export", {{"format", "acceptance"}}},
                                          {"outage", {{"fail", {"gpu0001"}}}},
                                          {"pack", Json::object()}};
  for (auto [name, body] : calls) {
    const server::Endpoint& endpoint =
        *std::ranges::find(server::endpoints(), name, &server::Endpoint::name);
    body["spec"] = small_spec;
    server::Call call(body.dump(), endpoint.fields);
    call.context.control.stop = source.get_token();
    EXPECT_THROW(endpoint.answer(call, cache), Stopped) << name;
  }
}

TEST(Serve, RefusesAPortInUse) {
  const Served served;
  const Outcome outcome =
      shell("timeout 20 railwright serve --port " + std::to_string(served.port()));
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("of '127.0.0.1'"));
}

TEST(Serve, EveryCallIsDocumented) {
  const std::string page = file_text(source_path("docs/api.md"));
  for (const server::Endpoint& endpoint : server::endpoints()) {
    const std::size_t row = page.rfind("\n| `" + std::string(endpoint.name) + "` |");
    ASSERT_NE(row, std::string::npos) << endpoint.name;
    for (const std::string& field : endpoint.fields) {
      if (field == "spec" || field == "files" || field == "pack") continue;
      EXPECT_THAT(page.substr(row, page.find('\n', row + 1) - row), HasSubstr("`" + field + "`"));
    }
  }
}

}  // namespace
}  // namespace railwright::test
