#include "protocol/xml_writer.hpp"

#include <algorithm>
#include <array>

#include "base/encoding.hpp"
#include "protocol/codec.hpp"
#include "protocol/scalar.hpp"

namespace squall {
namespace {

// Every byte of every answer comes here, and a table has no branch to mispredict.
bool is_plain_in_xml(unsigned char byte) {
  static constexpr auto is_plain = [] {
    std::array<bool, 256> table{};
    for (std::size_t c = ' '; c < 0x80; ++c)
      table[c] = c != '&' && c != '<' && c != '>' && c != '"';
    table['\n'] = table['\t'] = true;
    return table;
  }();
  return is_plain[byte];
}

// How to write one character that is not plain.
std::string_view escaped_in_xml(std::string_view character) {
  if (character == "&") return "&amp;";
  if (character == "<") return "&lt;";
  if (character == ">") return "&gt;";
  if (character == "\"") return "&quot;";
  if (character == "\r") return "&#xD;";  // a parser would turn a bare one into a line feed
  const bool is_allowed =
      character.size() > 1 && character != "\xEF\xBF\xBE" && character != "\xEF\xBF\xBF";
  return is_allowed ? character : "\xEF\xBF\xBD";
}

}  // namespace

void XmlWriter::declaration() {
  out_ += "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
}

void XmlWriter::open(Text name, Text suffix, Text xml_namespace) {
  out_ += '<';
  out_ += name;
  if (!suffix.empty()) out_ += suffix;
  if (!xml_namespace.empty()) out_.append(" xmlns=\"").append(xml_namespace) += '"';
  out_ += '>';
}

void XmlWriter::close(Text name, Text suffix) {
  out_ += '<';
  out_ += '/';
  out_ += name;
  if (!suffix.empty()) out_ += suffix;
  out_ += '>';
}

void XmlWriter::text(Text characters) {
  while (true) {
    std::size_t plain = 0;
    while (plain < characters.size() && is_plain_in_xml(characters[plain])) ++plain;
    out_.append(characters.data(), plain);
    if (plain == characters.size()) return;
    characters.remove_prefix(plain);
    const std::size_t length = std::max<std::size_t>(utf8_sequence_length(characters), 1);
    out_ += escaped_in_xml(characters.substr(0, length));
    characters.remove_prefix(length);
  }
}

void XmlWriter::element(Text name, Text characters) {
  open(name);
  text(characters);
  close(name);
}

void XmlWriter::members(const Shape& shape, const Value& value) {
  for (const ShapeMember& described : shape.members) {
    if (described.location == ShapeMember::Location::body) member(described, value[described.name]);
  }
}

void XmlWriter::error_members(const ResolvedError& error) {
  element("Code", error.code);
  element("Message", error.message);
  if (error.shape) members(*error.shape, error.members.without({"Code", "Message", "message"}));
}

void XmlWriter::member(const ShapeMember& described, const Value& value) {
  if (described.flattened) return items(described.wire_name, *described.shape, value);
  shaped(described.wire_name, *described.shape, value);
}

void XmlWriter::shaped(Text name, const Shape& shape, const Value& value) {
  if (value.is_null()) return;
  switch (shape.type) {
    case Shape::Type::structure:
      open_structure(name, shape, value);
      members(shape, value);
      return close(name);
    case Shape::Type::list:
    case Shape::Type::map:
      open(name);
      items(shape.type == Shape::Type::map ? Text("entry") : shape.element.wire_name, shape, value);
      return close(name);
    case Shape::Type::string:
      if (value.is_string()) return element(name, value.str());
      [[fallthrough]];
    default:
      element(name, format_scalar(shape, value));
  }
}

void XmlWriter::open_structure(Text name, const Shape& shape, const Value& value) {
  out_ += '<';
  out_ += name;
  for (const ShapeMember& described : shape.members) {
    if (described.location != ShapeMember::Location::attribute) continue;
    if (!value.has(described.name)) continue;
    if (described.wire_name.starts_with("xsi:")) {
      out_ += " xmlns:xsi=\"http://www.w3.org/2001/XMLSchema-instance\"";
    }
    out_.append(" ").append(described.wire_name).append("=\"");
    text(format_scalar(*described.shape, value[described.name]));
    out_ += '"';
  }
  out_ += '>';
}

// The items of a list or the entries of a map, each in an element called `name`.
void XmlWriter::items(Text name, const Shape& shape, const Value& value) {
  if (shape.type == Shape::Type::list) {
    for (const Value& item : value) shaped(name, *shape.element.shape, item);
    return;
  }
  for (const Member& entry : value.members()) {
    open(name);
    element(shape.key.wire_name, entry.key);
    member(shape.element, entry.value);
    close(name);
  }
}

}  // namespace squall
