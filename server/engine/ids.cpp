#include "engine/ids.hpp"

#include "engine/call.hpp"
#include "engine/transaction.hpp"

namespace squall {
namespace {

std::uint64_t next_entropy(Call& call, const ResourceType& type, std::string_view name) {
  Store& store = call.transaction().store;
  const std::string& account = call.scope.account;
  const std::string& place = type.reach == Reach::region ? call.scope.region : call.scope.partition;
  const std::string key = concat("id ", type.name, " ", place, " ", stable_hash_text(name));
  // A name that has been forgotten starts from a generation that it cannot have had.
  const std::int64_t first = store.memos_forgotten(account) << 24;
  const std::int64_t generation = store.recall(account, key).value_or(first).integer();
  store.remember(account, key, generation + 1);
  return stable_hash_text(concat(account, key, " ", generation), call.transaction().seed);
}

// Every answer has a request id, and with a constant alphabet this needs no slow division.
[[gnu::always_inline]] inline std::string spell(std::uint64_t entropy, std::size_t length,
                                                std::string_view characters) {
  constexpr std::size_t characters_per_draw = 8;
  std::string text(length, '\0');
  std::uint64_t draw = 0;
  for (std::size_t i = 0; i < length; ++i, draw /= characters.size()) {
    if (i % characters_per_draw == 0) draw = stable_hash_text("", entropy + i);
    text[i] = characters[draw % characters.size()];
  }
  return text;
}

}  // namespace

std::string characters_from(std::uint64_t entropy, std::size_t length, Text characters) {
  return spell(entropy, length, characters);
}

std::string uuid_from(std::uint64_t entropy) {
  std::string uuid = spell(entropy, 36, alphabet::hex);
  uuid[8] = uuid[13] = uuid[18] = uuid[23] = '-';
  uuid[14] = '4';
  uuid[19] = "89ab"[entropy % 4];
  return uuid;
}

std::string Call::new_id(const ResourceType& type, Text name, std::size_t length, Text characters) {
  return characters_from(next_entropy(*this, type, name), length, characters);
}

std::string Call::new_uuid(const ResourceType& type, Text name) {
  return uuid_from(next_entropy(*this, type, name));
}

}  // namespace squall
