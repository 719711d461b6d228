#include "runner/report/markup.hpp"

#include "base/text.hpp"
#include "runner/verdict/output_text.hpp"

namespace squall::runner {

Markup::Markup(const char* text) : Markup(std::string(text)) {}

Markup::Markup(const Value& value) : Markup(value.to_text()) {}

Markup::Markup(const std::string& text) {
  for (const char letter : printable(text)) {
    switch (letter) {
      case '&':
        html_ += "&amp;";
        break;
      case '<':
        html_ += "&lt;";
        break;
      case '>':
        html_ += "&gt;";
        break;
      case '"':
        html_ += "&quot;";
        break;
      default:
        html_ += letter;
    }
  }
}

Markup::Markup(std::initializer_list<Markup> pieces) {
  for (const Markup& piece : pieces) *this += piece;
}

Markup& Markup::operator+=(const Markup& more) {
  html_ += more.html_;
  return *this;
}

Markup tag(const char* selector, const Markup& content, Markup::Attributes attributes) {
  std::vector<std::string> classes = split(selector, '.');
  const std::string name = classes.front();
  classes.erase(classes.begin());

  Markup element;
  element.html_ = concat('<', name);
  if (!classes.empty()) element.html_ += concat(" class=\"", join(classes, " "), '"');
  for (const auto& [attribute, value] : attributes) {
    if (!value.empty()) element.html_ += concat(' ', attribute, "=\"", Markup(value).html_, '"');
  }
  element.html_ += concat('>', content.html_, "</", name, '>');
  return element;
}

}  // namespace squall::runner
