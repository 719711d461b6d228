#include "base/regex.hpp"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <array>
#include <map>
#include <memory>

#include "base/text.hpp"

namespace squall {
namespace {

// ALT_BSUX reads \uFFFF as the API models write it.
constexpr std::uint32_t regex_options = PCRE2_UTF | PCRE2_ALT_BSUX | PCRE2_DOLLAR_ENDONLY;
constexpr std::uint32_t match_limit = 2'000'000;
constexpr std::uint32_t heap_limit_kib = 32 * 1024;
constexpr std::size_t cached_patterns = 1024;

using CompiledRegex = std::unique_ptr<pcre2_code, decltype(&pcre2_code_free)>;

PCRE2_SPTR as_subject(std::string_view text) {
  return reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data());
}

CompiledRegex compile_regex(std::string_view pattern, int& error, PCRE2_SIZE& offset) {
  return {
      pcre2_compile(as_subject(pattern), pattern.size(), regex_options, &error, &offset, nullptr),
      pcre2_code_free};
}

class Matcher {
 public:
  Matcher() {
    pcre2_set_match_limit(context_.get(), match_limit);
    pcre2_set_heap_limit(context_.get(), heap_limit_kib);
  }

  std::optional<bool> match(std::string_view pattern, std::string_view text,
                            std::uint32_t options) {
    const pcre2_code* code = compiled(pattern);
    if (code == nullptr) return std::nullopt;
    const int result =
        pcre2_match(code, as_subject(text), text.size(), 0, options, data_.get(), context_.get());
    if (result >= 0) return true;
    const bool is_bad_utf8 = result <= PCRE2_ERROR_UTF8_ERR1 && result >= PCRE2_ERROR_UTF8_ERR21;
    if (result == PCRE2_ERROR_NOMATCH || is_bad_utf8) return false;
    return std::nullopt;
  }

 private:
  const pcre2_code* compiled(std::string_view pattern) {
    if (const auto found = cache_.find(pattern); found != cache_.end()) return found->second.get();
    if (cache_.size() >= cached_patterns) cache_.clear();
    int error = 0;
    PCRE2_SIZE offset = 0;
    return cache_.emplace(pattern, compile_regex(pattern, error, offset)).first->second.get();
  }

  std::map<std::string, CompiledRegex, std::less<>> cache_;
  std::unique_ptr<pcre2_match_data, decltype(&pcre2_match_data_free)> data_{
      pcre2_match_data_create(1, nullptr), pcre2_match_data_free};
  std::unique_ptr<pcre2_match_context, decltype(&pcre2_match_context_free)> context_{
      pcre2_match_context_create(nullptr), pcre2_match_context_free};
};

Matcher& thread_matcher() {
  thread_local Matcher matcher;
  return matcher;
}

}  // namespace

std::optional<std::string> regex_problem(Text pattern) {
  int error = 0;
  PCRE2_SIZE offset = 0;
  if (compile_regex(pattern, error, offset)) return std::nullopt;
  std::array<PCRE2_UCHAR, 256> message{};
  pcre2_get_error_message(error, message.data(), message.size());
  return concat(reinterpret_cast<const char*>(message.data()), " at offset ", offset);
}

std::optional<bool> regex_matches_whole(Text pattern, Text text) {
  return thread_matcher().match(pattern, text, PCRE2_ANCHORED | PCRE2_ENDANCHORED);
}

std::optional<bool> regex_matches_part(Text pattern, Text text) {
  return thread_matcher().match(pattern, text, 0);
}

}  // namespace squall
