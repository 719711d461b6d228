#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "engine/call.hpp"
#include "engine/journal.hpp"
#include "engine/store.hpp"

namespace squall {

// What a call runs under, besides its input and the store.
struct Circumstances {
  Millis now = 0;
  std::uint64_t seed = 0;
  bool strict = false;
  Value settings;
  Principal principal;
  std::size_t page_size = 0;  // 0: no rule sets one
  // The scenario's states for an event, given the input of the call that causes it.
  std::function<std::optional<std::vector<State>>(const ResourceType&, Text event,
                                                  const Value& input)>
      scripted_states;
};

// A private copy of the store. To commit is to take `store`; to roll back is to do nothing.
class Transaction : public Circumstances {
 public:
  Transaction(const Store& start, Circumstances circumstances)
      : Circumstances(std::move(circumstances)), store(start), start_(start) {}

  const Store& start() const { return start_; }

  // Keeps a record alive for as long as a handler may hold a reference to it.
  const Record& hold(RecordPtr record);
  // Notes that the handler asked for this record or wrote it. Passes null through.
  const Record* touch(const RecordPtr& record);

  Store store;
  bool changed = false;  // counting a read or making an id is no change
  int depth = 0;         // of Call::invoke
  std::vector<RecordPtr> touched;
  std::vector<Transition> transitions;
  Records scripted_reads;  // those observed that have members from a scenario's `set`

 private:
  Store start_;
  std::vector<RecordPtr> held_;
};

}  // namespace squall
