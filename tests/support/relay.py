"""A relay on loopback that can lose a request, as bad Wi-Fi does: no reply, and no error."""

import socket
import socketserver
import threading
from contextlib import contextmanager, suppress


class _Connection(socketserver.BaseRequestHandler):
    def handle(self):
        with socket.create_connection(self.server.target) as upstream, suppress(OSError):
            threading.Thread(target=self.pass_replies, args=[upstream], daemon=True).start()
            lost = False
            while sent := self.request.recv(65536):
                if self.server.to_lose and self.server.to_lose in sent:
                    lost, self.server.to_lose = True, None
                if not lost:
                    upstream.sendall(sent)

    def pass_replies(self, upstream):
        with suppress(OSError):
            while reply := upstream.recv(65536):
                self.request.sendall(reply)
            self.request.shutdown(socket.SHUT_RDWR)


@contextmanager
def relay_to(port):
    """Set its `to_lose` to some bytes, and the next request that holds them is lost."""
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), _Connection) as relay:
        relay.daemon_threads, relay.block_on_close = True, False
        relay.socket.listen(64)
        relay.target, relay.to_lose = ("127.0.0.1", port), None
        relay.url = f"http://127.0.0.1:{relay.server_address[1]}/"
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        yield relay
        relay.shutdown()
