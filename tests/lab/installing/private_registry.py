"""Puts a password in front of the lab's registry, so that pulling needs the ImageConfig."""

import base64

import requests
from werkzeug.serving import make_server
from werkzeug.wrappers import Request, Response

ADDRESS, STORAGE = "127.0.0.1:5000", "127.0.0.1:5001"
USER, PASSWORD = "lab", "fake"
TOKEN = base64.b64encode(f"{USER}:{PASSWORD}".encode()).decode()


def serve(request: Request) -> Response:
    body = request.get_data()
    if request.headers.get("Authorization") != f"Basic {TOKEN}":
        return Response(status=401, headers={"WWW-Authenticate": 'Basic realm="lab"'})
    headers = {name: value for name, value in request.headers if name in ("Accept", "Content-Type", "Content-Range")}
    url = f"http://{STORAGE}{request.full_path}"
    answer = requests.request(request.method, url, headers=headers, data=body, timeout=60)
    response = Response(answer.content, answer.status_code)
    response.headers.update({name: value for name, value in answer.headers.items() if name != "Transfer-Encoding"})
    return response


if __name__ == "__main__":
    make_server("127.0.0.1", 5000, Request.application(serve), threaded=True).serve_forever()
