// Stands in for libFuzzer in an ordinary build: runs the target once on each file named.

#include <cstdint>
#include <cstdio>

#include "runner/system/files.hpp"

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv);
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

int main(int argc, char** argv) {
  LLVMFuzzerInitialize(&argc, &argv);
  for (int index = 1; index < argc; ++index) {
    std::fprintf(stderr, "Running: %s\n", argv[index]);
    const std::string input = squall::runner::read_file(argv[index]);
    LLVMFuzzerTestOneInput(reinterpret_cast<const std::uint8_t*>(input.data()), input.size());
  }
}
