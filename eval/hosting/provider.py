"""A stand-in for Hugging Face's sign-in: an OpenID provider on loopback that believes any name."""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlencode, urlsplit

import httpx
from joserfc import jwt
from joserfc.jwk import KeySet, RSAKey

from eval.hosting.standin import Handler, standing_in

CLIENT = "hearsay"


@contextmanager
def provider() -> Iterator[dict[str, str]]:
    """Gives the variables that make a server use it."""
    key = RSAKey.generate_key(2048, auto_kid=True)
    claims: dict[str, dict[str, object]] = {}  # by the code that is exchanged for them

    class Provider(Handler):
        def do_GET(self) -> None:
            _, _, path, query, _ = urlsplit(self.path)
            if path == "/authorize":
                self.authorize(dict(parse_qsl(query)))
            elif path == "/keys":
                self.reply(KeySet([key]).as_dict(private=False))
            else:
                paths = {"authorization_endpoint": "authorize", "token_endpoint": "token", "jwks_uri": "keys"}
                self.reply({"issuer": url} | {name: f"{url}/{path}" for name, path in paths.items()})

        def authorize(self, asked: dict[str, str]) -> None:
            name, code, now = asked.get("name", "ann"), secrets.token_hex(), int(time.time())
            person = {"preferred_username": name, "sub": asked.get("subject", name), "nonce": asked["nonce"]}
            claims[code] = person | {"iss": url, "aud": CLIENT, "iat": now, "exp": now + 600}
            back = f"{asked['redirect_uri']}?{urlencode({'code': code, 'state': asked['state']})}"
            self.send_response(302)
            self.send_header("location", back)
            self.end_headers()

        def do_POST(self) -> None:
            form = dict(parse_qsl(self.body().decode()))
            proof = jwt.encode({"alg": "RS256", "kid": key.kid}, claims.pop(form["code"]), key)
            self.reply({"access_token": "unused", "token_type": "bearer", "id_token": proof})

    with standing_in(Provider) as url:
        yield {
            "OPENID_PROVIDER_URL": url,
            "OAUTH_CLIENT_ID": CLIENT,
            "OAUTH_CLIENT_SECRET": secrets.token_hex(),
        }


def sign_in(http: httpx.Client, name: str, subject: str = "") -> httpx.Response:
    """Follows the redirects as a browser would, but stays on loopback whatever the server's public URL."""
    leaving = http.get("/login/start")
    address = httpx.URL(leaving.headers["location"])
    back = http.get(address.copy_merge_params({"name": name, "subject": subject or name})).headers["location"]
    # The cookie is set by hand, as on a Space it is marked for HTTPS alone.
    http.headers["cookie"] = leaving.headers["set-cookie"].partition(";")[0]
    returned = http.get(httpx.URL(back).raw_path.decode())
    http.headers["cookie"] = returned.headers.get("set-cookie", "").partition(";")[0]
    return returned
