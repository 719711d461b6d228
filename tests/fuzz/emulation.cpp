#include "tests/fuzz/emulation.hpp"

#include "base/json.hpp"
#include "base/text.hpp"
#include "tests/fuzz/target.hpp"

namespace squall::fuzz {

void inspect(Emulator& emulator) {
  emulator.advance(one_day);
  emulator.state();
  emulator.never_fired();
  for (const JournalEntry* entry : emulator.journal().entries()) {
    require(entry->error != "SquallInternalError", concat(entry->call(), ": ", entry->message));
    require(!contains(entry->summary(), "\n"), "a call is logged on one line");
    parse_json(to_json(entry->to_value()));
  }
  for (const std::string& gap : emulator.not_emulated()) {
    require(!gap.starts_with("A lifecycle could not move on"), gap);
  }
}

}  // namespace squall::fuzz
