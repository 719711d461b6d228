"""The servers that are compared, and the load that is put on them."""

import ctypes
import http.client
import json
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from runs import SQUALL

CONNECTIONS = 16

# What an SDK sends.
HEADERS = {
    "User-Agent": "APN/1.0 HashiCorp/1.0 Terraform/1.15.5 terraform-provider-aws/6.46.0",
    "Amz-Sdk-Invocation-Id": "7f1c1f0e-52c4-4b0e-9d55-0a6f3f6f8a11",
    "Amz-Sdk-Request": "attempt=1; max=25",
    "Authorization": "AWS4-HMAC-SHA256 Credential=123456789012/20250101/us-east-1/iam/aws4_request"
    f", SignedHeaders=content-length;content-type;host;x-amz-date, Signature={'0' * 64}",
    "Content-Type": "application/x-www-form-urlencoded",
    "X-Amz-Date": "20250101T000000Z",
}
TRUST = quote(
    '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"sts:AssumeRole",'
    '"Principal":{"Service":"ec2.amazonaws.com"}}]}'
)


def role_call(verb: str, name: str) -> str:
    trust = f"&AssumeRolePolicyDocument={TRUST}" if verb == "Create" else ""
    return f"Action={verb}Role&Version=2010-05-08&RoleName={name}{trust}"


@dataclass
class Load:
    requests: int
    seconds: float
    cpu_seconds: float  # the server's

    @property
    def per_second(self) -> float:
        return self.requests / self.seconds

    @property
    def cpu_microseconds(self) -> float:
        return self.cpu_seconds / self.requests * 1e6


@dataclass
class Server:
    process: subprocess.Popen[bytes]
    port: int
    folder: Path

    def cpu_seconds(self) -> float:
        """Of all its threads, ended ones too, in the kernel and out."""
        clock = ctypes.c_int()
        ctypes.CDLL(None).clock_getcpuclockid(self.process.pid, ctypes.byref(clock))
        return time.clock_gettime(clock.value)

    def resident_mib(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmRSS:")[1].split()[0]) / 1024

    def call(self, body: str, method: str = "POST", path: str = "/") -> str:
        """Waits for the server to listen."""
        while self.process.poll() is None:
            with closing(http.client.HTTPConnection("127.0.0.1", self.port)) as connection:
                try:
                    connection.request(method, path, body, HEADERS)
                except ConnectionRefusedError:
                    time.sleep(0.0005)
                    continue
                response = connection.getresponse()
                answer = response.read().decode()
                if response.status != 200:
                    sys.exit(f"{body[:80]}: {response.status} {answer}")
                return answer
        sys.exit(f"{self.process.args!r} exited with {self.process.returncode}")

    def load_scenario(self, **sections: object) -> None:
        self.call(json.dumps({"squall": 1, **sections}), "PUT", "/_squall/scenario")

    def repeat(self, body: str, connections: int = CONNECTIONS) -> Load:
        """One request over and over for a second, from wrk."""
        script = self.folder / "request.lua"
        lines = ['wrk.method = "POST"', f'wrk.body = "{body}"']
        lines += [f'wrk.headers["{name}"] = "{value}"' for name, value in HEADERS.items()]
        lines.append('function done(all) print("total", all.requests, all.duration) end')
        script.write_text("\n".join(lines))
        flags = ["-t1", f"-c{connections}", "-d1s", f"-s{script}", f"http://127.0.0.1:{self.port}"]
        before = self.cpu_seconds()
        output = subprocess.check_output(["wrk", *flags], text=True)
        total = re.search(r"total\s+([1-9]\d*)\s+(\d+)", output)
        if not total or "Non-2xx" in output:
            sys.exit(output)
        return Load(int(total[1]), int(total[2]) / 1e6, self.cpu_seconds() - before)

    def send(self, bodies: Sequence[str]) -> Load:
        """Each request once, with one in flight on each connection."""
        head = "".join(f"{name}: {value}\r\n" for name, value in HEADERS.items())
        head = f"POST / HTTP/1.1\r\nHost: 127.0.0.1\r\n{head}Content-Length: "
        requests = [f"{head}{len(body)}\r\n\r\n{body}".encode() for body in bodies]
        with ExitStack() as stack:
            address = ("127.0.0.1", self.port)
            pool = [
                stack.enter_context(socket.create_connection(address)) for _ in range(CONNECTIONS)
            ]
            start, before = time.perf_counter(), self.cpu_seconds()
            for first in range(0, len(requests), CONNECTIONS):
                batch = requests[first : first + CONNECTIONS]
                for connection, request in zip(pool, batch, strict=False):
                    connection.sendall(request)
                for connection in pool[: len(batch)]:
                    read_success(connection)
            return Load(len(requests), time.perf_counter() - start, self.cpu_seconds() - before)


def read_success(connection: socket.socket) -> None:
    answer = b""
    while not answer.rstrip().endswith(b"Response>"):
        part = connection.recv(1 << 16)
        answer += part
        if not part or not answer.startswith(b"HTTP/1.1 200"[: len(answer)]):
            sys.exit(f"squall answered {answer.decode()!r}")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def started(command: list[str], port: int, files: dict[str, str] | None = None) -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as folder:
        for name, text in (files or {}).items():
            Path(folder, name).write_text(text)
        quiet = subprocess.DEVNULL
        with subprocess.Popen(command, cwd=folder, stdout=quiet, stderr=quiet) as process:
            try:
                yield Server(process, port, Path(folder))
            finally:
                process.terminate()


@contextmanager
def squall(*flags: str) -> Iterator[Server]:
    port = free_port()
    with started([str(SQUALL.resolve()), "serve", f"--port={port}", *flags], port) as server:
        yield server


@contextmanager
def moto() -> Iterator[Server]:
    port = free_port()
    with started(["moto_server", "--host=127.0.0.1", f"--port={port}"], port) as server:
        yield server


@contextmanager
def nginx(answer: str) -> Iterator[Server]:
    """One process, with no log, that has the answer in memory."""
    port = free_port()
    kinds = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    configuration = f"""
        daemon off; master_process off; pid nginx.pid;
        events {{}}
        http {{
          access_log off; keepalive_requests 1000000000; default_type text/xml;
          {" ".join(f"{kind}_temp_path .;" for kind in kinds)}
          server {{ listen 127.0.0.1:{port}; return 200 '{answer}'; }}
        }}"""
    program = shutil.which("nginx") or "/usr/sbin/nginx"
    command = [program, "-p", ".", "-c", "nginx.conf", "-e", "stderr"]
    with started(command, port, {"nginx.conf": configuration}) as server:
        yield server
