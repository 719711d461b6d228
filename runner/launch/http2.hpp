#pragma once

#include <poll.h>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "runner/system/files.hpp"

struct nghttp2_session;

namespace squall::runner {

using Headers = std::vector<std::pair<std::string, std::string>>;

// "" if there is none.
std::string header_value(const Headers& headers, Text name);

// What happens next on one stream.
struct StreamPart {
  enum class Kind : std::uint8_t { headers, data, reset };

  int stream = 0;
  Kind kind = Kind::data;
  bool is_last = false;
  Headers headers;  // the first of a stream, or its trailers
  std::string data;
  std::uint32_t error = 0;  // of a reset
};

// One end of an HTTP/2 connection in plain text. It never blocks.
class Http2 {
 public:
  enum class Side : std::uint8_t { client, server };

  Http2(Descriptor socket, Side side);
  Http2(const Http2&) = delete;
  Http2& operator=(const Http2&) = delete;
  ~Http2();

  bool is_open() const { return is_open_; }
  // What to wait for before `receive` or `flush` has more to do.
  pollfd interest() const;

  std::vector<StreamPart> receive();
  // A client starts a stream with headers for stream 0. Gives the stream.
  int send(StreamPart part);
  void flush();

 private:
  struct Callbacks;
  struct Outbox {
    std::string data;
    std::size_t sent = 0;
    bool is_complete = false;
    std::optional<Headers> trailers;
  };

  int start_stream(const StreamPart& part);

  Descriptor socket_;
  Side side_;
  nghttp2_session* session_ = nullptr;
  bool is_open_ = true;
  Headers arriving_;
  std::vector<StreamPart> arrived_;
  std::map<int, Outbox> outboxes_;
  std::string unsent_;
};

}  // namespace squall::runner
