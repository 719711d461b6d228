#include "runner/launch/http2.hpp"

#include <nghttp2/nghttp2.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <cerrno>

namespace squall::runner {

namespace {

std::string_view as_text(const std::uint8_t* bytes, std::size_t size) {
  return {reinterpret_cast<const char*>(bytes), size};
}

// They point into `headers`, and nghttp2 copies them.
std::vector<nghttp2_nv> fields_of(const Headers& headers) {
  const auto bytes = [](const std::string& text) {
    return reinterpret_cast<std::uint8_t*>(const_cast<char*>(text.data()));
  };
  std::vector<nghttp2_nv> fields;
  for (const auto& [name, value] : headers) {
    fields.push_back({bytes(name), bytes(value), name.size(), value.size(), NGHTTP2_NV_FLAG_NONE});
  }
  return fields;
}

}  // namespace

std::string header_value(const Headers& headers, Text name) {
  const auto found = std::ranges::find(headers, name, &Headers::value_type::first);
  return found == headers.end() ? "" : found->second;
}

struct Http2::Callbacks {
  static Http2& of(void* self) { return *static_cast<Http2*>(self); }

  static int on_header(nghttp2_session* /*session*/, const nghttp2_frame* /*frame*/,
                       const std::uint8_t* name, std::size_t name_size, const std::uint8_t* value,
                       std::size_t value_size, std::uint8_t /*flags*/, void* self) {
    of(self).arriving_.emplace_back(as_text(name, name_size), as_text(value, value_size));
    return 0;
  }

  static int on_data(nghttp2_session* /*session*/, std::uint8_t /*flags*/, std::int32_t stream,
                     const std::uint8_t* data, std::size_t size, void* self) {
    of(self).arrived_.push_back({.stream = stream, .data = std::string(as_text(data, size))});
    return 0;
  }

  static int on_frame(nghttp2_session* /*session*/, const nghttp2_frame* frame, void* self) {
    StreamPart part{.stream = frame->hd.stream_id,
                    .is_last = (frame->hd.flags & NGHTTP2_FLAG_END_STREAM) != 0};
    if (frame->hd.type == NGHTTP2_HEADERS) {
      part.kind = StreamPart::Kind::headers;
      part.headers = std::exchange(of(self).arriving_, {});
    } else if (frame->hd.type == NGHTTP2_RST_STREAM) {
      part.kind = StreamPart::Kind::reset;
      part.error = frame->rst_stream.error_code;
    } else if (frame->hd.type != NGHTTP2_DATA || !part.is_last) {
      return 0;
    }
    of(self).arrived_.push_back(std::move(part));
    return 0;
  }

  static int on_close(nghttp2_session* /*session*/, std::int32_t stream, std::uint32_t /*error*/,
                      void* self) {
    of(self).outboxes_.erase(stream);
    return 0;
  }

