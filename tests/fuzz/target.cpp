#include "tests/fuzz/target.hpp"

#include <cstdio>
#include <cstdlib>
#include <map>

#include "base/text.hpp"
#include "tests/fuzz/mutator.hpp"

namespace squall::fuzz {
namespace {

std::map<std::string, const Target*>& targets() {
  static std::map<std::string, const Target*> all;
  return all;
}

const Target* chosen = nullptr;

const Target* target_in_environment() {
  const char* name = std::getenv("SQUALL_FUZZ_TARGET");
  if (name != nullptr && targets().contains(name)) return targets()[name];
  std::string message = "Set SQUALL_FUZZ_TARGET to one of:";
  for (const auto& [known, target] : targets()) message += concat(" ", known);
  std::puts(message.c_str());
  std::exit(2);
}

}  // namespace

Target::Target(const char* name, Run run, Mutate mutate) : run(run), mutate(mutate) {
  targets()[name] = this;
}

void require(bool holds, Text promise) {
  if (holds) return;
  std::fputs(concat("broken: ", promise, "\n").c_str(), stderr);
  std::abort();
}

}  // namespace squall::fuzz

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  squall::fuzz::chosen = squall::fuzz::target_in_environment();
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  squall::fuzz::chosen->run(std::string_view(reinterpret_cast<const char*>(data), size));
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t most, unsigned seed) {
  using namespace squall::fuzz;
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  Mutator mutator(seed);
  std::string mutant;
  if (chosen->mutate != nullptr && !mutator.one_in(8)) mutant = chosen->mutate(input, mutator);
  if (mutant.empty() || mutant.size() > most) mutant = mutated_bytes(input, most);
  return mutant.copy(reinterpret_cast<char*>(data), most);
}
