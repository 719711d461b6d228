#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

namespace squall {

// Finds any number of words in one pass over a text: an Aho-Corasick automaton.
class WordFinder {
 public:
  using State = std::uint32_t;  // 0 before the first letter

  explicit WordFinder(const std::set<std::string>& words);

  State after(State state, char letter) const;
  // The length of the longest word that ends here; 0 if none does.
  std::size_t found(State state) const { return nodes_[state].found; }
  std::size_t longest_word() const { return longest_word_; }

 private:
  // Breadth first, so that a node's children are neighbours.
  struct Node {
    State first_child = 0;
    State end_of_children = 0;
    State fallback = 0;
    std::uint32_t found = 0;
  };

  std::vector<Node> nodes_{1};
  std::string letters_{'\0'};  // that lead to each node
  std::size_t longest_word_ = 0;
};

}  // namespace squall
