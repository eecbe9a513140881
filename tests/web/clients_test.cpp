// Clients that are slow, and clients that go away.

#include <list>

#include <arpa/inet.h>

#include "web/served.hpp"

namespace railwright::test {
namespace {

/// A connection to our own server that has sent some bytes.
class RawClient {
 public:
  RawClient(const Served& served, const std::string& bytes)
      : socket_(socket(AF_INET, SOCK_STREAM, 0)) {
    sockaddr_in address{.sin_family = AF_INET,
                        .sin_port = htons(static_cast<std::uint16_t>(served.port())),
                        .sin_addr = {htonl(INADDR_LOOPBACK)}};
    EXPECT_EQ(connect(socket_, reinterpret_cast<sockaddr*>(&address), sizeof address), 0);
    say(bytes);
  }
  RawClient(const RawClient&) = delete;
  RawClient& operator=(const RawClient&) = delete;
  ~RawClient() { close(socket_); }

  /// False once the server has ended the connection.
  bool say(const std::string& bytes) const {  // NOLINT(modernize-use-nodiscard)
    return ::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL) > 0;
  }

 private:
  int socket_;
};

std::string head_of(const std::string& call, std::size_t length) {
  return "POST /api/" + call +
         " HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: " +
         std::to_string(length) + "\r\n\r\n";
}

/// Waits for a condition, for longer than any machine should need.
bool comes_true(const std::function<bool()>& condition) {
  for (int tries = 0; tries < 3000; ++tries) {
    if (condition()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return false;
}

TEST(Clients, WorkShowsItsStageAndStopsWhenItsClientGoes) {
  const Served served({.max_working = 1, .max_waiting = 0});
  const auto stage = [&] {
    return served.post("progress?job=mine", "{}").json()["stage"].get<std::string>();
  };
  const std::string body = R"({"spec": "{platform: dgx-b300, gpus: 32768}"})";
  {
    const RawClient client(served, head_of("explore?job=mine", body.size()) + body);
    ASSERT_TRUE(comes_true([&] { return stage().starts_with("sizing "); }));
    EXPECT_EQ(served.ask("design").status, 503);
  }
  EXPECT_TRUE(comes_true([&] {
    const std::string now = stage();
    EXPECT_THAT(now, Not(HasSubstr("scoring")));  // The last stage of a search that goes on.
    return now.empty();
  }));
  EXPECT_TRUE(comes_true([&] { return served.ask("design").status == 200; }));
}

TEST(Clients, SlowOnesHoldNoTurnAndAreEndedInTime) {
  const Served served({.max_working = 1, .max_waiting = 0, .patience = std::chrono::seconds(2)});
  std::list<RawClient> slow;
  for (int i = 0; i < 64; ++i)
    slow.emplace_back(served,
                      i % 2 == 0 ? head_of("design", 100'000) : "POST /api/design HTTP/1.1\r\nX: ");
  EXPECT_EQ(served.ask("design").status, 200);
  // A byte now and then would keep the library waiting for ever.
  EXPECT_TRUE(comes_true([&] {
    return std::ranges::count_if(slow, [](const RawClient& client) { return client.say(" "); }) ==
           0;
  }));
}

}  // namespace
}  // namespace railwright::test
