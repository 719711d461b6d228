#include "runner/tools/seal.hpp"

#include <zlib.h>

#include <filesystem>
#include <fstream>

#include "base/text.hpp"
#include "runner/system/files.hpp"
#include "runner/tools/go_binary.hpp"

namespace squall::runner {

namespace {

std::string seal_file(const std::string& file) {
  return concat(parent_folder(file), "/.seal");
}

std::string checksum_of(const std::string& file) {
  std::ifstream stream(file, std::ios::binary);
  std::string block(1 << 20, '\0');
  uLong sum = 0;
  while (stream.read(block.data(), std::ssize(block)).gcount() > 0) {
    sum = crc32_z(sum, reinterpret_cast<const Bytef*>(block.data()), stream.gcount());
  }
  return concat(sum);
}

std::string size_and_time(const std::string& file) {
  return concat(std::filesystem::file_size(file), " ", modified_at(file));
}

// A cache may be read-only, and then each run checks again.
void write_seal(const std::string& file, const std::string& checksum) {
  std::ofstream(seal_file(file)) << checksum << '\n' << size_and_time(file);
}

}  // namespace

void seal(const std::string& file) {
  write_seal(file, checksum_of(file));
}

// Reading a gigabyte takes a second, so that waits until the file looks touched.
bool is_intact(const std::string& file) {
  if (is_cut_short(file)) return false;
  const std::vector<std::string> lines = split(try_read_file(seal_file(file)).value_or(""), '\n');
  if (lines.size() != 2 || lines[1] == size_and_time(file)) return true;
  if (lines[0] != checksum_of(file)) return false;
  write_seal(file, lines[0]);
  return true;
}

}  // namespace squall::runner
