#include <netdb.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <cstring>
#include <memory>
#include <thread>

#include "base/text.hpp"
#include "base/time.hpp"
#include "cli/command.hpp"
#include "runner/system/files.hpp"

namespace squall::cli {
namespace {

struct HealthFlags {
  std::string host = "127.0.0.1";
  std::int64_t port = 4566;
  std::string wait = "0s";
};

using SocketAddress = std::unique_ptr<addrinfo, void (*)(addrinfo*)>;

SocketAddress address_of(const HealthFlags& flags) {
  const addrinfo hints{.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
  const std::string host = flags.host == "localhost" ? "127.0.0.1" : flags.host;
  addrinfo* found = nullptr;
  if (getaddrinfo(host.c_str(), std::to_string(flags.port).c_str(), &hints, &found) != 0) {
    throw runner::SetupError(concat("--host ", host, " is not an IP address such as 127.0.0.1"));
  }
  return {found, freeaddrinfo};
}

// "" if the server is ready.
std::string why_unhealthy(const addrinfo& address) {
  constexpr timeval patience{.tv_sec = 5};
  constexpr std::string_view request = "GET /_squall/health HTTP/1.0\r\n\r\n";
  constexpr std::string_view ready = "HTTP/1.1 200";
  const runner::Descriptor connection(socket(address.ai_family, SOCK_STREAM, 0));
  const int number = connection.get();
  if (!connection || setsockopt(number, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience) != 0 ||
      setsockopt(number, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience) != 0 ||
      connect(number, address.ai_addr, address.ai_addrlen) != 0 ||
      send(number, request.data(), request.size(), MSG_NOSIGNAL) < 0) {
    return std::strerror(errno);
  }
  std::array<char, ready.size()> answer{};
  if (recv(number, answer.data(), answer.size(), MSG_WAITALL) <= 0) return "no answer";
  return std::string_view(answer.data(), answer.size()) == ready ? "" : "the answer is not 200";
}

int check_health(const HealthFlags& flags) {
  using std::chrono::milliseconds;
  using std::chrono::steady_clock;
  const std::optional<Millis> wait = parse_duration(flags.wait);
  if (!wait || *wait > one_day) {
    throw runner::SetupError(
        concat("--wait ", flags.wait, " is not a duration such as 10s, of at most a day"));
  }
  const SocketAddress address = address_of(flags);
  const auto deadline = steady_clock::now() + milliseconds(*wait);
  std::string problem = why_unhealthy(*address);
  while (!problem.empty() && steady_clock::now() < deadline) {
    std::this_thread::sleep_for(milliseconds(20));
    problem = why_unhealthy(*address);
  }
  if (problem.empty()) return exit_ok;
  std::fputs(concat("squall: no server is ready on ", flags.host, " port ", flags.port, ": ",
                    problem, "\n")
                 .c_str(),
             stderr);
  return exit_failed;
}

Action declare_health(Flags& flags) {
  const auto chosen = std::make_shared<HealthFlags>();
  flags.option("--host", chosen->host, "The server's IP address");
  flags.option("--port", chosen->port, 1, 65535, "The server's port");
  flags.option("--wait", chosen->wait, "Keep trying for this long");
  return [chosen] { return check_health(*chosen); };
}

const Command health_command{"health", "Exit 0 if a server is ready, and 1 if not", declare_health};

}  // namespace
}  // namespace squall::cli
