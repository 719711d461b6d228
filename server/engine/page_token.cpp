#include "engine/page_token.hpp"

#include "base/encoding.hpp"
#include "engine/ids.hpp"
#include "engine/service.hpp"
#include "protocol/model.hpp"

namespace squall {
namespace {

constexpr std::size_t seal_length = 12;

std::string seal_of(const Call& call, Text kind, Text contents) {
  return characters_from(stable_hash_text(concat(call.operation->call, kind, contents)),
                         seal_length, alphabet::hex);
}

}  // namespace

std::string page_token(const Call& call, Text kind, const std::vector<std::string>& fields) {
  std::string contents;
  for (const std::string& field : fields) contents.append(",").append(field);
  return seal_of(call, kind, contents) + base64_encode(contents);
}

std::vector<std::string> page_token_fields(const Call& call, Text kind, std::size_t count) {
  const std::string& member = call.operation->paging.value().input_token;
  const Text token = call.input[member];
  if (token.empty()) return {};
  const std::string contents =
      base64_decode(token.substr(std::min(seal_length, token.size()))).value_or("");
  std::vector<std::string> fields;
  for (std::size_t comma = contents.find(','); comma != Text::npos;) {
    const std::size_t start = comma + 1;
    comma = fields.size() + 1 < count ? contents.find(',', start) : Text::npos;
    fields.push_back(contents.substr(start, comma - start));
  }
  if (fields.size() == count && token.starts_with(seal_of(call, kind, contents))) return fields;
  const ServiceTraits& service = service_traits(call.operation->service->name);
  const std::string& code = service.bad_page_token_code;
  throw ApiError(code.empty() ? service.validation_code : code, concat("Invalid ", member, "."));
}

}  // namespace squall
