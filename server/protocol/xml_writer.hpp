#pragma once

#include <string>

#include "protocol/model.hpp"

namespace squall {

struct ResolvedError;

// Appends XML to a string.
class XmlWriter {
 public:
  explicit XmlWriter(std::string& out) : out_(out) {}

  void declaration();
  // An element is named `name` followed by `suffix`.
  void open(Text name, Text suffix = "", Text xml_namespace = "");
  void close(Text name, Text suffix = "");
  // Characters that XML cannot carry become U+FFFD.
  void text(Text characters);
  void element(Text name, Text characters);

  // An element for each member of the structure that has a value and belongs in the body.
  void members(const Shape& shape, const Value& value);
  // An error's Code and Message, and the further members of its shape.
  void error_members(const ResolvedError& error);

 private:
  void member(const ShapeMember& described, const Value& value);
  void shaped(Text name, const Shape& shape, const Value& value);
  void open_structure(Text name, const Shape& shape, const Value& value);
  void items(Text name, const Shape& shape, const Value& value);

  std::string& out_;
};

}  // namespace squall
