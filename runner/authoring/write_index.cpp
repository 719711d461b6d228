#include "runner/authoring/write_index.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace squall::authoring {
namespace {

std::string name_key(const LoggedCall& call, Text name) {
  return concat(call.operation->service->name, ' ', name);
}

}  // namespace

void WriteIndex::add(const LoggedCall& write) {
  note_names(write.input, write);
  // The answer may be cut short, so it is split and not parsed. An id may be part of an ARN.
  for (const Text separators : {"\"<>", "\"<>:/|\\"}) {
    for (std::string_view rest = write.body; !rest.empty();) {
      const std::string_view piece = rest.substr(0, rest.find_first_of(separators));
      rest.remove_prefix(std::min(piece.size() + 1, rest.size()));
      note_name(piece, write);
    }
  }
}

void WriteIndex::note_name(Text name, const LoggedCall& write) {
  if (name.empty()) return;
  Writes& writes = by_name_[name_key(write, name)];
  if (writes.empty() || writes.back() != &write) writes.push_back(&write);
}

void WriteIndex::note_names(const Value& value, const LoggedCall& write) {
  note_name(value, write);
  for (const Value& item : value) note_names(item, write);
  for (const Member& member : value.members()) note_names(member.value, write);
}

const WriteIndex::Writes& WriteIndex::concerning(const LoggedCall& call) {
  std::vector<std::string> names;
  for (const Member& member : call.input.members()) {
    const Value& name = member.value.is_list() ? member.value.at(0) : member.value;
    if (name.is_string() && member.key != "AcceptLanguage") names.push_back(name_key(call, name));
  }
  const auto [known, is_new] = by_question_.try_emplace(join(names, "\n"));
  Writes& found = known->second;
  if (!is_new || names.empty()) return found;

  std::vector<const Writes*> lists;
  lists.reserve(names.size());
  for (const std::string& name : names) lists.push_back(&by_name_[name]);
  const auto is_shorter = [](const Writes* left, const Writes* right) {
    return left->size() < right->size();
  };
  for (const LoggedCall* write : **std::min_element(lists.begin(), lists.end(), is_shorter)) {
    const auto has_it = [&](const Writes* writes) {
      return std::binary_search(writes->begin(), writes->end(), write);
    };
    if (std::all_of(lists.begin(), lists.end(), has_it)) found.push_back(write);
  }
  return found;
}

const LoggedCall* WriteIndex::latest_before(const LoggedCall& call) {
  const Writes& writes = concerning(call);
  const auto next = std::lower_bound(writes.begin(), writes.end(), &call);
  return next == writes.begin() ? nullptr : *(next - 1);
}

const LoggedCall* WriteIndex::first_after(const LoggedCall& call) {
  const Writes& writes = concerning(call);
  const auto next = std::upper_bound(writes.begin(), writes.end(), &call);
  return next == writes.end() ? nullptr : *next;
}

}  // namespace squall::authoring
