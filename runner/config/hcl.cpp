#include "runner/config/hcl.hpp"

#include <algorithm>
#include <cctype>

#include "base/json.hpp"
#include "base/text.hpp"

namespace squall::runner {

namespace {

class HclScanner {
 public:
  explicit HclScanner(std::string_view source) : source_(source) { take("\xEF\xBB\xBF"); }

  HclOutline outline() {
    std::vector<HclItem> items = read_body(false);
    return {std::move(items), std::move(strings_)};
  }

 private:
  // Counts the depth of recursion; past the limit, the rest of the file is left unread.
  struct Nested {
    explicit Nested(HclScanner& of) : scanner(of) {
      if (++scanner.depth_ > max_nesting) scanner.at_ = scanner.source_.size();
    }
    ~Nested() { --scanner.depth_; }
    HclScanner& scanner;
  };

  bool ended() const { return at_ >= source_.size(); }
  char peek() const { return ended() ? '\0' : source_[at_]; }
  bool sees(std::string_view text) const { return source_.substr(at_).starts_with(text); }
  void step(std::size_t count = 1) { at_ = std::min(at_ + count, source_.size()); }
  void move_to(std::string_view text) { at_ = std::min(source_.find(text, at_), source_.size()); }

  bool take(std::string_view text) {
    if (!sees(text)) return false;
    step(text.size());
    return true;
  }

  // Spaces and comments, but no line end.
  void skip_blanks() {
    while (true) {
      if (sees("#") || sees("//")) {
        move_to("\n");
      } else if (take("/*")) {
        move_to("*/");
        step(2);
      } else if (!take(" ") && !take("\t") && !take("\r")) {
        return;
      }
    }
  }

  std::string read_word() {
    const std::size_t start = at_;
    for (unsigned char letter = peek();
         std::isalnum(letter) != 0 || letter == '_' || letter == '-' || letter >= 0x80;
         letter = peek()) {
      step();
    }
    return std::string(source_.substr(start, at_ - start));
  }

  // One character, escape or interpolation of a template.
  void skip_template_piece() {
    if (take("$${") || take("%%{")) return;
    if (take("${") || take("%{")) {
      skip_to_closing_bracket();
    } else {
      step();
    }
  }

  std::string read_string() {
    step();
    const std::size_t start = at_;
    while (!ended() && peek() != '"' && peek() != '\n') {
      if (sees("\\")) {
        step(2);
      } else {
        skip_template_piece();
      }
    }
    strings_.emplace_back(source_.substr(start, at_ - start));
    take("\"");
    return strings_.back();
  }

  void skip_heredoc() {
    take("-");
    const std::string marker = read_word();
    if (marker.empty()) return;
    while (!ended()) {
      if (!take("\n")) {
        skip_template_piece();
        continue;
      }
      const std::size_t line_start = at_;
      move_to("\n");
      if (trim(source_.substr(line_start, at_ - line_start)) == marker) return;
      at_ = line_start;
    }
  }

  void skip_token() {
    if (sees("\"")) {
      read_string();
    } else if (take("<<")) {
      skip_heredoc();
    } else if (take("(") || take("[") || take("{")) {
      skip_to_closing_bracket();
    } else {
      step();
    }
  }

  void skip_to_closing_bracket() {
    const Nested nested(*this);
    for (skip_blanks(); !ended() && !take(")") && !take("]") && !take("}"); skip_blanks()) {
      skip_token();
    }
  }

  bool at_item_end() const { return ended() || peek() == '\n' || peek() == ',' || peek() == '}'; }

  void skip_to_item_end() {
    for (skip_blanks(); !at_item_end(); skip_blanks()) skip_token();
  }

  void read_value(HclItem& item) {
    skip_blanks();
    if (take("{")) {
      item.body = read_body(true);
    } else if (sees("\"")) {
      const std::string text = read_string();
      skip_blanks();
      if (at_item_end() && !contains(text, "${")) {
        item.literal = try_parse_json(concat("\"", text, "\"")).value_or(text).str();
      }
    }
    skip_to_item_end();
  }

  std::string read_name() { return sees("\"") ? read_string() : read_word(); }

  HclItem read_item() {
    HclItem item;
    item.begin = at_;
    item.name = read_name();
    for (skip_blanks(); !at_item_end(); skip_blanks()) {
      if (take("=") || take(":")) {
        read_value(item);
      } else if (take("{")) {
        item.is_block = true;
        item.body = read_body(true);
        break;
      } else if (const std::size_t before = at_;
                 item.labels.push_back(read_name()), at_ == before) {
        skip_to_item_end();
      }
    }
    take(",");
    item.end = at_;
    return item;
  }

  std::vector<HclItem> read_body(bool in_braces) {
    const Nested nested(*this);
    std::vector<HclItem> items;
    for (skip_blanks(); !ended(); skip_blanks()) {
      if (take("}")) {
        if (in_braces) break;
      } else if (!take("\n") && !take(",")) {
        items.push_back(read_item());
      }
    }
    return items;
  }

  std::string_view source_;
  std::size_t at_ = 0;
  int depth_ = 0;
  std::vector<std::string> strings_;
};

}  // namespace

std::string HclItem::literal_of(Text attribute) const {
  for (const HclItem& item : body) {
    if (item.name == attribute) return item.literal.value_or("");
  }
  return "";
}

HclOutline outline_hcl(Text source) {
  return HclScanner(source).outline();
}

void blank_out(std::string& source, const HclItem& item) {
  for (std::size_t index = item.begin; index < item.end; ++index) {
    if (source[index] != '\n' && source[index] != '\r') source[index] = ' ';
  }
}

std::string hcl_quote(Text text) {
  return replace_all(replace_all(to_json(Value(text)), "${", "$${"), "%{", "%%{");
}

}  // namespace squall::runner
