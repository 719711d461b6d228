#pragma once

#include <string>

#include "base/value.hpp"

namespace squall {

// A text file's bytes as UTF-8 with "\n" line ends. A byte-order mark says which encoding it has.
std::string decode_saved_text(Text bytes);

}  // namespace squall