  static ssize_t take_data(nghttp2_session* session, std::int32_t stream, std::uint8_t* into,
                           std::size_t room, std::uint32_t* flags, nghttp2_data_source* /*source*/,
                           void* self) {
    Outbox& outbox = of(self).outboxes_[stream];
    const std::size_t size = outbox.data.copy(reinterpret_cast<char*>(into), room, outbox.sent);
    outbox.sent += size;
    if (outbox.sent < outbox.data.size()) return static_cast<ssize_t>(size);
    outbox.data.clear();
    outbox.sent = 0;
    if (!outbox.is_complete && size == 0) return NGHTTP2_ERR_DEFERRED;
    if (!outbox.is_complete) return static_cast<ssize_t>(size);
    *flags |= NGHTTP2_DATA_FLAG_EOF;
    if (outbox.trailers) {
      *flags |= NGHTTP2_DATA_FLAG_NO_END_STREAM;
      const std::vector<nghttp2_nv> fields = fields_of(*outbox.trailers);
      nghttp2_submit_trailer(session, stream, fields.data(), fields.size());
    }
    return static_cast<ssize_t>(size);
  }
};

Http2::Http2(Descriptor socket, Side side) : socket_(std::move(socket)), side_(side) {
  nghttp2_session_callbacks* callbacks = nullptr;
  if (nghttp2_session_callbacks_new(&callbacks) != 0) throw std::bad_alloc();
  nghttp2_session_callbacks_set_on_header_callback(callbacks, Callbacks::on_header);
  nghttp2_session_callbacks_set_on_data_chunk_recv_callback(callbacks, Callbacks::on_data);
  nghttp2_session_callbacks_set_on_frame_recv_callback(callbacks, Callbacks::on_frame);
  nghttp2_session_callbacks_set_on_stream_close_callback(callbacks, Callbacks::on_close);
  const auto start = side == Side::client ? nghttp2_session_client_new : nghttp2_session_server_new;
  const int error = start(&session_, callbacks, this);
  nghttp2_session_callbacks_del(callbacks);
  if (error != 0) throw std::bad_alloc();
  // Both peers are on this machine, so there is nothing to gain by holding them back.
  constexpr std::int32_t window = 1 << 30;
  const std::array<nghttp2_settings_entry, 2> settings = {
      {{NGHTTP2_SETTINGS_INITIAL_WINDOW_SIZE, window},
       {NGHTTP2_SETTINGS_MAX_CONCURRENT_STREAMS, window}}};
  nghttp2_submit_settings(session_, NGHTTP2_FLAG_NONE, settings.data(), settings.size());
  nghttp2_session_set_local_window_size(session_, NGHTTP2_FLAG_NONE, 0, window);
}

Http2::~Http2() {
  nghttp2_session_del(session_);
}

pollfd Http2::interest() const {
  return {socket_.get(), static_cast<short>(unsent_.empty() ? POLLIN : POLLIN | POLLOUT)};
}

std::vector<StreamPart> Http2::receive() {
  std::array<std::uint8_t, 1 << 16> block;
  while (is_open_) {
    const ssize_t size = recv(socket_.get(), block.data(), block.size(), MSG_DONTWAIT);
    if (size < 0 && (errno == EAGAIN || errno == EINTR)) break;
    is_open_ = size > 0 && nghttp2_session_mem_recv(session_, block.data(), size) >= 0;
  }
  return std::exchange(arrived_, {});
}

int Http2::start_stream(const StreamPart& part) {
  const std::vector<nghttp2_nv> fields = fields_of(part.headers);
  const nghttp2_data_provider body{.read_callback = Callbacks::take_data};
  const nghttp2_data_provider* provider = part.is_last ? nullptr : &body;
  int stream = part.stream;
  if (side_ == Side::client) {
    stream =
        nghttp2_submit_request(session_, nullptr, fields.data(), fields.size(), provider, nullptr);
  } else {
    nghttp2_submit_response(session_, stream, fields.data(), fields.size(), provider);
  }
  outboxes_[stream].is_complete = part.is_last;
  return stream;
}

int Http2::send(StreamPart part) {
  const auto found = outboxes_.find(part.stream);
  const bool has_started = found != outboxes_.end();
  if (part.kind == StreamPart::Kind::reset) {
    // A server may reset a stream that it has answered, and the answer must still go out.
    if (side_ == Side::server && has_started && found->second.is_complete) return part.stream;
    nghttp2_submit_rst_stream(session_, NGHTTP2_FLAG_NONE, part.stream, part.error);
  } else if (has_started) {
    Outbox& outbox = found->second;
    outbox.data += part.data;
    outbox.is_complete = part.is_last;
    if (part.kind == StreamPart::Kind::headers) outbox.trailers = std::move(part.headers);
    nghttp2_session_resume_data(session_, part.stream);
  } else if (part.kind == StreamPart::Kind::headers) {
    return start_stream(part);
  }
  return part.stream;
}

void Http2::flush() {
  const std::uint8_t* bytes = nullptr;
  for (ssize_t size = 0; (size = nghttp2_session_mem_send(session_, &bytes)) > 0;) {
    unsent_ += as_text(bytes, size);
  }
  if (unsent_.empty()) return;
  const ssize_t sent =
      ::send(socket_.get(), unsent_.data(), unsent_.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
  // A peer that has gone shows in `receive`, after what it last said.
  if (sent >= 0 || errno != EAGAIN) unsent_.erase(0, sent < 0 ? unsent_.size() : sent);
}

}  // namespace squall::runner
