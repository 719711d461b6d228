#pragma once

#include <cstddef>
#include <string>

#include "runner/system/files.hpp"

namespace squall::runner {

// A whole file, mapped so that changes reach it and every other process that has it mapped.
class SharedMemory {
 public:
  // Zeroed, and in no folder. All three throw SetupError.
  SharedMemory(const char* name, std::size_t size);
  explicit SharedMemory(const std::string& path);
  explicit SharedMemory(Descriptor file);
  SharedMemory(const SharedMemory&) = delete;
  SharedMemory& operator=(const SharedMemory&) = delete;
  ~SharedMemory();

  char* data() const { return data_; }
  std::string_view bytes() const { return {data_, size_}; }
  // By which this process's descendants can open it.
  std::string path() const { return file_.path(); }

 private:
  Descriptor file_;
  std::size_t size_ = 0;
  char* data_ = nullptr;
};

}  // namespace squall::runner
