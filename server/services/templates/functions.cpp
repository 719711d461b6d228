#include <algorithm>

#include "base/encoding.hpp"
#include "base/ip_network.hpp"
#include "services/templates/evaluator.hpp"
#include "services/templates/template.hpp"

namespace squall::templates {
namespace {

TemplateError misused(Text function, Text problem) {
  return TemplateError(concat("Template error: ", function, " ", problem));
}

const Value& list_for(Text function, const Value& value) {
  if (!value.is_list()) throw misused(function, "requires a list of values");
  return value;
}

Value join_values(Text separator, const Value& items) {
  std::string result;
  for (const Value& item : items) {
    if (item.is_list() || item.is_object()) throw misused("Fn::Join", "can only join strings");
    if (&item != items.begin()) result += separator;
    result += item.to_text();
    if (result.size() > max_value_bytes) throw misused("Fn::Join", "gives too long a value");
  }
  return result;
}

Value split_value(Text separator, std::string_view text) {
  if (separator.empty()) throw misused("Fn::Split", "requires a delimiter");
  if (text.size() > max_value_bytes) throw misused("Fn::Split", "is given too long a value");
  Value parts;
  for (std::size_t end = text.find(separator); end != Text::npos; end = text.find(separator)) {
    parts.push(text.substr(0, end));
    text.remove_prefix(end + separator.size());
  }
  parts.push(text);
  return parts;
}

Value select_value(const Value& index, const Value& items) {
  const std::int64_t position = parse_integer(index.to_text()).value_or(-1);
  if (position < 0 || static_cast<std::size_t>(position) >= items.size()) {
    throw misused("Fn::Select", concat(" cannot select nonexistent value at index ", index));
  }
  return items.at(position);
}

// The first `count` subnets of a block that have `host_bits` each.
Value cidr_blocks(const Value& block, const Value& wanted, const Value& bits) {
  const std::optional<IpNetwork> network = parse_cidr(block);
  if (!network) throw misused("Fn::Cidr", concat("is given the malformed block ", block));
  const std::int64_t count = parse_integer(wanted.to_text()).value_or(0);
  const std::int64_t host_bits = parse_integer(bits.to_text()).value_or(0);
  const int spare_bits = network->address_bits() - network->length;
  if (count < 1 || host_bits < 1 || host_bits > spare_bits ||
      count > 1 << std::min<std::int64_t>(spare_bits - host_bits, 8)) {
    throw misused("Fn::Cidr",
                  concat("cannot fit ", wanted, " subnets of ", bits, " bits in ", block));
  }
  const int length = network->address_bits() - static_cast<int>(host_bits);
  Value blocks;
  for (std::int64_t index = 0; index < count; ++index) {
    blocks.push(network->base().block(length, index).cidr());
  }
  return blocks;
}

bool has_text(const Value& items, const Value& wanted) {
  return std::any_of(items.begin(), items.end(),
                     [&](const Value& item) { return item.to_text() == wanted.to_text(); });
}

bool all_among(const Value& items, const Value& choices) {
  if (items.size() * choices.size() > max_value_bytes) {
    throw TemplateError("Template error: a rule compares too many values");
  }
  return std::all_of(items.begin(), items.end(),
                     [&](const Value& item) { return has_text(choices, item); });
}

}  // namespace

const Value& arguments_of(Text function, const Value& argument, std::size_t least,
                          std::size_t most) {
  if (argument.is_list() && argument.size() >= least && argument.size() <= most) return argument;
  throw misused(function, concat("requires a list of ", least,
                                 least == most ? "" : concat(" to ", most), " arguments"));
}

Value apply_pure_function(Text function, const Value& argument) {
  if (function == "Fn::Base64") return base64_encode(argument.to_text());
  if (function == "Fn::Not") return has_text(arguments_of(function, argument, 1, 1), false);
  if (function == "Fn::And") return !has_text(arguments_of(function, argument, 2, 10), false);
  if (function == "Fn::Or") return has_text(arguments_of(function, argument, 2, 10), true);
  if (function == "Fn::Cidr") {
    return cidr_blocks(arguments_of(function, argument, 3, 3).at(0), argument.at(1),
                       argument.at(2));
  }
  if (!one_of(function, {"Fn::Equals", "Fn::Join", "Fn::Split", "Fn::Select", "Fn::Contains",
                         "Fn::EachMemberEquals", "Fn::EachMemberIn"})) {
    throw TemplateError(concat("Template Error: Encountered unsupported function: ", function));
  }
  const Value& first = arguments_of(function, argument, 2, 2).at(0);
  const Value& second = argument.at(1);
  if (function == "Fn::Equals") return first.to_text() == second.to_text();
  if (function == "Fn::Join") return join_values(first, list_for(function, second));
  if (function == "Fn::Split") return split_value(first, second.to_text());
  if (function == "Fn::Select") return select_value(first, list_for(function, second));
  if (function == "Fn::Contains") return has_text(list_for(function, first), second);
  if (function == "Fn::EachMemberEquals")
    return all_among(list_for(function, first), list({second}));
  return all_among(list_for(function, first), list_for(function, second));
}

}  // namespace squall::templates
