#include "engine/paging.hpp"

#include <algorithm>
#include <limits>

#include "engine/ids.hpp"
#include "engine/service.hpp"
#include "protocol/model.hpp"

namespace squall {
namespace {

constexpr std::size_t mark_length = 12;

// Names an item by its ARN, else by its first member, since a status in it may change.
std::string mark_of(const Value& item) {
  const Value* identity = item.is_object() && !item.empty() ? &item.members().front().value : &item;
  for (const auto& [key, value] : item.members()) {
    if (key == "Arn" || key == "ARN" || key == "Id") identity = &value;
  }
  return characters_from(stable_hash(*identity), mark_length, alphabet::hex);
}

std::string seal_of(const Call& call, std::string_view rest) {
  return characters_from(stable_hash_text(concat(call.operation->call, rest)), mark_length,
                         alphabet::hex);
}

// A token is a seal, the mark of the next item, and that item's position.
std::string token_for(const Call& call, const std::vector<const Value*>& items, std::size_t next) {
  const std::string rest = concat(mark_of(*items[next]), next);
  return seal_of(call, rest) + rest;
}

// Follows the marked item if the listing has moved, so that deleting as one pages skips nothing.
std::size_t position_in(const Call& call, const std::vector<const Value*>& items,
                        std::string_view token) {
  if (token.size() <= 2 * mark_length ||
      !token.starts_with(seal_of(call, token.substr(mark_length)))) {
    const ServiceTraits& service = service_traits(call.operation->service->name);
    const std::string& code = service.bad_page_token_code;
    throw ApiError(code.empty() ? service.validation_code : code,
                   concat("Invalid ", call.operation->paging->input_token, "."));
  }
  const std::string_view mark = token.substr(mark_length, mark_length);
  const auto was =
      static_cast<std::size_t>(parse_integer(token.substr(2 * mark_length)).value_or(0));
  if (was < items.size() && mark_of(*items[was]) == mark) return was;
  const auto is_marked = [mark](const Value* item) { return mark_of(*item) == mark; };
  if (std::count_if(items.begin(), items.end(), is_marked) != 1) return std::min(was, items.size());
  return static_cast<std::size_t>(std::find_if(items.begin(), items.end(), is_marked) -
                                  items.begin());
}

std::size_t size_wanted(const Call& call, const Paging& paging, bool by_default) {
  const Value& limit = call.input[paging.limit];
  const std::int64_t asked = limit.is_string() ? parse_integer(limit).value_or(0) : limit.integer();
  if (asked > 0) return static_cast<std::size_t>(asked);
  return by_default && paging.default_size > 0 ? static_cast<std::size_t>(paging.default_size)
                                               : std::numeric_limits<std::size_t>::max();
}

}  // namespace

void cut_page(const Call& call, Value& output, bool by_default) {
  if (!call.operation->paging) return;
  const Paging& paging = *call.operation->paging;
  const Value whole = output;
  std::vector<const Value*> items;
  for (const std::string& path : paging.results) {
    for (const Value& item : whole.at_path(path)) items.push_back(&item);
  }

  const std::string& token = call.input[paging.input_token].str();
  const std::size_t first = token.empty() ? 0 : position_in(call, items, token);
  const std::size_t size = call.page_size(size_wanted(call, paging, by_default));
  const std::size_t end = first + std::min(size, items.size() - first);
  const bool has_more = end < items.size();
  if (!paging.more_results.empty()) output.set_path(paging.more_results, has_more);
  if (has_more) output.set_path(paging.output_token, token_for(call, items, end));
  if (first == 0 && !has_more) return;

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
}

}  // namespace squall
