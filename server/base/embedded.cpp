#include "base/embedded.hpp"

#include <zstd.h>

#include <stdexcept>

#include "base/embedded_table.hpp"
#include "base/text.hpp"

namespace squall {
namespace {

constexpr std::string_view compressed_suffix = ".zst";

std::string_view public_name(const EmbeddedEntry& entry) {
  std::string_view name = entry.path;
  if (name.ends_with(compressed_suffix)) name.remove_suffix(compressed_suffix.size());
  return name;
}

const EmbeddedEntry* find_embedded(std::string_view path) {
  for (const EmbeddedEntry* entry = embedded_table; entry->path != nullptr; ++entry) {
    if (public_name(*entry) == path) return entry;
  }
  return nullptr;
}

}  // namespace

bool has_embedded_file(Text path) {
  return find_embedded(path) != nullptr;
}

std::string embedded_file(Text path) {
  const EmbeddedEntry* entry = find_embedded(path);
  if (entry == nullptr) throw std::logic_error(concat("models/", path, " is not built in"));
  const std::string_view stored(entry->begin, entry->end);
  if (path == entry->path) return std::string(stored);

  const auto size = ZSTD_getFrameContentSize(stored.data(), stored.size());
  if (size != ZSTD_CONTENTSIZE_UNKNOWN && size != ZSTD_CONTENTSIZE_ERROR) {
    std::string contents(size, '\0');
    if (ZSTD_decompress(contents.data(), size, stored.data(), stored.size()) == size)
      return contents;
  }
  throw std::logic_error(concat("models/", entry->path, " is not one zstd frame of known size"));
}

std::vector<std::string> embedded_files(Text prefix) {
  std::vector<std::string> names;
  for (const EmbeddedEntry* entry = embedded_table; entry->path != nullptr; ++entry) {
    if (public_name(*entry).starts_with(prefix)) names.emplace_back(public_name(*entry));
  }
  return names;
}

}  // namespace squall
