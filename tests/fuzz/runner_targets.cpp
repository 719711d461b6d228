#include <sys/mman.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "runner/authoring/draft.hpp"
#include "runner/config/hcl.hpp"
#include "runner/config/module_file.hpp"
#include "runner/system/files.hpp"
#include "runner/tools/go_binary.hpp"
#include "runner/tools/release.hpp"
#include "runner/verdict/output_text.hpp"
#include "scenario/scenario.hpp"
#include "tests/fuzz/target.hpp"

namespace squall::fuzz {
namespace {

using namespace authoring;
using namespace runner;

void require_within(const std::vector<HclItem>& items, std::size_t size) {
  for (const HclItem& item : items) {
    require(item.begin <= item.end && item.end <= size, "an item lies within its file");
    require_within(item.body, size);
  }
}

void fuzz_hcl(Text input) {
  require_within(outline_hcl(input).items, input.size());
  for (const char* name : {"main.tf", "main.tf.json"}) {
    try {
      ModuleFacts facts;
      confine_file(name, std::string(input), facts);
    } catch (const SetupError& error) {
      require(contains(error.what(), name), "a refusal names the file");
    }
  }
}

void fuzz_log(Text input) {
  std::string draft;
  try {
    draft = draft_from_log(input, "debug.log").yaml;
  } catch (const std::runtime_error&) {
    return;
  }
  parse_scenario(draft, "draft.yaml");
}

// What other programs print.
void fuzz_output(Text input) {
  const std::string text = printable(input);
  require(is_utf8(text) && !contains(text, "\x1b"), "output is made safe to show");
  unwrapped(text);
  require(is_utf8(abridged(text, 40)) && is_utf8(relevant_part(text)), "no character is cut");
  if (const auto version = Version::parse(input)) {
    require(Version::parse(version->to_text()) == version, "a release number reads back");
  }
}

void fuzz_elf(Text input) {
  const Descriptor file(memfd_create("program", 0));
  require(write_all(file.get(), input), "the input is written");
  go_runtime_of(concat("/proc/self/fd/", file.get()));
}

const Target hcl_target{"hcl", fuzz_hcl};
const Target log_target{"log", fuzz_log};
const Target output_target{"output", fuzz_output};
const Target elf_target{"elf", fuzz_elf};

}  // namespace
}  // namespace squall::fuzz
