#pragma once

#include <optional>
#include <string_view>

namespace squall {

// Removes and returns what comes before the first separator, which is dropped; all if there is
// none.
inline std::string_view take_until(std::string_view& text, char separator) {
  const std::size_t end = text.find(separator);
  const std::string_view head = text.substr(0, end);
  text.remove_prefix(end == std::string_view::npos ? text.size() : end + 1);
  return head;
}

// Calls visit(name, value) for each field of "a=1&b=2". Neither is decoded.
template <typename Visit>
void for_each_field(std::string_view form, Visit visit) {
  while (!form.empty()) {
    std::string_view field = take_until(form, '&');
    const std::string_view name = take_until(field, '=');
    if (!name.empty()) visit(name, field);
  }
}

// The first field of that name, not decoded.
inline std::optional<std::string_view> find_field(std::string_view form, std::string_view name) {
  while (!form.empty()) {
    std::string_view field = take_until(form, '&');
    if (take_until(field, '=') == name) return field;
  }
  return std::nullopt;
}

// What follows the `?` of a request's target.
inline std::string_view query_of(std::string_view target) {
  take_until(target, '?');
  return target;
}

}  // namespace squall
