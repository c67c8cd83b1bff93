"""What the server does with a message that breaks the protocol."""

import logging
from typing import Any

from cattrs import transform_error
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams, JsonRpcInvalidRequest
from pygls.protocol import LanguageServerProtocol

from levdes.core.printable import printable


class AnsweringProtocol(LanguageServerProtocol):
    """pygls drops a request that it cannot read, and the editor would wait for it for ever."""

    def structure_message(self, data: dict[str, Any]) -> Any:
        try:
            return super().structure_message(data)
        except JsonRpcException as error:
            causes = "; ".join(transform_error(error.__cause__ or error))
            refusal = JsonRpcInvalidParams(f"cannot read {data.get('method')}: {causes}")
        if "method" in data and isinstance(data.get("id"), int | str):
            self._send_response(data["id"], error=refusal.to_response_error())
        raise refusal

    def handle_message(self, message: Any) -> None:
        if not hasattr(message, "jsonrpc"):
            raise JsonRpcInvalidRequest("a message must be an object with the key 'jsonrpc'")
        super().handle_message(message)


class _OneLine(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info and record.exc_info[1]
        # The rest of pygls's message may be a traceback, or the whole of the user's text.
        first = record.getMessage().partition("\n")[0][:100]
        return printable(f"levdes: {first}: {error!r}" if error else f"levdes: {first}")


def log_plainly() -> None:
    """To standard error, which editors keep as the server's log."""
    handler = logging.StreamHandler()
    handler.setFormatter(_OneLine())
    logging.getLogger("pygls").addHandler(handler)
