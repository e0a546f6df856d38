"""How often a caller may ask. Guests are counted by their address, since a new token costs nothing."""

from limits import RateLimitItem, parse
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from demo.hosting.refusal import Refused
from demo.hosting.site import Caller

REQUESTS = parse("500 per 10 seconds")
FILES = parse("20 per minute")  # uploads and exports
# Uvicorn takes a caller's address from X-Forwarded-For, going back past the proxies on these networks.
PROXIES = "127.0.0.0/8,10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,100.64.0.0/10,::1,fc00::/7"

_limiter = FixedWindowRateLimiter(MemoryStorage())


def count(caller: Caller, rate: RateLimitItem) -> None:
    if not (caller.local or _limiter.hit(rate, caller.account or caller.address)):
        what = "files" if rate is FILES else "requests"
        raise Refused(429, f"the limit is {rate.amount} {what} in {rate.get_expiry()} seconds; wait a moment")
