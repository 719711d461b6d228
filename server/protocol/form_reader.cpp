#include "protocol/form_reader.hpp"

#include <algorithm>
#include <forward_list>
#include <span>

#include "base/encoding.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "protocol/codec.hpp"
#include "protocol/form.hpp"
#include "protocol/scalar.hpp"

namespace squall {
namespace {

struct FormField {
  std::string_view name;   // "Tags.member.1.Key"
  std::string_view rest;   // the part of the name that is still to be followed
  std::string_view value;  // not decoded
  std::size_t position;
  std::size_t slot = 0;  // the member or item that the field belongs to, at the current depth
};

using FormFields = std::span<FormField>;

constexpr std::size_t no_slot = SIZE_MAX;

// Clients send fields in any order (Go sorts 10 before 2), so each level sorts its own by slot and
// calls visit(slot, fields) for each. An index thus costs no memory, however large.
template <typename SlotOf, typename Visit>
void for_each_slot(FormFields fields, SlotOf slot_of, Visit visit) {
  for (FormField& field : fields) field.slot = slot_of(field);
  std::sort(fields.begin(), fields.end(), [](const FormField& left, const FormField& right) {
    return left.slot != right.slot ? left.slot < right.slot : left.position < right.position;
  });
  while (!fields.empty() && fields[0].slot != no_slot) {
    const std::size_t slot = fields[0].slot;
    std::size_t count = 1;
    while (count < fields.size() && fields[count].slot == slot) ++count;
    visit(slot, fields.first(count));
    fields = fields.subspan(count);
  }
}

[[noreturn]] void refuse_field(const FormField& field, Text problem) {
  throw MalformedRequest{concat("Invalid parameter ", excerpt(field.name), ": ", problem, ".")};
}

// `wrapper` is the word before the index, or "" where there is none.
std::size_t take_list_index(FormField& field, std::string_view wrapper) {
  if (field.rest.empty() && field.value.empty()) return no_slot;  // "Tags=" is an empty list
  const bool is_wrapped = wrapper.empty() || take_until(field.rest, '.') == wrapper;
  const std::optional<std::int64_t> index = parse_integer(take_until(field.rest, '.'));
  if (!is_wrapped || !index) {
    refuse_field(field, concat("items are named like .", wrapper, wrapper.empty() ? "1" : ".1"));
  }
  if (*index < 1 || *index > static_cast<std::int64_t>(max_list_index)) {
    refuse_field(field, concat("an index must be from 1 to ", max_list_index));
  }
  return *index;
}

class FormReader {
 public:
  explicit FormReader(Protocol protocol) : lists_are_flat_(protocol == Protocol::ec2_query) {}

  Value read_structure(const Shape& shape, FormFields fields, int depth) const {
    Value result = object();
    const auto slot_of = [&](FormField& field) {
      const std::string_view name = take_until(field.rest, '.');
      for (std::size_t slot = 0; slot < shape.members.size(); ++slot) {
        if (shape.members[slot].form_name == name) return slot;
      }
      return no_slot;
    };
    for_each_slot(fields, slot_of, [&](std::size_t slot, FormFields own) {
      const ShapeMember& member = shape.members[slot];
      result.append(member.name, read(member, own, depth + 1));
    });
    return result;
  }

 private:
  Value read(const ShapeMember& member, FormFields fields, int depth) const {
    if (depth >= max_nesting) {
      refuse_field(fields[0], concat("it is nested more than ", max_nesting, " levels deep"));
    }
    const Shape& shape = *member.shape;
    if (shape.type == Shape::Type::structure) return read_structure(shape, fields, depth);
    if (shape.type == Shape::Type::list) return read_list(member, fields, depth);
    if (shape.type == Shape::Type::map) return read_map(member, fields, depth);
    const FormField& field = fields.back();
    if (!field.rest.empty()) refuse_field(field, concat("expected ", describe_type(shape)));
    return parse_scalar(shape, url_decode(field.value, true), field.name);
  }

  Value read_list(const ShapeMember& member, FormFields fields, int depth) const {
    const ShapeMember& element = member.shape->element;
    const Text wrapper = lists_are_flat_ || member.flattened ? Text() : Text(element.form_name);
    Value items = list();
    for_each_slot(
        fields, [&](FormField& field) { return take_list_index(field, wrapper); },
        [&](std::size_t, FormFields own) { items.push(read(element, own, depth + 1)); });
    return items;
  }

  Value read_map(const ShapeMember& member, FormFields fields, int depth) const {
    const Shape entry_shape{.members = {member.shape->key, member.shape->element}};
    const Text wrapper = member.flattened ? "" : "entry";
    Value entries = object();
    for_each_slot(
        fields, [&](FormField& field) { return take_list_index(field, wrapper); },
        [&](std::size_t, FormFields own) {
          const Value entry = read_structure(entry_shape, own, depth);
          if (!entry.has("key")) refuse_field(own[0], "the entry has no key");
          if (entries.size() >= max_map_entries) {
            refuse_field(own[0], concat("a map may have ", max_map_entries, " entries"));
          }
          entries.set(entry["key"], entry["value"]);
        });
    return entries;
  }

  static constexpr std::size_t max_map_entries = 1000;

  bool lists_are_flat_;
};

}  // namespace

Value read_form(const OperationModel& operation, const HttpRequest& request) {
  std::vector<FormField> fields;
  fields.reserve(16);
  std::forward_list<std::string> decoded_names;
  const auto add = [&](std::string_view name, std::string_view value) {
    if (fields.size() == max_form_fields) {
      throw MalformedRequest{concat("The request has more than ", max_form_fields, " parameters.")};
    }
    if (name.find('%') != name.npos) name = decoded_names.emplace_front(url_decode(name, true));
    fields.push_back({name, name, value, fields.size()});
  };
  for_each_field(query_of(request.target), add);
  for_each_field(request.body, add);
  // The first Action and Version name the operation, even if it has members of those names.
  for (const std::string_view envelope : {"Action", "Version"}) {
    const auto found = std::find_if(fields.begin(), fields.end(),
                                    [&](const FormField& field) { return field.name == envelope; });
    if (found != fields.end()) fields.erase(found);
  }
  return FormReader(operation.service->protocol).read_structure(*operation.input, fields, 0);
}

}  // namespace squall
