#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <string_view>

namespace squall {

// Reads text as what is left once JSON, URL and XML escapes are undone, to any depth, and the
// white space and margins that wrapping adds are dropped. However a program prints a secret, it
// then reads the same.
class Unescaped {
 public:
  struct Byte {
    char value;
    std::size_t from;  // the part of the text that it stands for
    std::size_t to;
  };

  explicit Unescaped(std::string_view text) : text_(text) {}
  static std::string of(std::string_view text);

  // False at the end.
  bool next(Byte& byte);

 private:
  void read_ahead();
  bool undo_last_escape();

  std::string_view text_;
  std::size_t position_ = 0;
  std::string values_;  // of `ahead_`
  std::deque<Byte> ahead_;
};

}  // namespace squall
