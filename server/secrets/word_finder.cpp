#include "secrets/word_finder.hpp"

#include <queue>
#include <string_view>

namespace squall {

WordFinder::WordFinder(const std::set<std::string>& words) {
  using Position = std::set<std::string>::const_iterator;
  // The words that start with a node's letters.
  struct Branch {
    Position first;
    Position end;
    std::size_t depth;
  };
  std::queue<Branch> waiting;
  waiting.push({words.begin(), words.end(), 0});
  for (State parent = 0; !waiting.empty(); ++parent, waiting.pop()) {
    auto [word, end, depth] = waiting.front();
    longest_word_ = depth;
    if (word != end && word->size() == depth) ++word;
    nodes_[parent].first_child = static_cast<State>(nodes_.size());
    while (word != end) {
      const Position first = word;
      const char letter = (*first)[depth];
      while (word != end && (*word)[depth] == letter) ++word;
      const State fallback = parent == 0 ? 0 : after(nodes_[parent].fallback, letter);
      const std::size_t length = first->size() == depth + 1 ? depth + 1 : found(fallback);
      nodes_.push_back({.fallback = fallback, .found = static_cast<std::uint32_t>(length)});
      letters_ += letter;
      waiting.push({first, word, depth + 1});
    }
    nodes_[parent].end_of_children = static_cast<State>(nodes_.size());
  }
}

WordFinder::State WordFinder::after(State state, char letter) const {
  while (true) {
    const Node& node = nodes_[state];
    const std::string_view children(letters_.data() + node.first_child,
                                    node.end_of_children - node.first_child);
    const std::size_t child = children.find(letter);
    if (child != std::string_view::npos) return node.first_child + static_cast<State>(child);
    if (state == 0) return 0;
    state = node.fallback;
  }
}

}  // namespace squall
