#include "scenario/operation_set.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

namespace squall {

OperationSet::OperationSet(const List& operations) {
  static std::mutex mutex;
  static std::map<List, std::weak_ptr<const Contents>> made;
  static std::size_t tidy_at = 0;
  const std::scoped_lock lock(mutex);
  if (made.size() > tidy_at) {
    std::erase_if(made, [](const auto& entry) { return entry.second.expired(); });
    tidy_at = 2 * made.size() + 16;
  }
  std::weak_ptr<const Contents>& known = made[operations];
  contents_ = known.lock();
  if (contents_) return;

  Contents contents;
  std::set<const OperationModel*> seen;
  for (const OperationModel* operation : operations) {
    if (seen.insert(operation).second) contents.in_order.push_back(operation);
  }
  contents.sorted.assign(seen.begin(), seen.end());
  known = contents_ = std::make_shared<const Contents>(std::move(contents));
}

bool OperationSet::contains(const OperationModel* operation) const {
  return std::ranges::binary_search(contents_->sorted, operation);
}

}  // namespace squall
