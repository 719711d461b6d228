#pragma once

#include <random>
#include <string>
#include <vector>

#include "protocol/model.hpp"

namespace squall::fuzz {

// libFuzzer's own mutation, of bytes.
std::string mutated_bytes(Text bytes, std::size_t most);

// Changes a tree and keeps it a tree. A changed byte nearly always ends at the parser or at the
// model's constraints, and so never reaches the code behind them.
class Mutator {
 public:
  explicit Mutator(unsigned seed) : random_(seed) {}

  std::size_t below(std::size_t limit) { return limit == 0 ? 0 : random_() % limit; }
  bool one_in(std::size_t chances) { return below(chances) == 0; }

  // Makes the parts of `tree` material for this mutator's changes.
  void draw_on(const Value& tree, Text name = "");
  // Keeps some parts of a valid value for every later mutator, as examples of their shapes.
  void learn(const Shape& shape, const Value& value);

  // One change, somewhere in the tree. `shape` is null where no model describes it.
  void change(Value& tree, const Shape* shape, Text name = "");
  // A value that is likely to be valid, and to name what the material names.
  Value invent(const Shape& shape, Text name = "", int depth = 0);

 private:
  void change_list(Value& items, const Shape* element, Text name);
  void change_structure(Value& structure, const Shape& shape);
  void change_object(Value& members, const Shape* element);
  void change_text(Value& text);
  Value invent_structure(const Shape& shape, int depth);
  Value invent_text(const Shape& shape, Text name);
  Value odd_number(const Shape* shape);
  Member any_part();

  std::minstd_rand random_;
  std::vector<Member> parts_;
};

// For a target that reads JSON or YAML: the document with one change, or "" if it is no document.
std::string mutated_document(Text input, Mutator& mutator);

}  // namespace squall::fuzz
