#include "runner/system/roster.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <span>

namespace squall::runner {

namespace {

// A launcher that finds no place counts as an unknown child of Terraform, which holds the clock.
constexpr std::size_t roster_places = 512;

std::span<Roster::Entry> places_in(const SharedMemory& memory) {
  return {reinterpret_cast<Roster::Entry*>(memory.data()), roster_places};
}

}  // namespace

Roster::Roster() : memory_("squall-roster", roster_places * sizeof(Entry)) {}

Roster::Roster(const std::string& path) : memory_(path) {
  for (Entry& place : places_in(memory_)) {
    pid_t holder = std::atomic_ref(place.launcher);
    if (holder != 0 && kill(holder, 0) == 0) continue;
    if (!std::atomic_ref(place.launcher).compare_exchange_strong(holder, getpid())) continue;
    own_ = &place;
    report(Stage::busy);
    std::atomic_ref(place.terraform) = getppid();
    return;
  }
}

Roster::~Roster() {
  if (own_ != nullptr) std::atomic_ref(own_->launcher) = 0;
}

std::vector<Roster::Entry> Roster::entries() const {
  std::vector<Entry> found;
  for (Entry& place : places_in(memory_)) {
    const pid_t launcher = std::atomic_ref(place.launcher);
    if (launcher == 0) continue;
    found.push_back({launcher, std::atomic_ref(place.terraform), std::atomic_ref(place.provider),
                     std::atomic_ref(place.stage)});
  }
  return found;
}

void Roster::report(Stage stage, pid_t provider) {
  if (own_ == nullptr) return;
  std::atomic_ref(own_->provider) = provider;
  std::atomic_ref(own_->stage) = stage;
}

}  // namespace squall::runner
