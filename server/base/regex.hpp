#pragma once

#include <optional>
#include <string>

#include "base/value.hpp"

namespace squall {

// PCRE2 with a match limit. A bounded number of compiled patterns is cached in each thread.

// Why the pattern does not compile; nothing if it does.
std::optional<std::string> regex_problem(Text pattern);
// Both give nothing if the pattern does not compile or the match limit is reached.
std::optional<bool> regex_matches_whole(Text pattern, Text text);
std::optional<bool> regex_matches_part(Text pattern, Text text);

// For patterns written in the source.
inline bool matches(Text pattern, Text text) {
  return regex_matches_whole(pattern, text).value_or(false);
}

}  // namespace squall
