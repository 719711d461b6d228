"""Headless Chromium, through the few WebDriver commands that the tests need."""

import base64
import http.client
import json
import os
import re
import shutil
import subprocess
import time

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--hide-scrollbars",
    *(["--no-sandbox"] if os.geteuid() == 0 else []),
]


class Browser:
    def __init__(self, profile):
        chromium, driver = shutil.which("chromium"), shutil.which("chromedriver")
        assert chromium and driver, "chromium and chromedriver must be on the PATH"
        self.driver = subprocess.Popen([driver, "--port=0"], stdout=subprocess.PIPE, text=True)
        ports = (re.search(r"successfully on port (\d+)", line) for line in self.driver.stdout)
        self.port = int(next(filter(None, ports))[1])
        self.path = "/session"
        options = {
            "goog:chromeOptions": {
                "binary": chromium,
                "args": [*FLAGS, f"--user-data-dir={profile}"],
            },
            "goog:loggingPrefs": {"browser": "ALL"},
        }
        try:
            self.path += "/" + self.post("", capabilities={"alwaysMatch": options})["sessionId"]
        except BaseException:
            self.driver.kill()
            raise

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self.driver:
            try:
                self.send("DELETE", "")
            finally:
                self.driver.terminate()

    def send(self, method, route, body=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=180)
        connection.request(method, self.path + route, body)
        response = connection.getresponse()
        value = json.load(response)["value"]
        connection.close()
        assert response.status == 200, value["message"]
        return value

    def post(self, route, **body):
        return self.send("POST", route, json.dumps(body))

    def devtools(self, command, **parameters):
        return self.post("/goog/cdp/execute", cmd=command, params=parameters)

    def open(self, url, width=1100, height=900):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.devtools("Emulation.setDeviceMetricsOverride", **size)
        self.post("/url", url=url)

    def evaluate(self, expression, *arguments):
        return self.post("/execute/sync", script=f"return {expression}", args=arguments)

    def texts(self, selector):
        """What each visible element shows, with single spaces."""
        found = self.evaluate(
            "[...document.querySelectorAll(arguments[0])]"
            ".filter((e) => e.checkVisibility()).map((e) => e.innerText)",
            selector,
        )
        return [" ".join(text.split()) for text in found]

    def wait_for(self, selector, part):
        deadline = time.monotonic() + 60
        while not any(part in text for text in self.texts(selector)):
            assert time.monotonic() < deadline, self.texts(selector)
            time.sleep(0.1)

    def element(self, selector):
        (reference,) = self.post("/element", using="css selector", value=selector).values()
        return f"/element/{reference}"

    def click(self, selector):
        self.post(self.element(selector) + "/click")

    def type(self, selector, text):
        self.post(self.element(selector) + "/value", text=text)

    def console(self):
        """Errors and warnings since the last time."""
        return [entry["message"] for entry in self.post("/se/log", type="browser")]

    def screenshot(self, path):
        path.write_bytes(base64.b64decode(self.send("GET", "/screenshot")))
