"""A loopback web server that can misbehave, standing in for the real download sites."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server
        site.requests.append(self.path)
        body = site.files.get(self.path.rpartition("/")[2])
        if body is None:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if site.fault else body)
        self.wfile.flush()
        site.answered.set()
        if site.fault == "stall":
            site.released.wait(60)

    def log_message(self, *_):
        """Quiet."""


@contextmanager
def serving(files):
    """Set `fault` to "cut" or "stall" to have it send only half of each file."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as site:
        site.files, site.requests, site.fault = files, [], None
        site.answered, site.released = threading.Event(), threading.Event()
        site.address = f"http://127.0.0.1:{site.server_port}"
        thread = threading.Thread(target=site.serve_forever, args=(0.01,))
        thread.start()
        try:
            yield site
        finally:
            end_downloads(site)
            site.shutdown()
            thread.join()


def end_downloads(site):
    site.released.set()
    for thread in threading.enumerate():
        if thread.name == "essgui-download":
            thread.join()


def string_files():
    import gzip

    texts = {
        "physical.links": "protein1 protein2 combined_score\n"
        "7.P1 7.P2 900\n7.P2 7.P3 500\n7.P3 7.P4 200\n",
        "info": "#string_protein_id\tpreferred_name\tprotein_size\tannotation\n"
        "7.P1\tsimA\t9\tSimulated\n",
        "aliases": "#string_protein_id\talias\tsource\n7.P2\tsim_0002\tlocus\n",
    }
    return {
        f"7.protein.{k}.v12.0.txt.gz": gzip.compress(text.encode()) for k, text in texts.items()
    }
