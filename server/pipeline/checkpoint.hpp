#pragma once

#include "pipeline/emulator.hpp"
#include "pipeline/world.hpp"

namespace squall {

// For the few that look inside one.
struct Emulator::Checkpoint {
  World world;
  Millis time;
};

}  // namespace squall
