// Listens, guards and routes HTTP requests.

#include "server/server.hpp"

#include <algorithm>

#include <httplib.h>

#include "api/operations/export.hpp"
#include "server/api.hpp"
#include "server/assets.hpp"
#include "server/clients.hpp"
#include "server/request_limiter.hpp"

namespace railwright::server {
namespace {

using httplib::Request;
using httplib::Response;

/// A connection has a thread, so this many slow ones leave room for others.
constexpr std::size_t max_connections = 256;

/// The library tells a handler nothing of its connection, and runs it on the connection's thread.
thread_local ClientWatch::Client* this_client = nullptr;

constexpr std::string_view progress_path = "/api/progress";

Reply failure(int status, Code code, const Message& message, std::string fix) {
  return json_reply(diagnostics_json({{code, message, std::move(fix)}}), status);
}

void send_reply(Reply reply, Response& response, ClientWatch::Duration patience) {
  this_client->begin_transfer(patience, reply.body.size());
  response.status = reply.status;
  if (reply.status == 503) response.set_header("Retry-After", "1");
  if (!reply.download.empty()) {
    std::ranges::replace_if(reply.download, [](char c) { return !is_name_character(c); }, '-');
    response.set_header("Content-Disposition", "attachment; filename=\"" + reply.download + "\"");
  }
  if (!reply.diagnostics.empty()) {
    const Json list = diagnostics_list(reply.diagnostics);
    response.set_header("Railwright-Diagnostics", list.dump(-1, ' ', true));
  }
  if (reply.body.empty()) return;
  // A provider keeps the library from compressing, which on loopback takes longer than the design.
  const auto body = std::make_shared<const std::string>(std::move(reply.body));
  response.set_content_provider(
      body->size(), reply.type,
      [body](std::size_t at, std::size_t length, httplib::DataSink& sink) {
        return at < body->size() &&
               sink.write(body->data() + at, std::min(length, body->size() - at));
      });
}

Reply busy() {
  return failure(503, Code::limit_exceeded, "the server is busy", "Try again in a moment.");
}

Reply asset_at(const std::string& path) {
  static const std::map<std::string, std::string> types{{"html", "text/html; charset=utf-8"},
                                                        {"css", "text/css; charset=utf-8"},
                                                        {"js", "text/javascript; charset=utf-8"},
                                                        {"svg", "image/svg+xml"}};
  const std::string wanted = path == "/" ? "/index.html" : path;
  for (const auto& [folder, files] :
       {std::pair("/", embedded_app()), std::pair("/styles/", embedded_styles())}) {
    for (const EmbeddedFile& file : files) {
      if (folder + std::string(file.name) == wanted)
        return {std::string(file.text), types.at(wanted.substr(wanted.rfind('.') + 1))};
    }
  }
  return failure(404, Code::usage, Message("there is nothing at {url}", as_quoted(path)),
                 "The app is at /.");
}

/// A Host header without its port or brackets.
std::string host_name(const std::string& host) {
  if (host.starts_with('[')) return lower(host.substr(1, host.find(']') - 1));
  return lower(host.substr(0, host.find(':')));
}

/// Refuses a body that could not be bounded before it is read.
std::optional<Reply> fault_of_body(const Request& request) {
  if (!request.has_header("Content-Length") || request.has_header("Transfer-Encoding"))
    return failure(411, Code::usage, "the request does not state its length",
                   "Send Content-Length.");
  if (!lower(request.get_header_value("Content-Type")).starts_with("application/json") ||
      request.has_header("Content-Encoding")) {
    return failure(415, Code::usage, "the request's body is not plain JSON",
                   "Send Content-Type: application/json, with no Content-Encoding.");
  }
  return std::nullopt;
}

}  // namespace

class Server::Site : public httplib::Server {
 public:
  explicit Site(ServeOptions options)
      : options_(std::move(options)), limiter_(options_.max_working, options_.max_waiting) {
    new_task_queue = [] { return new httplib::ThreadPool(max_connections); };
    set_tcp_nodelay(true);
    set_payload_max_length(max_request_bytes);
    // The library's own choice would let a second server share the port unnoticed.
    set_socket_options([](socket_t socket) {
      const int yes = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    set_default_headers({{"Content-Security-Policy",
                          "default-src 'self'; img-src 'self' data:; base-uri 'none'; "
                          "form-action 'none'; frame-ancestors 'none'"},
                         {"Railwright", RAILWRIGHT_VERSION},
                         {"X-Content-Type-Options", "nosniff"},
                         {"Referrer-Policy", "no-referrer"},
                         {"Cache-Control", "no-store"}});
    set_pre_routing_handler([this](const Request& request, Response& response) {
      std::optional<Reply> reply = answer_from_headers(request);
      if (!reply) return HandlerResponse::Unhandled;
      send_reply(std::move(*reply), response, options_.patience);
      return HandlerResponse::Handled;
    });
    for (const Endpoint& endpoint : endpoints()) {
      Post("/api/" + std::string(endpoint.name),
           [this, &endpoint](const Request& request, Response& response) {
             Reply reply = answer_in_turn(endpoint, request);
             // A browser logs each 4xx as an error, and a half-typed spec is none.
             if (reply.status != 200 && request.get_param_value("status") == "200")
               response.set_header("Railwright-Status",
                                   std::to_string(std::exchange(reply.status, 200)));
             send_reply(std::move(reply), response, options_.patience);
           });
    }
    Post(std::string(progress_path), [this](const Request& request, Response& response) {
      send_reply(
          json_reply(json_document({{"stage", clients_.stage_of(request.get_param_value("job"))}})),
          response, options_.patience);
    });
    set_error_handler(HandlerWithResponse([](const Request& /*request*/, Response& response) {
      if (response.content_provider_) return HandlerResponse::Unhandled;
      const Reply reply = response.status == 413
                              ? failure(413, Code::limit_exceeded,
                                        Message("the request is over the limit of {limit_mb} MB",
                                                max_request_bytes >> 20U),
                                        "Use the command line for files of this size.")
                              : failure(response.status, Code::usage, "the request is malformed",
                                        "See docs/api.md.");
      response.set_content(reply.body, reply.type);
      return HandlerResponse::Handled;
    }));
    open();
  }

  [[nodiscard]] int port() const { return options_.port; }

 private:
  /// One request to a connection: a refused one's body is left unread, and must never be taken for
  /// the next.
  bool process_and_close_socket(socket_t socket) override {
    bool answered = false;
    {
      ClientWatch::Client client(clients_, socket, options_.patience);
      this_client = &client;
      answered = answer_once(*this, socket);
      this_client = nullptr;
    }
    shutdown(socket, SHUT_RDWR);
    close(socket);
    return answered;
  }

  /// Newer releases of the library take a limit of time and the two addresses as well.
  template <typename Self>
  static bool answer_once(Self& site, socket_t socket) {
    bool closed = false;
    const auto answer = [&](auto& stream) {
      if constexpr (requires { site.process_request(stream, true, closed, nullptr); }) {
        return site.process_request(stream, true, closed, nullptr);
      } else {
        Request ends;
        stream.get_remote_ip_and_port(ends.remote_addr, ends.remote_port);
        stream.get_local_ip_and_port(ends.local_addr, ends.local_port);
        return site.process_request(stream, ends.remote_addr, ends.remote_port, ends.local_addr,
                                    ends.local_port, true, closed, nullptr);
      }
    };
    using httplib::detail::process_client_socket;
    const auto read = site.read_timeout_sec_;
    const auto write = site.write_timeout_sec_;
    if constexpr (requires { process_client_socket(socket, read, 0, write, 0, answer); }) {
      return process_client_socket(socket, read, 0, write, 0, answer);
    } else {
      return process_client_socket(socket, read, 0, write, 0, 0, std::chrono::steady_clock::now(),
                                   answer);
    }
  }

  [[nodiscard]] std::optional<Reply> admit_body(const Request& request) const {
    if (std::optional<Reply> fault = fault_of_body(request)) return fault;
    const std::size_t bytes =
        std::strtoull(request.get_header_value("Content-Length").c_str(), nullptr, 10);
    if (this_client->begin_transfer(options_.patience, std::min(bytes, max_request_bytes)))
      return std::nullopt;
    return busy();
  }

  void open() {
    const int asked = options_.port;
    if (asked == 0) options_.port = bind_to_any_port(options_.address);
    if (asked == 0 ? options_.port < 0 : !bind_to_port(options_.address, asked)) {
      refuse(
          Code::usage,
          Message("cannot listen on port {port} of {address}", asked, as_quoted(options_.address)),
          "The port may be in use. Choose another with --port, or any free one with --port 0.");
    }
    // A page opens more connections at once than the library's queue of five holds.
    ::listen(svr_sock_, SOMAXCONN);
  }

  /// A page elsewhere can point its own name at this machine, so the name must be one of ours.
  [[nodiscard]] bool is_own(const Request& request) const {
    const std::string name = host_name(request.get_header_value("Host"));
    return request.get_header_value_count("Host") == 1 && !name.empty() &&
           (name == "localhost" || name == "127.0.0.1" || name == "::1" ||
            name == request.local_addr || name == lower(options_.address) ||
            std::ranges::count(options_.names, name, lower) > 0);
  }

  /// Every answer that needs no body: refusals, and the app's files.
  [[nodiscard]] std::optional<Reply> answer_from_headers(const Request& request) const {
    const std::string host = request.get_header_value("Host");
    if (!is_own(request)) {
      return failure(403, Code::usage,
                     Message("this server does not answer to the name {host}", as_quoted(host)),
                     "Use the address that it printed, or start it with --allow-host NAME.");
    }
    if (const std::string origin = request.get_header_value("Origin");
        request.has_header("Origin") && origin != "http://" + host && origin != "https://" + host) {
      return failure(
          403, Code::usage,
          Message("this server takes no request from a page of {origin}", as_quoted(origin)),
          "Use its own app, or a program that sends no Origin.");
    }
    if (request.has_header("Range"))
      return failure(400, Code::usage, "this server sends no part of an answer",
                     "Leave out Range.");
    const bool is_call =
        request.path == progress_path || std::ranges::any_of(endpoints(), [&](const Endpoint& e) {
          return request.path == "/api/" + std::string(e.name);
        });
    if (is_call && request.method == "POST") return admit_body(request);
    if (is_call)
      return failure(405, Code::usage, "this call takes only POST", "Post a JSON object to it.");
    if (request.method == "GET" || request.method == "HEAD") return asset_at(request.path);
    return failure(404, Code::usage, Message("there is no call {url}", as_quoted(request.path)),
                   "docs/api.md lists them.");
  }

  Reply answer_in_turn(const Endpoint& endpoint, const Request& request) {
    ClientWatch::Client& client = *this_client;
    const Control control{client.begin_work(options_.longest, request.get_param_value("job")),
                          [&client](std::string_view stage) { client.set_stage(stage); }};
    client.set_stage("waiting for a turn");
    if (!limiter_.take(control.stop)) return busy();
    client.set_stage("");
    const std::unique_ptr<RequestLimiter, void (*)(RequestLimiter*)> turn(
        &limiter_, [](RequestLimiter* limiter) { limiter->give_back(); });
    try {
      Call call(request.body, endpoint.fields, &uploads_);
      call.context.control = control;
      call.context.gpu_limit = options_.gpu_limit;
      return endpoint.answer(call, cache_);
    } catch (const Stopped&) {
      return failure(504, Code::interrupted, "the work passed this server's limit of time",
                     "Use the command line.");
    } catch (const Refusal& refusal) {
      return json_reply(diagnostics_json(refusal.diagnostics()),
                        exit_status(refusal.diagnostics()) == 2 ? 400 : 422);
    } catch (const std::exception& error) {
      return failure(500, Code::internal_error, Message("{}", error.what()),
                     "This is a fault in Railwright. Please report it, with the spec.");
    }
  }

  ServeOptions options_;
  DesignCache cache_;
  UploadStore uploads_;
  ClientWatch clients_;
  RequestLimiter limiter_;
};

Server::Server(const ServeOptions& options) : site_(std::make_unique<Site>(options)) {}

Server::~Server() = default;

int Server::port() const {
  return site_->port();
}

void Server::run() {
  site_->listen_after_bind();
}

void Server::stop() {
  site_->stop();
}

}  // namespace railwright::server
