#include "runner/authoring/call_pairing.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include "base/text.hpp"

namespace squall::authoring {
namespace {

// As a whole: "web" is not in "web-2".
bool mentions_name(Text body, Text name) {
  const auto is_edge = [&](std::size_t at) {
    return at >= body.size() || (std::isalnum(static_cast<unsigned char>(body[at])) == 0 &&
                                 body[at] != '-' && body[at] != '_');
  };
  if (name.empty()) return false;
  for (std::size_t at = body.find(name); at != Text::npos; at = body.find(name, at + name.size())) {
    if (is_edge(at - 1) && is_edge(at + name.size())) return true;
  }
  return false;
}

int fit_of_answer(const LoggedCall& call, Text body) {
  int score = 0;
  if (call.operation != nullptr && contains(body, concat('<', call.operation->name, "Response"))) {
    score += 100;
  }
  for (const Member& member : call.input.members()) {
    const Value& first = member.value.is_list() ? member.value.at(0) : member.value;
    if (mentions_name(body, first)) ++score;
  }
  return score;
}

void swap_answers(LoggedCall& left, LoggedCall& right) {
  std::swap(left.status, right.status);
  left.body.swap(right.body);
  left.error.swap(right.error);
  left.message.swap(right.message);
}

void doubt_differences(LoggedCall& call, const LoggedCall& rival) {
  if (call.operation != rival.operation) return;
  for (const Member& member : call.input.members()) {
    if (member.value != rival.input[member.key]) call.doubtful.insert(member.key);
  }
}

}  // namespace

void CallPairing::add_request(const std::string& key, LoggedCall call) {
  constexpr std::size_t most_in_flight = 256;
  // A request whose connection broke has no answer, and must not take that of its retry.
  for (Waiting& earlier : waiting_) {
    const LoggedCall& other = calls_[earlier.call];
    if (earlier.key == key && other.operation == call.operation && other.input == call.input) {
      earlier.was_retried = true;
    }
  }
  if (waiting_.size() == most_in_flight) waiting_.erase(waiting_.begin());
  waiting_.push_back({key, calls_.size()});
  calls_.push_back(std::move(call));
}

const LoggedCall* CallPairing::add_answer(const std::string& key, LoggedCall answer) {
  constexpr int no_fit = -2;
  std::vector<int> fits;
  fits.reserve(waiting_.size());
  for (const Waiting& request : waiting_) {
    fits.push_back(request.key != key    ? no_fit
                   : request.was_retried ? no_fit + 1
                                         : fit_of_answer(calls_[request.call], answer.body));
  }
  const auto best = std::max_element(fits.begin(), fits.end());
  if (best == fits.end() || *best == no_fit) return nullptr;
  const std::size_t chosen = best - fits.begin();
  const Waiting request = std::move(waiting_[chosen]);
  LoggedCall* call = &calls_[request.call];
  swap_answers(*call, answer);
  for (std::size_t other = chosen + 1; other < waiting_.size() && *best >= 0; ++other) {
    if (fits[other] != *best) continue;
    doubt_differences(*call, calls_[waiting_[other].call]);
    waiting_[other].rivals.push_back(request.call);
  }
  waiting_.erase(waiting_.begin() + chosen);

  // An answer that names its request can show that an earlier guess was wrong.
  for (const std::size_t index : request.rivals) {
    LoggedCall& rival = calls_[index];
    const int lead = fit_of_answer(rival, call->body) - fit_of_answer(*call, call->body);
    if (lead == 0) doubt_differences(*call, rival);
    if (lead > 0) {
      swap_answers(*call, rival);
      call->doubtful = std::exchange(rival.doubtful, {});
      call = &rival;
    }
  }
  return call;
}

}  // namespace squall::authoring
