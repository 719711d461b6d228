#include "protocol/aws_chunked.hpp"

#include <charconv>

#include "base/text.hpp"
#include "protocol/codec.hpp"
#include "protocol/form.hpp"

namespace squall {
namespace {

constexpr std::size_t max_chunk_trailers = 16;

[[noreturn]] void refuse_chunks(Text problem) {
  throw MalformedRequest{concat("The aws-chunked body is not complete: ", problem, "."),
                         "IncompleteBody"};
}

// A chunk starts with a line such as "400;chunk-signature=...".
std::size_t take_chunk_size(std::string_view& rest) {
  std::string_view line = take_until(rest, '\n');
  const std::string_view digits = trim(take_until(line, ';'));
  const char* const end = digits.data() + digits.size();
  std::size_t size = 0;
  const auto parsed = std::from_chars(digits.data(), end, size, 16);
  if (parsed.ec != std::errc() || parsed.ptr != end) refuse_chunks("a chunk has no size");
  return size;
}

std::string other_encodings(Text content_encoding) {
  std::vector<std::string> kept;
  for (const std::string& encoding : split(content_encoding, ',')) {
    if (trim(encoding) != "aws-chunked") kept.emplace_back(trim(encoding));
  }
  return join(kept, ",");
}

}  // namespace

bool is_aws_chunked(const HttpRequest& request) {
  return request.header("x-amz-content-sha256").starts_with("STREAMING-");
}

HttpRequest without_aws_chunks(const HttpRequest& request) {
  HttpRequest plain{.method = request.method, .target = request.target};
  plain.body.reserve(request.body.size());
  std::string_view rest = request.body;
  while (const std::size_t size = take_chunk_size(rest)) {
    if (size > rest.size() || !rest.substr(size).starts_with("\r\n")) {
      refuse_chunks("a chunk is not of the size that it states");
    }
    plain.body += rest.substr(0, size);
    rest.remove_prefix(size + 2);
  }
  const std::string length = std::to_string(plain.body.size());
  const std::string_view stated = request.header("x-amz-decoded-content-length");
  if (!stated.empty() && stated != length) {
    refuse_chunks(concat("it holds ", length, " bytes, not ", stated));
  }

  while (!rest.empty()) {
    std::string_view line = take_until(rest, '\n');
    const std::string_view name = trim(take_until(line, ':'));
    if (name.empty()) continue;
    if (plain.headers.size() == max_chunk_trailers) refuse_chunks("it has too many trailers");
    plain.headers.push_back({std::string(name), std::string(trim(line))});
  }
  plain.headers.push_back({"Content-Length", length});
  for (Header header : request.headers) {
    if (equal_ignoring_case(header.name, "Content-Length")) continue;
    if (equal_ignoring_case(header.name, "Content-Encoding")) {
      header.value = other_encodings(header.value);
      if (header.value.empty()) continue;
    }
    plain.headers.push_back(std::move(header));
  }
  return plain;
}

}  // namespace squall
