"""A small editor: it speaks the protocol to a real `levdes lsp`."""

import json
import queue
import subprocess
import tempfile
import threading
from textwrap import dedent

from tests.cli.running import LEVDES

PATIENCE = 120


class Client:
    def __init__(self, *flags, encodings=("utf-16",), root=None, levdes=LEVDES):
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 (a full pipe would stop the server)
        pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
        self.process = subprocess.Popen([*levdes, "lsp", *flags], stderr=self._log, **pipes)
        self.notices, self._inbox, self._asked, self._version = [], queue.Queue(), 0, 0
        threading.Thread(target=self._listen, daemon=True).start()
        capabilities = {
            "general": {"positionEncodings": encodings},
            "textDocument": {"hover": {"contentFormat": ["markdown"]}},
        }
        self.ask("initialize", capabilities=capabilities, rootUri=root and root.as_uri())
        self.tell("initialized")

    def _listen(self):
        while header := self.process.stdout.readline():
            while self.process.stdout.readline().strip():
                pass
            self._inbox.put(json.loads(self.process.stdout.read(int(header.split(b":")[1]))))

    def send(self, **message):
        self.send_bytes(json.dumps({"jsonrpc": "2.0", **message}).encode())

    def send_bytes(self, body):
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()

    def tell(self, method, **params):
        self.send(method=method, params=params)

    def reply_to(self, method, params):
        self._asked += 1
        self.send(id=self._asked, method=method, params=params)
        while (message := self._inbox.get(timeout=PATIENCE)).get("id") != self._asked:
            self.notices.append(message)
        return message

    def ask(self, method, **params):
        message = self.reply_to(method, params)
        assert "error" not in message, message["error"]
        return message["result"]

    def open(self, path, text):
        self.uri = path if isinstance(path, str) else path.as_uri()
        self.text, self._version = dedent(text), self._version + 1
        document = {"uri": self.uri, "languageId": "des", "version": self._version}
        self.tell("textDocument/didOpen", textDocument=document | {"text": self.text})

    def change(self, text):
        self.text, self._version = text, self._version + 1
        document = {"uri": self.uri, "version": self._version}
        self.tell("textDocument/didChange", textDocument=document, contentChanges=[{"text": text}])

    def close(self):
        self.tell("textDocument/didClose", textDocument={"uri": self.uri})

    def at(self, method, before, **more):
        """Ask with the cursor just after the first `before` in the text."""
        lines = self.text[: self.text.index(before) + len(before)].split("\n")
        position = {"line": len(lines) - 1, "character": len(lines[-1])}
        return self.of_document(method, position=position, **more)

    def of_document(self, method, **more):
        return self.ask(f"textDocument/{method}", textDocument={"uri": self.uri}, **more)

    def findings(self, until):
        """The first that are published for the present text, and that pass a test."""
        while True:
            message = self.notices.pop(0) if self.notices else self._inbox.get(timeout=PATIENCE)
            params = message.get("params", {})
            current = (params.get("uri"), params.get("version")) == (self.uri, self._version)
            if current and until([each["code"] for each in params["diagnostics"]]):
                return {each["code"]: each for each in params["diagnostics"]}

    def leave(self):
        self.ask("shutdown")
        self.tell("exit")
        status = self.process.wait(PATIENCE)
        with self._log:
            self._log.seek(0)
            return status, self._log.read().decode()
