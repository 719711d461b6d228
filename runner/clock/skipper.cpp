#include "runner/clock/skipper.hpp"

#include <algorithm>

#include "http/http_server.hpp"
#include "runner/clock/shim.hpp"
#include "runner/system/interrupt.hpp"

namespace squall::runner {

namespace {

// The kernel may put off a loopback packet, and nothing shows it. So the more a wrong jump would
// cost, the longer all must stay quiet first.
constexpr Millis long_jump = 20 * one_second;
constexpr std::int64_t long_jump_quiet_microseconds = 10'000;

}  // namespace

Skipper::Skipper(HttpServer& server, const Clock& server_clock, const Supervisor& supervisor,
                 int port)
    : server_(server), server_clock_(server_clock), descendants_(supervisor, clock_, port) {
  prove_clock_works(clock_);
  follow_server();
}

std::optional<Jump> Skipper::advance_or_pause(Millis limit, const Child& step) {
  follow_server();
  const std::optional<Jump> jump = try_to_jump(limit);
  const std::int64_t now = monotonic_nanoseconds();
  if (jump) last_jump_ = now;
  // One wait tends to follow another, while a long computation needs few looks.
  step.await(std::clamp<std::int64_t>((now - last_jump_) / 4000, 1000, 20'000));
  return jump;
}

// Threads are looked at one after another, so one could wake a thread already seen and then sleep.
// That would have cost CPU time or passed through the server: if neither has moved across the
// whole survey, all were asleep at once.
std::optional<Jump> Skipper::try_to_jump(Millis limit) {
  if (descendants_.is_still_busy()) return std::nullopt;
  descendants_.refresh();
  const std::int64_t cpu_before = descendants_.cpu_used();
  const HttpServer::Activity before = server_.activity();
  if (before.busy) return std::nullopt;
  const Survey survey = descendants_.survey();
  if (!survey.asleep) return std::nullopt;

  const auto time_to_next_timer = [&](const HttpServer::Activity& activity) {
    Millis length = limit - server_clock_.now();
    if (survey.deadline)
      length = std::min(length, (*survey.deadline - clock_.now()) / 1'000'000 + 1);
    return std::min(length, activity.next_release.value_or(length));
  };
  if (time_to_next_timer(before) > long_jump) nap(long_jump_quiet_microseconds);

  const HttpServer::Activity after = server_.activity();
  descendants_.refresh();
  if (after.busy || after.events != before.events || descendants_.cpu_used() != cpu_before) {
    return std::nullopt;
  }

  const Jump jump{server_clock_.now(), time_to_next_timer(after)};
  if (jump.length > 0) {
    clock_.set_offset(server_clock_.offset() + jump.length);
    server_.advance(jump.length);
  }
  // The kernel still counts their timeouts in real time.
  for (const Thread& thread : survey.timed) nudge(thread);
  return jump.length > 0 ? std::optional(jump) : std::nullopt;
}

}  // namespace squall::runner
