#include "runner/launch/go_process.hpp"

#include <algorithm>
#include <span>

#include "base/text.hpp"

namespace squall::runner {

namespace {

struct GoString {
  Word address = 0;
  Word size = 0;
};

std::string_view text_of(const GoString& text, const Value& frozen, Text pages) {
  for (const Value& region : frozen["regions"]) {
    const Word place = text.address - region["start"].integer();
    if (region.has("pages") && place < static_cast<Word>(region["size"].integer())) {
      return pages.substr(region["pages"].integer() + place, text.size);
    }
  }
  return {};
}

}  // namespace

Value find_variable_lists(const Value& frozen, Text pages, const Environment& environment) {
  const std::vector<std::string> wanted = assignments_of(environment);
  const auto is_list = [&](const Word* words) {
    const std::span texts(reinterpret_cast<const GoString*>(words), wanted.size());
    return std::ranges::equal(texts, wanted, [&](const GoString& text, const std::string& entry) {
      return text.size == entry.size() && text_of(text, frozen, pages) == entry;
    });
  };
  const Word first_size = wanted.at(0).size();
  const Word second_size = wanted.at(1).size();
  Value lists = list();
  for (const Value& region : frozen["regions"]) {
    if (!region.has("pages")) continue;
    const auto* words = reinterpret_cast<const Word*>(pages.data() + region["pages"].integer());
    const Word count = region["size"].integer() / sizeof(Word);
    const Word length = 2 * wanted.size();
    for (Word at = 0; at + length <= count; ++at) {
      if (words[at + 1] != first_size || words[at + 3] != second_size) continue;
      if (is_list(words + at)) lists.push(region["start"].integer() + at * sizeof(Word));
    }
  }
  // The runtime has one and the `syscall` package another. Any more are copies that it made.
  if (lists.size() < 2) throw SetupError("it has changed its environment");
  return lists;
}

void replace_variables(const Revival& copy, const Value& lists, const Environment& environment) {
  const std::vector<std::string> assignments = assignments_of(environment);
  Word address = copy.place(join(assignments, ""));
  std::vector<GoString> texts;
  for (const std::string& assignment : assignments) {
    texts.push_back({address, assignment.size()});
    address += assignment.size();
  }
  for (const Value& place : lists)
    copy.write(place.integer(), bytes_of(texts.data(), texts.size()));
}

// Thread-local storage points to the goroutine, and that to the thread's record.
void replace_thread_ids(const Revival& copy, const Value& frozen) {
  constexpr Word record_in_goroutine = 48;
  constexpr Word places_of_id[] = {64, 72};  // by the release of Go
  for (std::size_t index = 0; index < copy.threads().size(); ++index) {
    const StoppedThread& thread = copy.threads()[index];
    const Word goroutine = copy.read(thread.local_storage() - sizeof(Word));
    const Word record = copy.read(goroutine + record_in_goroutine);
    const Word old_id = frozen["threads"].at(index)["id"].integer();
    const Word id = thread.id();
    for (const Word place : places_of_id) {
      if (copy.read(record + place) == old_id) copy.write(record + place, bytes_of(&id));
    }
  }
}

}  // namespace squall::runner
