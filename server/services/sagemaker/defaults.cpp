#include "services/sagemaker/defaults.hpp"

#include "base/embedded.hpp"
#include "base/yaml.hpp"

namespace squall::sagemaker {
namespace {

void fill_default(Value& holder, Text path, const Value& fallback) {
  const std::size_t dot = path.find('.');
  if (dot == Text::npos) {
    holder.set_default(path, fallback);
    return;
  }
  const Text step = path.substr(0, dot);
  const Text rest = path.substr(dot + 1);
  if (step == "*") {
    for (Value& item : holder.edit_items()) fill_default(item, rest, fallback);
  } else if (holder.has(step)) {
    fill_default(holder.edit(step), rest, fallback);
  }
}

}  // namespace

void fill_defaults(Text noun, Value& data) {
  static const Value defaults = to_value(parse_yaml(embedded_file("sagemaker/defaults.yaml")));
  for (const auto& [path, fallback] : defaults[noun].members()) fill_default(data, path, fallback);
}

}  // namespace squall::sagemaker
