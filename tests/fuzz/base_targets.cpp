#include "base/arn.hpp"
#include "base/encoding.hpp"
#include "base/ip_network.hpp"
#include "base/json.hpp"
#include "base/saved_text.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "base/yaml.hpp"
#include "tests/fuzz/target.hpp"

namespace squall::fuzz {
namespace {

void fuzz_json(Text input) {
  const std::optional<Value> value = try_parse_json(input);
  if (!value) return;
  const std::string written = to_json(*value);
  require(is_utf8(written), "JSON is written as UTF-8");
  const Value again = parse_json(written);
  require(parse_json(to_pretty_json(*value)) == again, "both layouts hold the same");
}

void fuzz_yaml(Text input) {
  try {
    parse_json(to_json(to_value(parse_yaml(decode_saved_text(input)))));
  } catch (const YamlError& error) {
    require(error.line >= 1, "a mistake names its line");
  }
}

void fuzz_scalars(Text input) {
  if (const auto duration = parse_duration(input)) {
    require(parse_duration(format_duration(*duration)) == duration, "a duration reads back");
  }
  if (const auto instant = parse_instant(input)) {
    format_http_date(*instant);
    require(parse_instant(format_iso8601(*instant)) == instant, "an instant reads back");
  }
  for (const auto& network : {parse_cidr(input), parse_ip_address(input)}) {
    if (!network) continue;
    const auto again = parse_cidr(network->cidr());
    require(again && again->covers(*network) && network->covers(*again), "a network reads back");
  }
  parse_arn(input);
  parse_integer(input);
  base64_decode(input);
  url_decode(input, true);
  require(base64_decode(base64_encode(input)) == std::string(input), "base64 reads back");
  require(url_decode(url_encode(input), true) == input, "percent-encoding reads back");
  require(glob_match(input, input), "a glob matches its own text");
  glob_match(input.substr(0, input.size() / 2), input.substr(input.size() / 2));
}

const Target json_target{"json", fuzz_json};
const Target yaml_target{"yaml", fuzz_yaml};
const Target scalars_target{"scalars", fuzz_scalars};

}  // namespace
}  // namespace squall::fuzz
