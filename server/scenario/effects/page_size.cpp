#include <algorithm>

#include "base/text.hpp"
#include "protocol/model.hpp"
#include "scenario/effect.hpp"

namespace squall {
namespace {

// A listing whose token is not a single opaque one has no Paging, and pages in its handler.
bool is_paged(const OperationModel& operation) {
  const std::vector<ShapeMember>& members = operation.input->members;
  return operation.paging || std::any_of(members.begin(), members.end(), [](const auto& member) {
           return one_of(member.name, {"MaxItems", "MaxKeys", "MaxResults", "NextToken",
                                       "NextMarker", "Marker", "PageToken"});
         });
}

void read_page_size(Reader& reader, const YamlNode& node, Rule& rule) {
  const std::size_t size = reader.number(node, "page_size", 1).value_or(1);
  // A glob stands for its listings alone.
  OperationSet::List operations(rule.calls.operations.begin(), rule.calls.operations.end());
  const std::size_t dropped =
      std::erase_if(operations, [](const OperationModel* call) { return !is_paged(*call); });
  if (dropped > 0 && operations.empty()) {
    reader.refuse(key_node(node, "page_size"),
                  concat(rule.calls.text, " does not page, so \"page_size\" would do nothing."));
  }
  rule.calls.operations = OperationSet(operations);
  rule.effect = [size](Handling& handling, const OperationModel&, const Value&) {
    handling.page_size = size;
  };
}

const Effect page_size_effect{{"page_size", "positive", "Pages a listing by this many items."},
                              read_page_size};

}  // namespace
}  // namespace squall
