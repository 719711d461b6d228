#include "runner/authoring/add_existing.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/yaml.hpp"
#include "pipeline/emulator.hpp"
#include "runner/system/files.hpp"
#include "scenario/undeclared.hpp"

namespace squall::authoring {
namespace {

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

// A file's bytes, addressed by the YAML parser's lines.
class SourceLines {
 public:
  explicit SourceLines(const std::string& bytes) : bytes_(bytes) {
    starts_.push_back(bytes.starts_with(utf8_mark) ? utf8_mark.size() : 0);
    for (std::size_t end = bytes.find('\n'); end != Text::npos; end = bytes.find('\n', end + 1)) {
      if (end + 1 < bytes.size()) starts_.push_back(end + 1);
    }
  }

  int count() const { return static_cast<int>(starts_.size()); }
  std::size_t start(int line) const { return line > count() ? bytes_.size() : starts_[line - 1]; }
  std::string_view text(int line) const {
    return std::string_view(bytes_).substr(start(line), start(line + 1) - start(line));
  }

  // The first of the comments, and blank lines if those count, that lead up to this line.
  int above_remarks(int line, bool blanks_count) const {
    for (; line > 1; --line) {
      const std::string_view previous = text(line - 1);
      const bool is_blank = trim(previous).empty();
      if (is_blank ? !blanks_count : !previous.starts_with('#') && trim(previous) != "...") break;
    }
    return line;
  }

  std::string with_before(int line, const std::string& added) const {
    const std::size_t at = start(line);
    const bool lacks_break = at == bytes_.size() && !bytes_.ends_with('\n');
    const std::string text = concat(lacks_break ? "\n" : "", added);
    return with_at(at, contains(bytes_, "\r\n") ? replace_all(text, "\n", "\r\n") : text);
  }

  std::string with_at(std::size_t at, const std::string& added) const {
    return concat(bytes_.substr(0, at), added, bytes_.substr(at));
  }

 private:
  const std::string& bytes_;
  std::vector<std::size_t> starts_;
};

std::string as_block_items(const std::vector<std::string>& lines, std::size_t indent) {
  std::string text;
  for (const std::string& line : lines) text += concat(std::string(indent, ' '), "- ", line, "\n");
  return text;
}

std::string with_new_section(const SourceLines& source, const YamlNode& root,
                             const std::vector<std::string>& lines) {
  const std::size_t indent = root.keys.front().column - 1;
  const std::string section =
      concat(std::string(indent, ' '), "existing:\n", as_block_items(lines, indent + 2));
  for (const YamlNode& key : std::span(root.keys).subspan(1)) {
    if (one_of(key.text, {"squall", "about", "upstream", "region", "account"})) continue;
    const int line = source.above_remarks(key.line, false);
    const bool is_spaced = line > 1 && trim(source.text(line - 1)).empty();
    return source.with_before(line, is_spaced ? section + "\n" : section);
  }
  const int last = source.count();
  return source.with_before(trim(source.text(last)) == "..." ? last : last + 1, section);
}

std::string with_entries(const std::string& bytes, const YamlNode& root,
                         const std::vector<std::string>& lines) {
  const SourceLines source(bytes);
  const auto key = std::ranges::find(root.keys, "existing", &YamlNode::text);
  if (key == root.keys.end()) return with_new_section(source, root, lines);
  const YamlNode& entries = *root.find("existing");
  const bool is_list = entries.kind == YamlNode::Kind::list;
  const std::size_t opening = is_list ? source.start(entries.line) + entries.column - 1 : 0;
  if (is_list && opening < bytes.size() && bytes[opening] == '[') {
    std::vector<std::string> maps;
    maps.reserve(lines.size());
    for (const std::string& line : lines) {
      maps.push_back(line.starts_with('{') ? line : concat('{', line, '}'));
    }
    return source.with_at(opening + 1, join(maps, ", ") + (entries.items.empty() ? "" : ", "));
  }
  const int next = key + 1 != root.keys.end() ? (key + 1)->line : source.count() + 1;
  return source.with_before(source.above_remarks(next, true),
                            as_block_items(lines, is_list ? entries.column - 1 : key->column + 1));
}

// As the scenario would hold it.
Declaration declaration_in(const std::string& line, const Scenario& scenario) {
  try {
    const Scenario alone =
        parse_scenario(concat("squall: 1\nregion: ", scenario.region, "\naccount: \"",
                              scenario.account, "\"\n", existing_section({line})),
                       "");
    if (alone.existing.size() == 1 && !contains(line, "\n")) {
      return alone.existing.front().declaration;
    }
  } catch (const ScenarioError& error) {
    throw runner::SetupError(concat('"', line, "\": ", error.mistakes.front().message));
  }
  throw runner::SetupError(concat('"', line, "\" is not one line with one declaration."));
}

std::vector<std::string> lines_not_in(Scenario scenario, const std::vector<std::string>& lines) {
  std::vector<std::string> lacking;
  for (const std::string& line : lines) {
    const Declaration wanted = declaration_in(line, scenario);
    const auto is_same = [&wanted](const Existing& entry) {
      return entry.declaration.is_of_same_thing(wanted);
    };
    if (std::ranges::any_of(scenario.existing, is_same)) continue;
    scenario.existing.push_back({.declaration = wanted});
    lacking.push_back(line);
  }
  return lacking;
}

// Whether the edit added this many entries, and changed the meaning of nothing else.
bool only_adds(const std::string& edited, const YamlNode& before, std::size_t entries) {
  try {
    const Value old_value = to_value(before);
    const Value new_value = to_value(parse_yaml(edited));
    return new_value["existing"].size() == old_value["existing"].size() + entries &&
           new_value.without({"existing"}) == old_value.without({"existing"});
  } catch (const YamlError&) {
    return false;
  }
}

}  // namespace

std::vector<std::string> add_existing(const std::string& file,
                                      const std::vector<std::string>& lines) {
  const std::string bytes = runner::read_file(file);
  std::vector<std::string> added = lines_not_in(parse_scenario(bytes, file), lines);
  if (added.empty()) return added;
  const YamlNode root = parse_yaml(bytes);
  const bool is_utf8 = bytes.find('\0') == std::string::npos;
  const std::string edited = is_utf8 ? with_entries(bytes, root, added) : bytes;
  if (!only_adds(edited, root, added.size())) {
    throw runner::SetupError(concat(file, " was left as it is, because it is not ",
                                    is_utf8 ? "written with a key on each line" : "in UTF-8",
                                    ". Add this to it:\n", trim(existing_section(added))));
  }
  // Each line is sound, but two may contradict each other.
  Scenario scenario = parse_scenario(edited, file);
  scenario.given.clear();
  Emulator().load(scenario);
  runner::write_file(file, edited);
  return added;
}

}  // namespace squall::authoring
