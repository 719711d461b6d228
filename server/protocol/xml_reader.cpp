#include "protocol/xml_reader.hpp"

#include <pugixml.hpp>

#include "base/json.hpp"
#include "base/text.hpp"
#include "protocol/codec.hpp"
#include "protocol/scalar.hpp"

namespace squall {
namespace {

std::string_view without_xml_prefix(std::string_view name) {
  return name.substr(name.find(':') + 1);
}

bool is_element_named(pugi::xml_node node, std::string_view name) {
  return node.type() == pugi::node_element && without_xml_prefix(node.name()) == name;
}

std::string text_inside(pugi::xml_node element) {
  std::string text;
  for (const pugi::xml_node child : element) text += child.value();
  return text;
}

Value read_xml_element(const Shape& shape, pugi::xml_node element, int depth);

Value read_xml_items(const Shape& shape, pugi::xml_node parent, Text name, int depth) {
  Value items = list();
  for (const pugi::xml_node child : parent) {
    if (!is_element_named(child, name)) continue;
    items.push(read_xml_element(*shape.element.shape, child, depth + 1));
  }
  return items;
}

// Null if the member is absent.
Value read_xml_member(const ShapeMember& member, pugi::xml_node parent, int depth) {
  if (member.location == ShapeMember::Location::attribute) {
    for (const pugi::xml_attribute attribute : parent.attributes()) {
      if (without_xml_prefix(attribute.name()) != without_xml_prefix(member.wire_name)) continue;
      return parse_scalar(*member.shape, attribute.value(), member.wire_name);
    }
  }
  if (member.location != ShapeMember::Location::body) return {};
  if (member.flattened) {
    Value items = read_xml_items(*member.shape, parent, member.wire_name, depth);
    return items.empty() ? Value() : items;
  }
  const pugi::xml_node child = parent.find_child(
      [&](pugi::xml_node node) { return is_element_named(node, member.wire_name); });
  return child ? read_xml_element(*member.shape, child, depth) : Value();
}

Value read_xml_element(const Shape& shape, pugi::xml_node element, int depth) {
  if (depth >= max_nesting) {
    throw MalformedRequest{concat("The XML is nested more than ", max_nesting, " levels deep.")};
  }
  Value result = object();
  switch (shape.type) {
    case Shape::Type::structure:
      for (const ShapeMember& member : shape.members) {
        result.set(member.name, read_xml_member(member, element, depth + 1));
      }
      return result;
    case Shape::Type::map:
      for (const pugi::xml_node entry : element.children("entry")) {
        result.set(read_xml_member(shape.key, entry, depth + 1),
                   read_xml_member(shape.element, entry, depth + 1));
      }
      return result;
    case Shape::Type::list:
      return read_xml_items(shape, element, shape.element.wire_name, depth);
    case Shape::Type::string:
      return text_inside(element);
    default:
      return parse_scalar(shape, std::string(trim(text_inside(element))), element.name());
  }
}

}  // namespace

Value read_xml(const Shape& shape, Text document) {
  pugi::xml_document tree;
  const pugi::xml_parse_result parsed =
      tree.load_buffer(document.data(), document.size(),
                       pugi::parse_default | pugi::parse_ws_pcdata_single, pugi::encoding_utf8);
  if (!parsed) {
    throw MalformedRequest{
        concat("The XML you provided was not well-formed or did not validate against our "
               "published schema: ",
               parsed.description(), " at offset ", parsed.offset, ".")};
  }
  return read_xml_element(shape, tree.document_element(), 0);
}

}  // namespace squall
