// A token holds the position of the last record served, so the next page starts with one search,
// and skips and repeats nothing whatever has been made or deleted meanwhile.
#include "engine/paging.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include "engine/cut_page.hpp"
#include "engine/dispatch.hpp"
#include "engine/page_token.hpp"
#include "engine/transaction.hpp"
#include "protocol/model.hpp"

namespace squall {
namespace {

constexpr std::string_view cursor_kind = "cursor";

struct Cursor {
  std::size_t section = 0;
  std::size_t total = 0;
  std::string position;  // "" on the first page
};

Cursor cursor_of(const PageState& page) {
  const std::vector<std::string> fields = page_token_fields(*page.call, cursor_kind, 3);
  if (fields.empty()) return {};
  const auto number = [](Text text) {
    return static_cast<std::size_t>(parse_integer(text).value_or(0));
  };
  return {number(fields[0]), number(fields[1]), fields[2]};
}

std::string token_after(const PageState& page) {
  return page_token(*page.call, cursor_kind,
                    {concat(page.last_section), concat(page.total), page.last_position});
}

// Null if this call is to list everything.
PageState* page_to_fill(const Call& call) {
  Transaction& transaction = call.transaction();
  PageState& page = transaction.page;
  return page.call != nullptr && page.depth == transaction.depth ? &page : nullptr;
}

// To find that there is another page is not to read what is on it.
bool would_show(Transaction& transaction, const Record& record, const ShowItem& show) {
  const Store before = transaction.store;
  const bool had_changed = transaction.changed;
  const std::size_t transitions = transaction.transitions.size();
  const bool is_shown = !show || !show(record).is_null();
  transaction.store = before;
  transaction.changed = had_changed;
  transaction.transitions.resize(transitions);
  return is_shown;
}

std::size_t size_wanted(const Call& call, const Paging& paging, bool by_default) {
  const Value& limit = call.input[paging.limit];
  const std::int64_t asked = limit.is_string() ? parse_integer(limit).value_or(0) : limit.integer();
  if (asked > 0) return static_cast<std::size_t>(asked);
  return by_default && paging.default_size > 0 ? static_cast<std::size_t>(paging.default_size)
                                               : std::numeric_limits<std::size_t>::max();
}

std::string big_endian(std::uint64_t number) {
  std::string bytes;
  for (int shift = 56; shift >= 0; shift -= 8) bytes += static_cast<char>(number >> shift);
  return bytes;
}

}  // namespace

Value dispatch_paged(Call& call, bool by_default) {
  if (!call.operation->paging) return dispatch(call);
  const Paging& paging = *call.operation->paging;
  PageState& page = call.transaction().page;
  page = {.call = &call, .size = call.page_size(size_wanted(call, paging, by_default))};
  Value output = dispatch(call);
  std::string next = page.has_more ? token_after(page) : "";
  if (page.sections == 0) next = cut_page(call, output, page.size);
  if (!paging.more_results.empty()) output.set_path(paging.more_results, !next.empty());
  if (!next.empty()) output.set_path(paging.output_token, next);
  return output;
}

Value page_of(const Call& call, const RecordWalk& walk, const ShowItem& show) {
  PageState endless{.size = std::numeric_limits<std::size_t>::max()};
  PageState* asked = page_to_fill(call);
  PageState& page = asked != nullptr ? *asked : endless;
  const Cursor cursor = asked != nullptr ? cursor_of(page) : Cursor();
  const std::size_t section = page.sections++;
  Value items = list();
  if (section < cursor.section || page.has_more) return items;
  const std::string from = section == cursor.section ? cursor.position : "";
  walk(from, [&](Text position, const Record& record) {
    if (position == from) return true;
    if (page.taken == page.size) {
      page.has_more = would_show(call.transaction(), record, show);
      return !page.has_more;
    }
    Value item = show ? show(record) : record.data;
    if (item.is_null()) return true;
    items.push(std::move(item));
    ++page.taken;
    page.last_section = section;
    page.last_position = position;
    return true;
  });
  return items;
}

Value page_of(const Call& call, const RecordRange& range, const ShowItem& show) {
  return page_of(
      call, [&](Text from, const RecordVisitor& visit) { call.walk(range, from, visit); }, show);
}

Value page_of(const Call& call, PlacedRecords records, bool backwards, const ShowItem& show) {
  const auto walk = [&](Text from, const RecordVisitor& visit) {
    const auto is_later = [backwards](Text one, Text other) {
      return backwards ? one < other : one > other;
    };
    if (!from.empty()) {
      std::erase_if(records, [&](const auto& placed) { return is_later(from, placed.first); });
    }
    // A heap sorts only as many as are taken.
    const auto order = [&](const auto& one, const auto& other) {
      return is_later(one.first, other.first);
    };
    std::make_heap(records.begin(), records.end(), order);
    while (!records.empty() && visit(records.front().first, *records.front().second)) {
      std::pop_heap(records.begin(), records.end(), order);
      records.pop_back();
    }
  };
  return page_of(call, walk, show);
}

std::string position_by(const Value& key, const Record& record) {
  // The bits of a number that is not negative sort as it does.
  const std::string first =
      key.is_number() ? big_endian(std::bit_cast<std::uint64_t>(key.number())) : key.str();
  return concat(first, '\0', big_endian(record.sequence), record.scope.account);
}

std::size_t total_of_listing(const Call& call, const std::function<std::size_t()>& count) {
  PageState* page = page_to_fill(call);
  if (page == nullptr) return count();
  const Cursor cursor = cursor_of(*page);
  return page->total = cursor.position.empty() ? count() : cursor.total;
}

void lend_page(const Call& call) {
  if (PageState* page = page_to_fill(call)) ++page->depth;
}

}  // namespace squall
