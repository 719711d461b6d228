#pragma once

#include <initializer_list>
#include <string>
#include <utility>

#include "base/value.hpp"

namespace squall::runner {

// A piece of HTML. Text is escaped on its way in, so only `tag` can make an element.
class Markup {
 public:
  using Attributes = std::initializer_list<std::pair<const char*, std::string>>;

  Markup() = default;
  Markup(const char* text);
  Markup(const std::string& text);
  Markup(const Value& value);
  Markup(std::initializer_list<Markup> pieces);

  Markup& operator+=(const Markup& more);
  const std::string& html() const { return html_; }

  friend Markup tag(const char* selector, const Markup& content, Attributes attributes);

 private:
  std::string html_;
};

// The selector is a name and its classes: "span.badge.good". Empty attributes are left out.
Markup tag(const char* selector, const Markup& content = {}, Markup::Attributes attributes = {});

}  // namespace squall::runner
