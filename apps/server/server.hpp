// The HTTP server of the web app.

#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <vector>

#include "support/units.hpp"

namespace railwright::server {

struct ServeOptions {
  std::string address = "127.0.0.1";
  int port = 8080;                 ///< 0 for any that is free.
  std::vector<std::string> names;  ///< Host names that requests may use, besides its own address.
  Count gpu_limit = 262'144;
  int max_working = 4;   ///< Requests that are worked on at once.
  int max_waiting = 16;  ///< Requests that wait for their turn. Further ones are refused as busy.
  std::chrono::milliseconds longest = std::chrono::minutes(10);  ///< Of one request's work.
  /// To send a request or take an answer, and as much longer as its bytes take at 100 kB/s.
  std::chrono::milliseconds patience = std::chrono::seconds(10);
};

/// The web app and its API. It reads and writes no path that a request names.
class Server {
 public:
  /// Starts to listen. Refuses an address or port that cannot be had.
  explicit Server(const ServeOptions& options);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  [[nodiscard]] int port() const;

  /// Answers requests until another thread calls stop().
  void run();
  void stop();

 private:
  class Site;
  std::unique_ptr<Site> site_;
};

}  // namespace railwright::server
