#include "base/yaml.hpp"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <sstream>
#include <unordered_map>
#include <utility>

#include "base/encoding.hpp"
#include "base/json.hpp"
#include "base/regex.hpp"
#include "base/saved_text.hpp"
#include "base/text.hpp"

namespace squall {
namespace {

constexpr std::size_t max_yaml_bytes = std::size_t{4} << 20;
// The memory that the copies made for anchors and aliases may take.
constexpr std::size_t max_alias_bytes = std::size_t{32} << 20;

YamlError yaml_error_at(const YamlNode& node, const std::string& message) {
  return {message, node.line, node.column};
}

// Builds the tree from the parser's events, since yaml-cpp's own accepts all that we must refuse.
class YamlBuilder : public YAML::EventHandler {
 public:
  explicit YamlBuilder(std::string_view source) : source_(source) {}

  YamlNode take_root() { return std::exchange(root_, {}); }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    Subtree null = begin(YamlNode::Kind::null, mark, "", anchor);
    if (expects_key()) {
      // `Null` is an IAM condition operator, and the parser does not pass the word on.
      const std::string_view word = source_.substr(std::min<size_t>(mark.pos, source_.size()), 4);
      if (equal_ignoring_case(word, "null")) {
        null.node.kind = YamlNode::Kind::scalar;
        null.node.text = word;
      }
    } else if (!open_.empty() && open_.back().node.kind == YamlNode::Kind::map) {
      // A missing value is marked at whatever follows it.
      null.node.line = open_.back().node.keys.back().line;
      null.node.column = open_.back().node.keys.back().column;
    }
    add(std::move(null));
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    Subtree scalar = begin(YamlNode::Kind::scalar, mark, tag, anchor);
    if (!is_utf8(value)) {
      throw yaml_error_at(scalar.node, "this text is not UTF-8. Save the file as UTF-8.");
    }
    scalar.node.text = value;
    scalar.bytes += value.size();
    add(std::move(scalar));
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const YamlNode here = begin(YamlNode::Kind::null, mark, "", YAML::NullAnchor).node;
    const auto found = anchored_.find(anchor);
    if (found == anchored_.end()) {
      throw yaml_error_at(here, "this alias is inside the anchor that it names, so it has no end.");
    }
    check_depth(here, found->second.height);
    charge(here, found->second.bytes);
    add(found->second);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(begin(YamlNode::Kind::list, mark, tag, anchor));
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(begin(YamlNode::Kind::map, mark, tag, anchor));
  }
  void OnSequenceEnd() override { add(close()); }
  void OnMapEnd() override {
    Subtree map = close();
    settle_keys(map.node);
    add(std::move(map));
  }

 private:
  struct Subtree {
    YamlNode node;
    YAML::anchor_t anchor = YAML::NullAnchor;
    std::size_t bytes = sizeof(YamlNode);
    std::size_t height = 0;
  };

  static Subtree begin(YamlNode::Kind kind, const YAML::Mark& mark, const std::string& tag,
                       YAML::anchor_t anchor) {
    Subtree tree{.node = {.kind = kind, .line = mark.line + 1, .column = mark.column + 1},
                 .anchor = anchor};
    tree.node.quoted = tag == "!" || tag == "tag:yaml.org,2002:str";
    if (tag.size() > 1 && tag.front() == '!') tree.node.tag = tag;
    return tree;
  }

  bool expects_key() const {
    if (open_.empty()) return false;
    const YamlNode& parent = open_.back().node;
    return parent.kind == YamlNode::Kind::map && parent.keys.size() == parent.items.size();
  }

  void check_depth(const YamlNode& node, std::size_t height) const {
    if (open_.size() + height <= max_nesting) return;
    throw yaml_error_at(node, concat("this is nested more than ", max_nesting, " levels deep."));
  }

  void charge(const YamlNode& node, std::size_t bytes) {
    copied_bytes_ += bytes;
    if (copied_bytes_ <= max_alias_bytes) return;
    throw yaml_error_at(node, concat("aliases expand to more than ", max_alias_bytes >> 20,
                                     " MiB here. Use fewer of them inside one another."));
  }

  void open(Subtree tree) {
    tree.height = 1;
    check_depth(tree.node, 1);
    open_.push_back(std::move(tree));
  }

  Subtree close() {
    Subtree tree = std::move(open_.back());
    open_.pop_back();
    return tree;
  }

  void add(Subtree tree) {
    if (const YAML::anchor_t anchor = std::exchange(tree.anchor, YAML::NullAnchor)) {
      charge(tree.node, tree.bytes);
      anchored_[anchor] = tree;
    }
    if (open_.empty()) {
      root_ = std::move(tree.node);
      return;
    }
    const bool is_key = expects_key();
    if (is_key && tree.node.kind != YamlNode::Kind::scalar) {
      throw yaml_error_at(tree.node, "a key must be text. If this is meant as text, quote it.");
    }
    Subtree& parent = open_.back();
    parent.bytes += tree.bytes;
    parent.height = std::max(parent.height, tree.height + 1);
    (is_key ? parent.node.keys : parent.node.items).push_back(std::move(tree.node));
  }

