#include <algorithm>

#include "base/text.hpp"
#include "scenario/bindings.hpp"
#include "scenario/effect.hpp"
#include "scenario/shapes.hpp"

namespace squall {
namespace {

using PatchPath = std::span<const std::string>;

struct PatchEdit {
  std::string path;
  Value value;  // null removes
  bool reverses = false;
};

Keys patch_keys() {
  return {
      {"set", "map", "Path, then the value to put there. `*` in a path is every element."},
      {"remove", "texts", "Paths to leave out of the answer."},
      {"reverse", "texts", "Paths of lists to send in reverse order."},
  };
}

void apply_edit(Value& value, const Shape& shape, PatchPath path, const PatchEdit& edit);

void edit_elements(Value& items, const Shape& element, PatchPath path, const PatchEdit& edit) {
  for (std::size_t index = items.size(); index-- > 0;) {
    if (path.front() != "*" && path.front() != std::to_string(index)) continue;
    apply_edit(items.edit_at(index), element, path.subspan(1), edit);
    if (items.at(index).is_null()) items.erase_at(index);
  }
}

// `set` makes the maps on its way that are missing, but never an element of a list.
void apply_edit(Value& value, const Shape& shape, PatchPath path, const PatchEdit& edit) {
  if (path.empty()) {
    if (!edit.reverses) {
      value = conformed(edit.value, shape);
    } else if (value.is_list()) {
      const std::span<Value> items = value.edit_items();
      std::reverse(items.begin(), items.end());
    }
    return;
  }
  const Shape& element = shape.element.shape != nullptr ? *shape.element.shape : shape;
  if (value.is_list() || shape.type == Shape::Type::list) {
    edit_elements(value, element, path, edit);
    return;
  }
  const Value before = value;
  const auto edit_member = [&](const std::string& key) {
    const ShapeMember* member = shape.member(key);
    Value child = before[key];
    apply_edit(child, member != nullptr ? *member->shape : element, path.subspan(1), edit);
    if (!child.is_null() || before.has(key)) value.set(key, std::move(child));
  };
  if (path.front() != "*") {
    edit_member(path.front());
    return;
  }
  for (const Member& member : before.members()) edit_member(member.key);
}

std::vector<PatchEdit> read_edits(Reader& reader, const YamlNode& patch, const Side& answer) {
  std::vector<PatchEdit> edits;
  if (const YamlNode* set = reader.submap(patch, "set")) {
    for (std::size_t index = 0; index < set->keys.size(); ++index) {
      const YamlNode& path = set->keys[index];
      if (const Shape* shape = read_path(reader, path, answer)) {
        edits.push_back(
            {path.text, read_shaped(reader, set->items[index], *shape, path.text, Use::answer)});
      }
    }
  }
  for (const YamlNode* path : reader.scalars(patch, "remove")) {
    if (read_path(reader, *path, answer) != nullptr) edits.push_back({.path = path->text});
  }
  for (const YamlNode* path : reader.scalars(patch, "reverse")) {
    const Shape* shape = read_path(reader, *path, answer);
    if (shape != nullptr && shape->type != Shape::Type::list) {
      reader.refuse(*path, concat(path->text, " is not a list, so it cannot be reversed."));
    }
    edits.push_back({.path = path->text, .reverses = true});
  }
  return edits;
}

void read_patch(Reader& reader, const YamlNode& node, Rule& rule) {
  const YamlNode& patch = *node.find("patch");
  const std::size_t mistakes = reader.mistake_count();
  if (!reader.is_section(patch, "a patch", patch_keys())) return;
  const std::vector<PatchEdit> edits = read_edits(reader, patch, outputs_of(rule.calls));
  if (edits.empty() && reader.mistake_count() == mistakes && !rule.calls.operations.empty()) {
    reader.refuse(patch, "this patch changes nothing. Give it set, remove or reverse.");
  }
  rule.effect = [edits](Handling& handling, const OperationModel& operation,
                        const Value& bindings) {
    std::vector<PatchEdit> bound = edits;
    for (PatchEdit& edit : bound) edit.value = substitute(edit.value, bindings);
    const Shape* shape = operation.output;
    std::erase_if(bound, [&](const PatchEdit& edit) {
      return follow_path(*shape, "", edit.path).shape == nullptr;
    });
    handling.edit_output = [bound = std::move(bound), shape](Value& output) {
      for (const PatchEdit& edit : bound) apply_edit(output, *shape, split(edit.path, '.'), edit);
    };
  };
}

const Effect patch_effect{{"patch", "", "Edits the real answer."}, read_patch, patch_keys};

}  // namespace
}  // namespace squall
