#include "runner/authoring/log_file.hpp"

#include <zlib.h>

#include <array>
#include <memory>

#include "base/text.hpp"
#include "runner/system/files.hpp"

namespace squall::authoring {

std::string read_log_file(const std::string& path, Text name) {
  const std::unique_ptr<gzFile_s, decltype(&gzclose)> file(gzopen(path.c_str(), "rbe"), gzclose);
  if (!file) throw runner::system_failure(concat("read ", name));
  std::string bytes;
  std::array<char, 65536> buffer;
  for (int count = 0; (count = gzread(file.get(), buffer.data(), buffer.size())) > 0;) {
    bytes.append(buffer.data(), count);
  }
  int error = Z_OK;
  gzerror(file.get(), &error);
  if (error == Z_OK) return bytes;
  if (error == Z_ERRNO) throw runner::system_failure(concat("read ", name));
  throw runner::SetupError(concat(name, " is a gzip file that ",
                                  error == Z_BUF_ERROR ? "was cut short." : "is damaged."));
}

}  // namespace squall::authoring
