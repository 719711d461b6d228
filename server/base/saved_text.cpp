#include "base/saved_text.hpp"

#include <boost/locale/encoding_utf.hpp>

#include "base/text.hpp"

namespace squall {
namespace {

std::string marked_text_as_utf8(std::string_view bytes) {
  if (bytes.starts_with("\xEF\xBB\xBF")) return std::string(bytes.substr(3));
  const bool little_endian = bytes.starts_with("\xFF\xFE");
  if (!little_endian && !bytes.starts_with("\xFE\xFF")) return std::string(bytes);
  std::u16string units;
  for (std::size_t at = 2; at + 1 < bytes.size(); at += 2) {
    const auto low = static_cast<unsigned char>(bytes[little_endian ? at : at + 1]);
    const auto high = static_cast<unsigned char>(bytes[little_endian ? at + 1 : at]);
    units.push_back(static_cast<char16_t>(high << 8 | low));
  }
  return boost::locale::conv::utf_to_utf<char>(units);
}

}  // namespace

std::string decode_saved_text(Text bytes) {
  std::string text = marked_text_as_utf8(bytes);
  // The first is what a terminal, or a second conversion, makes of a Windows line end.
  for (const char* line_end : {"\r\r\n", "\r\n", "\r"}) {
    if (contains(text, line_end)) text = replace_all(text, line_end, "\n");
  }
  return text;
}

}  // namespace squall
