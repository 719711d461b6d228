#include "scenario/undeclared.hpp"

#include "base/regex.hpp"
#include "base/text.hpp"

namespace squall {
namespace {

Mistake with_declaring_advice(Mistake mistake, const std::vector<std::string>& lines) {
  mistake.message += "\n" + declaring_advice(lines, {mistake.place.file});
  return mistake;
}

std::string as_shell_word(const std::string& word) {
  if (matches(R"([\w./:=@+-]+)", word)) return word;
  return concat('\'', replace_all(word, "'", R"('\'')"), '\'');
}

}  // namespace

UndeclaredError::UndeclaredError(Mistake mistake, std::vector<std::string> missing)
    : ScenarioError({with_declaring_advice(std::move(mistake), missing)}),
      lines(std::move(missing)) {}

std::string existing_section(const std::vector<std::string>& lines) {
  return lines.empty() ? "" : concat("existing:\n  - ", join(lines, "\n  - "), "\n");
}

std::string declaring_advice(const std::vector<std::string>& lines,
                             const std::vector<std::string>& arguments) {
  std::string command = "squall declare";
  for (const std::string& argument : arguments) command += " " + as_shell_word(argument);
  return concat("Calls were refused for naming things that do not exist here. If they exist ",
                "beforehand, add to the scenario:\n", existing_section(lines),
                "This command does so: ", command);
}

}  // namespace squall
