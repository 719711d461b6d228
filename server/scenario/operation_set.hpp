#pragma once

#include <memory>
#include <vector>

namespace squall {

struct OperationModel;

// Operations in the order given, each once. Equal sets share their memory, since each of a
// thousand rules may name every operation.
class OperationSet {
 public:
  using List = std::vector<const OperationModel*>;

  OperationSet() : OperationSet(List()) {}
  explicit OperationSet(const List& operations);

  List::const_iterator begin() const { return contents_->in_order.begin(); }
  List::const_iterator end() const { return contents_->in_order.end(); }
  bool empty() const { return contents_->in_order.empty(); }
  bool contains(const OperationModel* operation) const;

 private:
  struct Contents {
    List in_order;
    List sorted;
  };

  std::shared_ptr<const Contents> contents_;
};

}  // namespace squall
