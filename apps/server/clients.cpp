// Looks at every open connection a few times a second.

#include "server/clients.hpp"

#include <poll.h>
#include <sys/socket.h>

namespace railwright::server {

using Clock = std::chrono::steady_clock;

ClientWatch::Client::Client(ClientWatch& watch, int socket, Duration allowed)
    : watch_(watch), socket_(socket), deadline_(Clock::now() + allowed) {
  const std::scoped_lock lock(watch_.mutex_);
  watch_.clients_.push_back(this);
  watch_.changed_.notify_one();
}

ClientWatch::Client::~Client() {
  const std::scoped_lock lock(watch_.mutex_);
  watch_.clients_.remove(this);
}

bool ClientWatch::Client::begin_transfer(Duration allowed, std::size_t bytes) {
  constexpr std::size_t least_bytes_per_ms = 100;
  constexpr std::size_t small = std::size_t{1} << 20U;
  constexpr std::size_t most_in_all = std::size_t{1} << 30U;
  const std::scoped_lock lock(watch_.mutex_);
  is_working_ = false;
  deadline_ = Clock::now() + allowed + Duration(bytes / least_bytes_per_ms);
  bytes_ = bytes;
  std::size_t in_all = 0;
  for (const Client* client : watch_.clients_) in_all += client->bytes_;
  return bytes <= small || in_all <= most_in_all;
}

std::stop_token ClientWatch::Client::begin_work(Duration allowed, std::string job) {
  const std::scoped_lock lock(watch_.mutex_);
  is_working_ = true;
  deadline_ = Clock::now() + allowed;
  job_ = std::move(job);
  return stop_.get_token();
}

void ClientWatch::Client::set_stage(std::string_view stage) {
  const std::scoped_lock lock(watch_.mutex_);
  stage_ = stage;
}

ClientWatch::ClientWatch() : watcher_([this](const std::stop_token& done) { watch(done); }) {}

std::string ClientWatch::stage_of(const std::string& job) {
  const std::scoped_lock lock(mutex_);
  for (const Client* client : clients_) {
    if (client->is_working_ && client->job_ == job && !job.empty()) return client->stage_;
  }
  return "";
}

void ClientWatch::watch(const std::stop_token& done) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, done, [&] { return !clients_.empty(); }) && !done.stop_requested()) {
    changed_.wait_for(lock, done, Duration(20), [] { return false; });
    // NOLINTNEXTLINE(misc-const-correctness): only libstdc++ lets a const stop_source stop.
    for (Client* client : clients_) {
      const bool is_late = Clock::now() > client->deadline_;
      pollfd hangup{client->socket_, POLLRDHUP, 0};
      if (client->is_working_ && (is_late || poll(&hangup, 1, 0) > 0)) client->stop_.request_stop();
      if (!client->is_working_ && is_late) shutdown(client->socket_, SHUT_RDWR);
    }
  }
}

}  // namespace railwright::server
