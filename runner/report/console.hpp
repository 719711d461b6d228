#pragma once

#include <map>
#include <string>

#include "runner/verdict/runs.hpp"

namespace squall::runner {

// A line on stderr.
void print_note(const std::string& line);

// Writes a line on stderr for each step as it ends.
class ProgressPrinter : public RunListener {
 public:
  struct Style {
    bool is_interleaved = false;  // so each line must say which run it is of
    bool is_verbose = false;      // each step's output and calls too
  };

  // `runs` is 0 if their number is not known.
  ProgressPrinter(std::size_t runs, Style style) : runs_(runs), style_(style) {}

  void on_start(std::size_t index, const Value& run) override;
  void on_note(std::size_t index, const std::string& line) override;
  void on_step(std::size_t index, const Value& step) override;
  void on_end(std::size_t index, const Value& run) override;

 private:
  std::size_t runs_;
  Style style_;
  std::size_t started_ = 0;
  std::map<std::size_t, std::string> labels_;
};

// What went wrong in each run that did not pass, then the table of all runs and their count.
std::string summary_text(const Value& report);

}  // namespace squall::runner
