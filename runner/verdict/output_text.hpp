#pragma once

#include <string>

#include "base/value.hpp"

namespace squall::runner {

// Valid UTF-8 with no colour or other escape sequence, and no control character but line ends
// and tabs: safe for a terminal and for XML.
std::string printable(Text text);

// The words of a text with one space between them, however Terraform wrapped and boxed them.
std::string unwrapped(Text text);

// At most about `bytes` of it: both ends, and a line that says how much is left out.
std::string abridged(Text text, std::size_t bytes);

// A screenful of a program's output: from its first error if it has one, else its end.
std::string relevant_part(Text output);

}  // namespace squall::runner
