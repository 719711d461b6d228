#include <arpa/inet.h>

#include <cstdio>
#include <memory>

#include "base/text.hpp"
#include "base/time.hpp"
#include "cli/command.hpp"
#include "runner/client/admin_request.hpp"
#include "runner/system/files.hpp"

namespace squall::cli {
namespace {

struct HealthFlags {
  std::string host = "127.0.0.1";
  std::int64_t port = 4566;
  std::string wait = "0s";
};

std::string address_of(const HealthFlags& flags) {
  std::string host = flags.host == "localhost" ? "127.0.0.1" : flags.host;
  in6_addr address{};
  if (inet_pton(contains(host, ":") ? AF_INET6 : AF_INET, host.c_str(), &address) == 1) return host;
  throw runner::SetupError(concat("--host ", host, " is not an IP address such as 127.0.0.1"));
}

int check_health(const HealthFlags& flags) {
  const std::optional<Millis> wait = parse_duration(flags.wait);
  if (!wait || *wait > one_day) {
    throw runner::SetupError(
        concat("--wait ", flags.wait, " is not a duration such as 10s, of at most a day"));
  }
  const std::string problem =
      runner::ask_server(address_of(flags), concat(flags.port), "health", *wait).problem;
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
