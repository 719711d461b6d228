#include "runner/clock/shim.hpp"

#include <elf.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/user.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>

#include "runner/clock/shared_clock.hpp"
#include "runner/system/process.hpp"
#include "runner/system/procfs.hpp"

namespace squall::runner {

namespace {

// A child that is stopped just after `exec`, before its first instruction.
class Tracee {
 public:
  Tracee(std::vector<std::string> command, const Descriptor& inherited) {
    const std::vector<char*> arguments = c_strings(command);
    const pid_t parent = getpid();
    pid_ = fork();
    if (pid_ < 0) throw system_failure("start a process");
    if (pid_ == 0) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      if (getppid() == parent && fcntl(inherited.get(), F_SETFD, 0) == 0 &&
          ptrace(PTRACE_TRACEME, 0, nullptr, nullptr) == 0) {
        execv(arguments[0], arguments.data());
      }
      _exit(1);
    }
    await_stop();
  }
  Tracee(const Tracee&) = delete;
  Tracee& operator=(const Tracee&) = delete;

  ~Tracee() {
    if (pid_ > 1 && kill(pid_, SIGKILL) == 0) waitpid(pid_, nullptr, 0);
  }

  pid_t pid() const { return pid_; }

  pid_t release() {
    trace(PTRACE_DETACH, 0, 0);
    return std::exchange(pid_, 0);
  }

#ifdef __x86_64__
  void put_on_clock(const Descriptor& clock) {
    const Word file = clock.get();
    const Word base =
        make_call(SYS_mmap, 0, SharedClock::total_bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file);
    make_call(SYS_mprotect, base, CLOCK_CODE_BYTES, PROT_READ | PROT_EXEC);
    make_call(SYS_close, file);
    trace(PTRACE_POKEDATA, find_vdso_address(), base);
  }
#else
  void put_on_clock(const Descriptor& /*clock*/) {
    throw SetupError("it needs x86-64");
  }
#endif

 private:
  using Word = unsigned long;

  void await_stop() {
    int status = 0;
    if (waitpid(pid_, &status, 0) == pid_ && WIFSTOPPED(status)) return;
    pid_ = 0;
    throw SetupError("ptrace is not allowed");
  }

  template <typename Request, typename Data>
  Word trace(Request request, Word address, Data data) const {
    errno = 0;
    const long result = ptrace(request, pid_, address, (Word)data);
    if (errno != 0) throw system_failure("trace a process");
    return result;
  }

#ifdef __x86_64__
  Word peek(Word address) const {
    return trace(PTRACE_PEEKDATA, address, 0);
  }

  user_regs_struct registers() const {
    user_regs_struct values{};
    trace(PTRACE_GETREGS, 0, &values);
    return values;
  }

  // Has the child make a system call, and leaves it as it was.
  Word make_call(Word number, Word first, Word second = 0, Word third = 0, Word fourth = 0,
                 Word fifth = 0) {
    constexpr Word syscall_instruction = 0x050f;
    const user_regs_struct saved = registers();
    const Word displaced = peek(saved.rip);
    user_regs_struct call = saved;
    call.rax = number;
    call.rdi = first;
    call.rsi = second;
    call.rdx = third;
    call.r10 = fourth;
    call.r8 = fifth;
    call.r9 = 0;
    trace(PTRACE_POKETEXT, saved.rip, syscall_instruction);
    trace(PTRACE_SETREGS, 0, &call);
    // A signal may stop it first.
    for (int tries = 0; call.rip == saved.rip; ++tries) {
      if (tries == 16) throw SetupError("the program does not start");
      trace(PTRACE_SINGLESTEP, 0, 0);
      await_stop();
      call = registers();
    }
    trace(PTRACE_POKETEXT, saved.rip, displaced);
    trace(PTRACE_SETREGS, 0, &saved);
    if (const long result = static_cast<long>(call.rax); result < 0) {
      errno = static_cast<int>(-result);
      throw system_failure("map the clock");
    }
    return call.rax;
  }

  // A new stack holds argc, the arguments, 0, the environment, 0, and the auxiliary vector.
  Word find_vdso_address() const {
    Word place = registers().rsp;
    place += (peek(place) + 2) * sizeof(Word);
    while (peek(place) != 0) place += sizeof(Word);
    for (place += sizeof(Word); peek(place) != AT_NULL; place += 2 * sizeof(Word)) {
      if (peek(place) == AT_SYSINFO_EHDR) return place + sizeof(Word);
    }
    throw SetupError("the kernel has no vDSO");
  }
#endif

  pid_t pid_ = 0;
};

Descriptor open_clock(const std::string& path) {
  Descriptor clock(open(path.c_str(), O_RDWR | O_CLOEXEC));
  if (!clock) throw system_failure("open the clock");
  return clock;
}

}  // namespace

int run_on_clock(const std::string& clock_path, std::vector<std::string> command) {
  pid_t program = 0;
  try {
    const Descriptor clock = open_clock(clock_path);
    Tracee tracee(command, clock);
    tracee.put_on_clock(clock);
    program = tracee.release();
  } catch (const SetupError& error) {
    std::fprintf(stderr, "squall: %s runs in real time: %s\n", command[0].c_str(), error.what());
    execv(command[0].c_str(), c_strings(command).data());
    throw system_failure("run " + command[0]);
  }
  // Terraform itself decides what Ctrl-C means for its providers.
  std::signal(SIGINT, SIG_IGN);
  int status = 0;
  if (waitpid(program, &status, 0) != program) throw system_failure("wait for " + command[0]);
  return exit_code_of(status);
}

void prove_clock_works(const SharedClock& clock) {
  const Descriptor file = open_clock(clock.path());
  Tracee tracee({own_program()}, file);
  tracee.put_on_clock(file);
  if (!SharedClock::is_mapped_by(tracee.pid()) || !cpu_nanoseconds(tracee.pid()) ||
      !try_read_file("/proc/" + std::to_string(tracee.pid()) + "/syscall")) {
    throw SetupError("/proc does not show what a thread waits for");
  }
}

}  // namespace squall::runner
