#pragma once

namespace squall {

struct EmbeddedEntry {
  const char* path;
  const char* begin;
  const char* end;
};

// Written by cmake/Embed.cmake. The last entry is all null.
extern const EmbeddedEntry embedded_table[];

}  // namespace squall
