// Watches each connection: ends one that is too slow, and stops the work of one that has gone.

#pragma once

#include <chrono>
#include <condition_variable>
#include <list>
#include <mutex>
#include <string>
#include <thread>

namespace railwright::server {

class ClientWatch {
 public:
  using Duration = std::chrono::milliseconds;

  /// One connection, for as long as its socket is open.
  class Client {
   public:
    Client(ClientWatch& watch, int socket, Duration allowed);
    Client(const Client&) = delete;
    Client& operator=(const Client&) = delete;
    ~Client();

    /// It has this long to send or take `bytes`. False if too many large transfers are under way.
    bool begin_transfer(Duration allowed, std::size_t bytes);
    /// The stop comes when the time is up or the client has gone. `job` is its name for the work.
    std::stop_token begin_work(Duration allowed, std::string job);
    void set_stage(std::string_view stage);

   private:
    friend class ClientWatch;

    ClientWatch& watch_;
    int socket_;
    std::chrono::steady_clock::time_point deadline_;
    std::size_t bytes_ = 0;
    bool is_working_ = false;
    std::stop_source stop_;
    std::string job_;
    std::string stage_;
  };

  ClientWatch();

  /// What that job is doing; empty if there is none.
  std::string stage_of(const std::string& job);

 private:
  void watch(const std::stop_token& done);

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::list<Client*> clients_;
  std::jthread watcher_;
};

}  // namespace railwright::server
