#include "engine/snapshot.hpp"

#include <array>
#include <utility>

namespace squall {

// A weight-balanced tree. The sizes that balance it also count a range in logarithmic time.
struct Snapshot::Node {
  std::shared_ptr<const Entry> entry;
  std::array<std::shared_ptr<const Node>, 2> children;  // lesser, greater
  std::size_t size = 1;
};

namespace {

using Node = Snapshot::Node;
using NodePtr = std::shared_ptr<const Node>;
using EntryPtr = std::shared_ptr<const Snapshot::Entry>;

std::size_t size_of(const NodePtr& node) {
  return node ? node->size : 0;
}
std::size_t weight_of(const NodePtr& node) {
  return size_of(node) + 1;
}

// The node, for writing: copied first if another snapshot can reach it.
Node& own(NodePtr& node) {
  if (node.use_count() > 1) node = std::make_shared<Node>(*node);
  return const_cast<Node&>(*node);
}

void recount(Node& node) {
  node.size = 1 + size_of(node.children[0]) + size_of(node.children[1]);
}

// Lifts the child on `side` into its parent's place.
void rotate(NodePtr& parent, std::size_t side) {
  NodePtr child = std::move(own(parent).children[side]);
  own(parent).children[side] = std::move(own(child).children[1 - side]);
  recount(own(parent));
  own(child).children[1 - side] = std::move(parent);
  recount(own(child));
  parent = std::move(child);
}

// (3, 2) is the only integer pair for which one single or double rotation always restores balance.
void rebalance(NodePtr& link) {
  Node& node = own(link);
  recount(node);
  for (const std::size_t side : {0U, 1U}) {
    NodePtr& heavy = node.children[side];
    if (weight_of(heavy) <= 3 * weight_of(node.children[1 - side])) continue;
    if (weight_of(heavy->children[1 - side]) >= 2 * weight_of(heavy->children[side])) {
      rotate(heavy, 1 - side);
    }
    rotate(link, side);
    return;
  }
}

void insert_entry(NodePtr& link, EntryPtr& entry) {
  if (!link) {
    link = std::make_shared<Node>(Node{.entry = std::move(entry)});
    return;
  }
  const int order = entry->key.compare(link->entry->key);
  if (order == 0) {
    own(link).entry = std::move(entry);
    return;
  }
  insert_entry(own(link).children[order > 0 ? 1 : 0], entry);
  rebalance(link);
}

EntryPtr take_least(NodePtr& link) {
  Node& node = own(link);
  if (!node.children[0]) {
    EntryPtr least = std::move(node.entry);
    link = NodePtr(std::move(node.children[1]));
    return least;
  }
  EntryPtr least = take_least(node.children[0]);
  rebalance(link);
  return least;
}

// The key must be there.
void remove_entry(NodePtr& link, std::string_view key) {
  Node& node = own(link);
  if (const int order = key.compare(node.entry->key); order != 0) {
    remove_entry(node.children[order > 0 ? 1 : 0], key);
  } else if (node.children[1]) {
    node.entry = take_least(node.children[1]);
  } else {
    link = NodePtr(std::move(node.children[0]));
    return;
  }
  rebalance(link);
}

int compare_with_prefix(const Node& node, std::string_view prefix) {
  return std::string_view(node.entry->key).substr(0, prefix.size()).compare(prefix);
}

bool scan_nodes(const Node* node, std::string_view prefix,
                const std::function<bool(const Snapshot::Entry&)>& visit) {
  if (node == nullptr) return true;
  const int order = compare_with_prefix(*node, prefix);
  return (order < 0 || scan_nodes(node->children[0].get(), prefix, visit)) &&
         (order != 0 || visit(*node->entry)) &&
         (order > 0 || scan_nodes(node->children[1].get(), prefix, visit));
}

std::size_t count_before(const Node* node, std::string_view prefix, bool with_matches) {
  std::size_t count = 0;
  while (node != nullptr) {
    const int order = compare_with_prefix(*node, prefix);
    const bool is_before = order < 0 || (order == 0 && with_matches);
    if (is_before) count += weight_of(node->children[0]);
    node = node->children[is_before ? 1 : 0].get();
  }
  return count;
}

}  // namespace

const Snapshot::Entry* Snapshot::find(std::string_view key) const {
  for (const Node* node = root_.get(); node != nullptr;) {
    const int order = key.compare(node->entry->key);
    if (order == 0) return node->entry.get();
    node = node->children[order > 0 ? 1 : 0].get();
  }
  return nullptr;
}

void Snapshot::put(Entry entry) {
  EntryPtr shared = std::make_shared<const Entry>(std::move(entry));
  insert_entry(root_, shared);
}

void Snapshot::erase(std::string_view key) {
  if (find(key) != nullptr) remove_entry(root_, key);
}

void Snapshot::scan(std::string_view prefix, const std::function<bool(const Entry&)>& visit) const {
  scan_nodes(root_.get(), prefix, visit);
}

const Snapshot::Entry* Snapshot::first(std::string_view prefix) const {
  const Entry* found = nullptr;
  for (const Node* node = root_.get(); node != nullptr;) {
    const int order = compare_with_prefix(*node, prefix);
    if (order == 0) found = node->entry.get();
    node = node->children[order < 0 ? 1 : 0].get();
  }
  return found;
}

std::size_t Snapshot::count(std::string_view prefix) const {
  return count_before(root_.get(), prefix, true) - count_before(root_.get(), prefix, false);
}

}  // namespace squall
