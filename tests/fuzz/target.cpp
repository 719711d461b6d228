#include "tests/fuzz/target.hpp"

#include <cstdio>
#include <cstdlib>
#include <map>

#include "base/text.hpp"

namespace squall::fuzz {
namespace {

using Run = void (*)(Text);

std::map<std::string, Run>& targets() {
  static std::map<std::string, Run> all;
  return all;
}

Run chosen = nullptr;

Run target_in_environment() {
  const char* name = std::getenv("SQUALL_FUZZ_TARGET");
  if (name != nullptr && targets().contains(name)) return targets()[name];
  std::string message = "Set SQUALL_FUZZ_TARGET to one of:";
  for (const auto& [known, run] : targets()) message += concat(" ", known);
  std::puts(message.c_str());
  std::exit(2);
}

}  // namespace

Target::Target(const char* name, void (*run)(Text input)) {
  targets()[name] = run;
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
  squall::fuzz::chosen(std::string_view(reinterpret_cast<const char*>(data), size));
  return 0;
}
