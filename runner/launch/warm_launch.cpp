#include "runner/launch/warm_launch.hpp"

#include <unistd.h>

#include <csignal>

#include "base/text.hpp"
#include "runner/launch/needed_types.hpp"
#include "runner/platform/procfs.hpp"
#include "runner/platform/tracee.hpp"

namespace squall::runner {

WarmLaunch::WarmLaunch(const LauncherOptions& options, const Launch& launch, Roster& roster)
    : options_(options), launch_(launch), roster_(roster), snapshot_(options.cache, launch) {
  make_folders(options.notes);
}

int WarmLaunch::serve() {
  if (!listener_) throw SetupError("a launch serves one Terraform");
  Handshake handshake = snapshot_.handshake();
  handshake.socket() = listener_->path();
  write_all(STDOUT_FILENO, handshake.line() + "\n");
  Descriptor terraform = listener_->accept();
  listener_.reset();
  roster_.report(Roster::Stage::unneeded);
  const bool ends_by_itself = relay_calls(std::move(terraform), *this);
  if (provider_ == 0) return 0;
  if (!ends_by_itself) kill(provider_, SIGKILL);
  return exit_code_of(reap(provider_));
}

bool WarmLaunch::may_know(const std::string& method) const {
  return one_of(method,
                {schema_method(SchemaKind::provider, protocol_),
                 schema_method(SchemaKind::identities, protocol_), block_check_method(protocol_)});
}

std::optional<GrpcReply> WarmLaunch::known_reply(const std::string& method, Text request) {
  for (const SchemaKind kind : {SchemaKind::provider, SchemaKind::identities}) {
    if (method == schema_method(kind, protocol_)) return schema_reply(kind);
  }
  const std::optional<std::string> answer = try_read_file(note_on_block(request));
  if (!answer) return std::nullopt;
  return GrpcReply{.status = "0", .message = *answer};
}

// Only a clean bill is kept, so every complaint about a block comes from the provider itself.
void WarmLaunch::learn(const std::string& /*method*/, Text request, const GrpcReply& reply) {
  if (reply.status != "0" || has_diagnostics(reply.message)) return;
  const std::string draft = concat(options_.notes, "/draft-", getpid());
  write_file(draft, reply.message);
  move_path(draft, note_on_block(request));
}

// A block's defaults come from the environment.
std::string WarmLaunch::note_on_block(Text request) const {
  std::uint64_t sum = stable_hash_text(concat(file_stamp(launch_.arguments[0]), request));
  for (const auto& [name, value] : launch_.environment) {
    if (!name.starts_with("PLUGIN_")) sum = stable_hash_text(concat(name, "=", value), sum);
  }
  return concat(options_.notes, "/block-", sum);
}

GrpcReply WarmLaunch::schema_reply(SchemaKind kind) {
  if (kind == SchemaKind::provider) {
    types_ = needed_types(snapshot_.types(), command_line_of(getppid()), options_.notes + "/types");
  }
  return snapshot_.reply(kind, types_);
}

Descriptor WarmLaunch::reach_provider() {
  roster_.report(Roster::Stage::busy);
  std::optional<Snapshot::Copy> copy = snapshot_.start_copy(options_.clock);
  if (!copy) {
    StartedProvider fresh = start_and_ask_for_schemas(launch_, options_.clock);
    copy = {fresh.id, connect_to_socket(fresh.handshake.socket())};
  }
  provider_ = copy->id;
  roster_.report(Roster::Stage::on_clock, provider_);
  return std::move(copy->connection);
}

}  // namespace squall::runner
