#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "base/time.hpp"
#include "base/value.hpp"
#include "protocol/api_error.hpp"

namespace squall {

class Call;
struct Record;

// Where a call is made, and so where what it creates lives.
struct Scope {
  std::string account;
  std::string partition;
  std::string region;
};

// One step of a lifecycle. It ends at the first of its limits; with none, it stays.
struct State {
  std::string status;
  std::string reason;
  Value set;  // path -> value, written to the record's data on entry
  int reads = 0;
  Millis duration = 0;
  bool gone = false;  // entering this state erases the record
};

// How far a record is through the lifecycle of its latest event.
struct Progress {
  std::string event;
  std::vector<State> ahead;  // the states still to come
  int reads_left = 0;
  Millis deadline = 0;    // 0: no timer
  bool scripted = false;  // the states came from a scenario
  Value written;          // by their `set`: path -> value
};

// Within what an id or name is unique, and from where the resource can be seen.
enum class Reach : std::uint8_t {
  region,     // most resources
  account,    // IAM, Route 53
  partition,  // bucket names, access keys: any account finds it, and `list` gives only one's own
};

struct ResourceTraits {
  std::string name;  // "iam:Role", as scenarios name it
  Reach reach = Reach::region;
  bool ignore_case = false;       // in ids and names
  bool tags_ignore_case = false;  // in keys
  bool sort_by_id = false;        // listings are oldest first otherwise
  // Or they are in the order of this text.
  std::function<std::string(const Record&)> sort_key;
  // Bookkeeping that AWS shows as no resource of its own, or keeps after a delete (history,
  // defaults, settings). It is left out of the admin API's state, and so is never a leak.
  bool internal = false;
  // Thrown by Call::get, given the id that was asked for.
  std::function<ApiError(const Call&, Text id)> not_found;
  // Thrown by Call::erase while a Reference blocks it.
  std::function<ApiError(const Call&, const Record&, const Record& user)> in_use;

  // For a type with lifecycles, which are in models/lifecycles/SERVICE.yaml:
  // Where answers show the record's data: an operation, then a path in its answer. A state's `set`
  // is held against these.
  std::vector<std::string> shown_in;
  std::string status_path;   // in the record's data: "State.Code"
  std::string reason_path;   // likewise; "" if AWS reports none or `on_enter` places it
  std::string status_shape;  // the model's enum of statuses
  std::vector<std::string> other_statuses;  // those that the enum lacks
  // Statuses in which AWS still lists a resource that has been deleted: never a leak.
  std::vector<std::string> deleted_statuses;
  // The consequences of entering a state. Status, reason and `set` are already written to the
  // record. The engine then writes `set` again and stores it (or erases it, if the state is
  // `gone`).
  std::function<void(Call&, Record&, const State&)> on_enter;
};

// Declared once, at namespace scope:  const ResourceType roles{{.name = "iam:Role", ...}};
struct ResourceType : ResourceTraits {
  explicit ResourceType(ResourceTraits traits);
  ResourceType(const ResourceType&) = delete;
  ResourceType& operator=(const ResourceType&) = delete;
  ~ResourceType() = default;

  std::string_view service() const;
};

const ResourceType* find_resource_type(Text name);
// For one service to reach another's records without including its headers. Must exist.
const ResourceType& resource_type(Text name);
const std::vector<const ResourceType*>& resource_types();

// A resource. Stored records never change: copy one, edit the copy and Call::put it.
struct Record {
  const ResourceType* type = nullptr;
  Scope scope;
  std::string id;    // the key for Call::get; to rename, erase and put anew
  std::string name;  // optional second key, for Call::find_named
  std::string arn;   // optional third key, for Call::find_arn
  // Members as the API names them. Encoders drop what the output shape lacks, so private notes
  // may sit here too; give them lower_case names.
  Value data;
  Value tags;  // key -> value
  Millis created = 0;
  std::uint64_t sequence = 0;  // order of creation
  // It came with the account, or a scenario declared it: the admin API's state leaves it out.
  bool preexisting = false;
  std::vector<std::string> links;
  Progress progress;

  const Value& operator[](Text member) const { return data[member]; }
  const std::string& status() const;

  // Notes that this record belongs to or uses another: see Call::linked.
  void link(const Record& other);
  void unlink(const Record& other);
  void unlink_all(const ResourceType& other_type);
  bool is_linked_to(const Record& other) const;
};

// for (const Record& role : call.list(roles))
using Records = std::vector<std::reference_wrapper<const Record>>;

// Stored records in order, not yet read. Each has a position, a text that sorts as the records do
// and that starts with the id or the sort key, where the order is by one.
struct RecordRange {
  std::string index;
  std::string within;  // what all of its positions start with
  bool backwards = false;
};

// Returns false to stop.
using RecordVisitor = std::function<bool(Text position, const Record&)>;

}  // namespace squall
