#pragma once

#include <functional>
#include <optional>
#include <string>

#include "http/http_server.hpp"
#include "runner/clock/skipper.hpp"
#include "runner/session/plugins.hpp"

namespace squall::runner {

// A server on a free loopback port, for this process's children, and the clock that they share.
class PrivateServer {
 public:
  // Throws ScenarioError if `given` fails.
  PrivateServer(const Scenario& scenario, const EmulatorOptions& options);

  std::string url() const { return http_.url(); }
  int port() const { return std::stoi(url().substr(url().rfind(':') + 1)); }
  std::string ca_certificate() { return http_.ca_certificate(); }
  void with_emulator(const std::function<void(Emulator&)>& work) { http_.with_emulator(work); }

  // Where the system cannot do it, says so and stays in real time.
  void start_skipping(const Notify& notify);
  // How a provider must be started to share that clock. `folder` takes their notes.
  Launchers launchers(const std::string& folder) const;

  Millis now() const { return clock_.now(); }
  // Lets a moment pass, or jumps if all wait, but never past `limit`.
  std::optional<Jump> tick(Millis limit, const Child& step);
  // With no child running.
  std::optional<Jump> wait(Millis duration);

 private:
  Emulator emulator_;
  const Clock& clock_ = emulator_.clock();
  HttpServer http_{emulator_, {}};
  Supervisor supervisor_;
  std::optional<Skipper> skipper_;
};

}  // namespace squall::runner
