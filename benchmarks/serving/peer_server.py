"""The service that people would write: Flask, default trafilatura with metadata, and scikit-learn."""

import requests
import trafilatura
from flask import Flask, Response, jsonify, request

from benchmarks import peers
from snifftest_server.listener import listen
from snifftest_server.settings import Settings

app = Flask(__name__)


@app.post("/v1/classify")
def classify() -> Response:
    fields = request.get_json()
    html = fields["html"] if "html" in fields else requests.get(fields["url"], timeout=10).content
    document = trafilatura.bare_extraction(html, with_metadata=True)
    article = {"title": getattr(document, "title", ""), "text": getattr(document, "text", "")}
    return jsonify(**peers.classify_many([article])[0], article=article)


if __name__ == "__main__":
    peers.load_peer()
    listen(app, Settings(port=0), lambda address: print(address, flush=True))
