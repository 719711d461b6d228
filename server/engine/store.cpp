#include "engine/store.hpp"

#include <algorithm>
#include <tuple>

#include "base/text.hpp"

namespace squall {
namespace {

// Keys start with a letter for their table, and their fields end in NUL:
//   R type account place id           the record
//   N type account place name record  by name
//   A arn record                      by ARN
//   L target type record              by what it links to
//   T account deadline record         by when its state ends
//   M account key                     a memo, with O account age to order them
//   C account name                    a counter
std::string fields(char table, std::initializer_list<std::string_view> parts) {
  std::string key;
  key.reserve(120);
  key += table;
  for (const std::string_view part : parts) key.append(part).append(1, '\0');
  return key;
}

// Fixed width, so that keys sort as their numbers do.
std::string sortable(std::int64_t number) {
  const std::string digits = std::to_string(number);
  return std::string(20 - digits.size(), '0') + digits;
}

std::string folded(const ResourceType& type, std::string_view text) {
  return type.ignore_case ? lower(text) : std::string(text);
}

std::string table_of(char table, const ResourceType& type, const Scope& scope) {
  const std::string_view account = type.reach == Reach::partition ? Text() : scope.account;
  return fields(table,
                {type.name, account, type.reach == Reach::region ? scope.region : scope.partition});
}

std::string record_key(const ResourceType& type, const Scope& scope, std::string_view id) {
  return table_of('R', type, scope).append(folded(type, id));
}

std::string name_prefix(const ResourceType& type, const Scope& scope, std::string_view name) {
  return table_of('N', type, scope).append(folded(type, name)).append(1, '\0');
}

std::string link_prefix(const ResourceType& type, std::string_view target_key) {
  return fields('L', {target_key, type.name});
}

bool is_visible(const Record& record, const Scope& scope) {
  if (record.scope.partition != scope.partition) return false;
  if (record.type->reach == Reach::partition) return true;
  return record.scope.account == scope.account &&
         (record.type->reach == Reach::account || record.scope.region == scope.region);
}

// Every key under which a record is stored.
std::vector<std::string> keys_of(const Record& record) {
  const ResourceType& type = *record.type;
  const std::string key = Store::key_of(record);
  std::vector<std::string> keys{key};
  if (!record.name.empty()) keys.push_back(name_prefix(type, record.scope, record.name) + key);
  if (!record.arn.empty()) keys.push_back(fields('A', {lower(record.arn)}) + key);
  for (const std::string& target : record.links) keys.push_back(link_prefix(type, target) + key);
  if (record.progress.deadline != 0) {
    keys.push_back(fields('T', {record.scope.account, sortable(record.progress.deadline)}) + key);
  }
  return keys;
}

RecordPtr record_in(const Snapshot::Entry* entry) {
  return entry != nullptr ? entry->record : nullptr;
}

// "" stands for every account.
Records collect(const Snapshot& entries, std::string_view prefix, std::string_view account,
                bool by_age) {
  Records records;
  entries.scan(prefix, [&](const Snapshot::Entry& entry) {
    if (account.empty() || entry.record->scope.account == account)
      records.emplace_back(*entry.record);
    return true;
  });
  if (by_age) {
    std::sort(records.begin(), records.end(), [](const Record& a, const Record& b) {
      return std::tie(a.scope.account, a.sequence) < std::tie(b.scope.account, b.sequence);
    });
  }
  return records;
}

}  // namespace

std::string Store::key_of(const Record& record) {
  return record_key(*record.type, record.scope, record.id);
}

bool Store::is_key_of(const ResourceType& type, Text key) {
  return key.starts_with(fields('R', {type.name}));
}

RecordPtr Store::find(const ResourceType& type, const Scope& scope, Text id) const {
  return find_key(record_key(type, scope, id));
}

RecordPtr Store::find_key(Text key) const {
  return record_in(entries_.find(key));
}

RecordPtr Store::find_named(const ResourceType& type, const Scope& scope, Text name) const {
  return record_in(entries_.first(name_prefix(type, scope, name)));
}

RecordPtr Store::find_arn(const ResourceType* type, const Scope& scope, Text arn) const {
  RecordPtr found;
  entries_.scan(fields('A', {lower(arn)}), [&](const Snapshot::Entry& entry) {
    const Record& record = *entry.record;
    if ((type == nullptr || record.type == type) && is_visible(record, scope) &&
        (record.type->ignore_case || record.arn == arn)) {
      found = entry.record;
    }
    // Bookkeeping may carry the ARN of the resource that it is about.
    return !found || found->type->internal;
  });
  return found;
}

Records Store::list(const ResourceType& type, const Scope& scope) const {
  return collect(entries_, table_of('R', type, scope), scope.account, !type.sort_by_id);
}

std::size_t Store::count(const ResourceType& type, const Scope& scope) const {
  if (type.reach == Reach::partition) return list(type, scope).size();
  return entries_.count(table_of('R', type, scope));
}

Records Store::linked(const ResourceType& type, const Record& target) const {
  return collect(entries_, link_prefix(type, key_of(target)), "", !type.sort_by_id);
}

std::size_t Store::count_linked(const ResourceType& type, const Record& target) const {
  return entries_.count(link_prefix(type, key_of(target)));
}

Records Store::everything(Text account) const {
  return collect(entries_, "R", account, true);
}

RecordPtr Store::next_timer(Text account) const {
  return record_in(entries_.first(fields('T', {account})));
}

RecordPtr Store::put(Record record) {
  std::vector<std::string> keys = keys_of(record);
  if (const RecordPtr old = find_key(keys.front())) {
    record.sequence = old->sequence;
    for (const std::string& key : keys_of(*old)) {
      if (std::find(keys.begin(), keys.end(), key) == keys.end()) entries_.erase(key);
    }
  } else {
    record.sequence = static_cast<std::uint64_t>(next_count(record.scope.account, "records"));
  }
  RecordPtr stored = std::make_shared<const Record>(std::move(record));
  for (std::string& key : keys) {
    key.shrink_to_fit();
    entries_.put({.key = std::move(key), .record = stored});
  }
  return stored;
}

void Store::erase(const Record& record) {
  if (const RecordPtr stored = find_key(key_of(record))) {
    for (const std::string& key : keys_of(*stored)) entries_.erase(key);
  }
}

void Store::erase_account(Text account) {
  const Store before = *this;
  for (const Record& record : before.everything(account)) erase(record);
  for (const char table : {'M', 'O', 'C'}) {
    before.entries_.scan(fields(table, {account}), [this](const Snapshot::Entry& entry) {
      entries_.erase(entry.key);
      return true;
    });
  }
}

const Value& Store::recall(Text account, Text key) const {
  static const Value nothing{};
  const Snapshot::Entry* memo = entries_.find(fields('M', {account, key}));
  return memo != nullptr ? memo->value.at(0) : nothing;
}

void Store::remember(Text account, Text key, Value fact) {
  const auto age_key = [account](std::int64_t age) {
    return fields('O', {account}) + sortable(age);
  };
  const std::string memo_key = fields('M', {account, key});
  if (const Snapshot::Entry* old = entries_.find(memo_key)) {
    entries_.erase(age_key(old->value.at(1).integer()));
  }
  const std::int64_t age = next_count(account, "memos");
  entries_.put({.key = memo_key, .value = squall::list({std::move(fact), age})});
  entries_.put({.key = age_key(age), .value = memo_key});

  const std::string ages = fields('O', {account});
  if (entries_.count(ages) <= max_memos) return;
  const Snapshot::Entry oldest = *entries_.first(ages);
  entries_.erase(oldest.key);
  entries_.erase(oldest.value.str());
  next_count(account, "forgotten");
}

std::int64_t Store::memos_forgotten(Text account) const {
  return counter(account, "forgotten");
}

std::int64_t Store::counter(Text account, Text name) const {
  const Snapshot::Entry* entry = entries_.find(fields('C', {account, name}));
  return entry != nullptr ? entry->value.integer() : 0;
}

std::int64_t Store::next_count(Text account, Text name) {
  const std::int64_t count = counter(account, name) + 1;
  entries_.put({.key = fields('C', {account, name}), .value = count});
  return count;
}

}  // namespace squall