  // Refuses duplicates, and replaces `<<` with those of its members that the map lacks.
  static void settle_keys(YamlNode& map) {
    std::unordered_map<std::string, int> lines;
    std::optional<std::size_t> merge_at;
    for (std::size_t index = 0; index < map.keys.size(); ++index) {
      const YamlNode& key = map.keys[index];
      const auto [first, is_new] = lines.emplace(key.text, key.line);
      if (!is_new) {
        throw yaml_error_at(key, concat("the key \"", key.text, "\" is given twice, first on line ",
                                        first->second, "."));
      }
      if (key.text == "<<" && !key.quoted) merge_at = index;
    }
    if (!merge_at) return;
    YamlNode merge = std::move(map.items[*merge_at]);
    map.keys.erase(map.keys.begin() + *merge_at);
    map.items.erase(map.items.begin() + *merge_at);
    const bool is_list = merge.kind == YamlNode::Kind::list;
    for (YamlNode& source : is_list ? std::span(merge.items) : std::span(&merge, 1)) {
      if (source.kind != YamlNode::Kind::map) {
        throw yaml_error_at(source, "`<<` takes a map or a list of maps.");
      }
      for (std::size_t index = 0; index < source.keys.size(); ++index) {
        if (!lines.emplace(source.keys[index].text, 0).second) continue;
        map.keys.push_back(std::move(source.keys[index]));
        map.items.push_back(std::move(source.items[index]));
      }
    }
  }

  std::string_view source_;
  YamlNode root_;
  std::vector<Subtree> open_;
  std::unordered_map<YAML::anchor_t, Subtree> anchored_;
  std::size_t copied_bytes_ = 0;
};

// The parser's messages name its own state. The usual causes can be seen in the line.
YamlError explain_yaml_error(const YAML::Exception& error, Text source) {
  const std::vector<std::string> lines = split(source, '\n');
  const int last = static_cast<int>(lines.size()) - 1;
  const int at = std::clamp(error.mark.line, 0, std::max(last - 1, 0));
  const std::string& line = lines[at];
  const int column = std::max(error.mark.column, 0) + 1;
  if (const std::size_t tab = line.find('\t'); tab < line.find_first_not_of(" \t-")) {
    return {"this line is indented with a tab. YAML takes only spaces.", at + 1,
            static_cast<int>(tab) + 1};
  }
  for (int above = 0; above <= at; ++above) {
    if (!matches("[ -]*([\\w.-]+:)? *\u00A0.*", lines[above])) continue;
    return {"this is a no-break space, as text copied from a web page has. Use a plain one.",
            above + 1, static_cast<int>(lines[above].find("\u00A0")) + 1};
  }
  if (line.starts_with("```")) return {"this is a Markdown fence. Remove it.", at + 1, 1};
  std::string message = concat("this is not valid YAML: ", error.msg, ".");
  if (error.msg == YAML::ErrorMsg::EOF_IN_SCALAR) {
    message += " A quote on or above this line is never closed.";
  } else if (contains(error.msg, "alias") || contains(error.msg, "anchor")) {
    message += " Text that starts with * or & must be quoted.";
  } else if (contains(error.msg, "flow") && contains(line, "${{")) {
    message += " Inside { } or [ ], text with ${{ }} must be quoted.";
  } else if (error.msg == YAML::ErrorMsg::MAP_VALUE) {
    message += " Check the indentation, and quote text that holds \": \".";
  } else if (error.msg == YAML::ErrorMsg::END_OF_MAP || error.msg == YAML::ErrorMsg::END_OF_SEQ) {
    message += " Check the indentation.";
  }
  return {message, at + 1, column};
}

Value plain_scalar_value(const std::string& text) {
  if (one_of(text, {"true", "True", "TRUE"})) return true;
  if (one_of(text, {"false", "False", "FALSE"})) return false;
  if (text.empty() || text.find_first_not_of("0123456789+-.eE") != std::string::npos) return text;
  const std::optional<Value> number = try_parse_json(text);
  if (!number) return text;
  // Too many digits for an integer: an id, which a real number would round.
  if (!number->is_integer() && text.find_first_of(".eE") == std::string::npos) return text;
  return *number;
}

}  // namespace

const YamlNode* YamlNode::find(Text key) const {
  for (std::size_t index = 0; index < keys.size(); ++index) {
    if (keys[index].text == key) return &items[index];
  }
  return nullptr;
}

YamlNode parse_yaml(Text text) {
  if (text.size() > max_yaml_bytes) {
    throw YamlError(concat("this YAML is larger than ", max_yaml_bytes >> 20, " MiB."), 1, 1);
  }
  std::string source = decode_saved_text(text);
  if (source.find('\0') != std::string::npos) {
    throw YamlError("this is not UTF-8 text, nor UTF-16 with a byte-order mark.", 1, 1);
  }
  // yaml-cpp overlooks an unclosed quote if the text ends with a line break.
  source += source.ends_with('\n') ? "#" : "\n#";

  std::istringstream stream(source);
  YamlBuilder builder(source);
  try {
    YAML::Parser parser(stream);
    parser.HandleNextDocument(builder);
    YamlNode root = builder.take_root();
    parser.HandleNextDocument(builder);
    if (const YamlNode next = builder.take_root(); next.kind != YamlNode::Kind::null) {
      throw yaml_error_at(next, "a second YAML document starts here. Only one is allowed.");
    }
    return root;
  } catch (const YAML::Exception& error) {
    throw explain_yaml_error(error, source);
  }
}

Value to_value(const YamlNode& node) {
  if (node.kind == YamlNode::Kind::null) return {};
  if (node.kind == YamlNode::Kind::scalar) {
    return node.quoted ? Value(node.text) : plain_scalar_value(node.text);
  }
  const bool is_list = node.kind == YamlNode::Kind::list;
  Value result = is_list ? list() : object();
  for (std::size_t index = 0; index < node.items.size(); ++index) {
    if (is_list) {
      result.push(to_value(node.items[index]));
    } else {
      result.append(node.keys[index].text, to_value(node.items[index]));
    }
  }
  return result;
}

}  // namespace squall
