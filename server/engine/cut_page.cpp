// Items have no position that lasts, so a token names the latest items served and the next few.
// The next page starts at the earliest place that those still there suggest, or at the top if none
// is left: in doubt, it repeats an item and does not skip one.
#include "engine/cut_page.hpp"

#include <algorithm>

#include "engine/ids.hpp"
#include "engine/page_token.hpp"
#include "protocol/model.hpp"

namespace squall {
namespace {

using Items = std::vector<const Value*>;

constexpr std::string_view marks_kind = "marks";
constexpr std::size_t mark_length = 8;
// WAF allows a token 256 characters.
constexpr std::size_t marks_behind = 12;
constexpr std::size_t marks_ahead = 6;

bool is_naming(Text member) {
  return std::ranges::any_of(std::initializer_list<Text>{"Arn", "ARN", "Id", "Identifier", "Key",
                                                         "Name", "Number", "Target"},
                             [&](Text ending) { return member.ends_with(ending); });
}

// By the members that name the item, if it has any, since a status in it may change.
std::string mark_of(const Value& item) {
  Value names;
  for (const auto& [key, value] : item.members()) {
    if (is_naming(key)) names.append(key, value);
  }
  return characters_from(stable_hash(names.value_or(item)), mark_length, alphabet::lower_alnum);
}

std::string token_before(const Call& call, const Items& items, std::size_t next) {
  std::string behind;
  for (std::size_t back = 1; back <= std::min(next, marks_behind); ++back) {
    behind += mark_of(*items[next - back]);
  }
  std::string ahead;
  for (std::size_t at = next; at < std::min(items.size(), next + marks_ahead); ++at) {
    ahead += mark_of(*items[at]);
  }
  return page_token(call, marks_kind, {concat(next), behind, ahead});
}

// Where the items of these marks are now, leaving out those that are gone.
std::vector<std::size_t> places_of(Text marks, const std::vector<std::string>& present) {
  std::vector<std::size_t> places;
  for (std::size_t at = 0; at < marks.size(); at += mark_length) {
    const auto found = std::find(present.begin(), present.end(), marks.substr(at, mark_length));
    if (found != present.end()) places.push_back(static_cast<std::size_t>(found - present.begin()));
  }
  return places;
}

std::size_t first_wanted(const Call& call, const Items& items) {
  const std::vector<std::string> fields = page_token_fields(call, marks_kind, 3);
  if (fields.empty()) return 0;
  const auto was = static_cast<std::size_t>(parse_integer(fields[0]).value_or(0));
  // Marks need not be unique, so a listing that looks unchanged goes on by its index.
  if (was < items.size() && token_before(call, items, was) ==
                                call.input[call.operation->paging.value().input_token].str()) {
    return was;
  }
  std::vector<std::string> present;
  for (const Value* item : items) present.push_back(mark_of(*item));
  std::vector<std::size_t> starts = places_of(fields[2], present);
  const std::vector<std::size_t> served = places_of(fields[1], present);
  if (!served.empty()) starts.push_back(served.front() + 1);
  return starts.empty() ? 0 : std::ranges::min(starts);
}

}  // namespace

std::string cut_page(const Call& call, Value& output, std::size_t size) {
  const Paging& paging = call.operation->paging.value();
  const Value whole = output;
  Items items;
  for (const std::string& path : paging.results) {
    for (const Value& item : whole.at_path(path)) items.push_back(&item);
  }
  const std::size_t first = first_wanted(call, items);
  const std::size_t end = first + std::min(size, items.size() - first);
  if (first == 0 && end == items.size()) return "";

  std::size_t position = 0;
  for (const std::string& path : paging.results) {
    if (!whole.at_path(path).is_list()) continue;
    Value page = list();
    for (const Value& item : whole.at_path(path)) {
      if (position >= first && position < end) page.push(item);
      ++position;
    }
    output.set_path(path, std::move(page));
  }
  return end < items.size() ? token_before(call, items, end) : "";
}

}  // namespace squall
