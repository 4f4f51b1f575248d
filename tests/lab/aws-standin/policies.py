"""What CloudFront refuses in a cache or response headers policy, and how it returns one.

From AWS's documentation, and from responses and errors that its users have published. Comments mark what is assumed.
"""

from __future__ import annotations

import copy
from fnmatch import fnmatch

from config import Order, collection, items, refuse_unless
from wire import Data

NAMES_QUOTA, VALUE_QUOTA = 10, 1783
KEY_PARTS = {"Header": "Headers", "Cookie": "Cookies", "QueryString": "QueryStrings"}
SECURITY_BLOCKS = {
    "ContentSecurityPolicy": "content-security-policy",
    "ContentTypeOptions": "x-content-type-options",
    "FrameOptions": "x-frame-options",
    "ReferrerPolicy": "referrer-policy",
    "StrictTransportSecurity": "strict-transport-security",
    "XSSProtection": "x-xss-protection",
}
NOT_REMOVABLE = (
    "connection content-encoding content-length expect host keep-alive proxy-* trailer transfer-encoding upgrade via "
    "warning x-accel-* x-amz-cf-* x-cache x-edge-* x-forwarded-proto x-real-ip"
)


def is_among(name: str, patterns: str) -> bool:
    return any(fnmatch(name.lower(), pattern) for pattern in patterns.split())


def read_back(kind: str, written: Data, order: Order) -> Data:
    """The policy as it is returned. Raises what CloudFront would."""
    config = copy.deepcopy(written)
    refuse_unless(all(letter.isalnum() or letter in "-_" for letter in config["Name"]), "Name is not valid.")
    refuse_unless(len(config.get("Comment", "")) <= 128, "The parameter Comment is too big.")
    if kind == "CachePolicy":
        _cache_policy(config, order)
    elif kind == "ResponseHeadersPolicy":
        _headers_policy(config, order)
    return config


def _cache_policy(config: Data, order: Order) -> None:
    config.setdefault("DefaultTTL", max(86400, config["MinTTL"]))
    config.setdefault("MaxTTL", max(31536000, config["DefaultTTL"]))
    refuse_unless(config["MinTTL"] <= config["DefaultTTL"] <= config["MaxTTL"], "The TTL order is not valid.")
    key = config["ParametersInCacheKeyAndForwardedToOrigin"]
    key.setdefault("EnableAcceptEncodingBrotli", False)
    compresses = key["EnableAcceptEncodingGzip"] or key["EnableAcceptEncodingBrotli"]
    refuse_unless(config["MaxTTL"] or not compresses, "EnableAcceptEncoding is invalid with caching disabled.")
    length = 0
    for one, many in KEY_PARTS.items():
        part = key[f"{many}Config"]
        names, behavior = items(part, many), part[f"{one}Behavior"]
        refuse_unless(config["MaxTTL"] or behavior == "none", f"{one}Behavior is invalid with caching disabled.")
        refuse_unless(bool(names) == (behavior in ("whitelist", "allExcept")), f"{many} contradict {one}Behavior.")
        refuse_unless(len(names) <= NAMES_QUOTA, f"Too many {many}.", f"TooMany{many}InCachePolicy")
        length += len("".join(names))
        part.pop(many, None)
        if names:
            part[many] = collection(order(names))
    refuse_unless(length <= 1024, "The names are too long together.")
    for name in items(key["HeadersConfig"], "Headers"):
        is_refused = is_among(name, "[*] cookie x-edge-*") or (compresses and is_among(name, "accept-encoding"))
        refuse_unless(not is_refused, f"The parameter Headers contains {name} that is not allowed.")


def _headers_policy(config: Data, order: Order) -> None:
    refuse_unless(any(name.endswith("Config") for name in config), "The policy is empty.")
    if cors := config.get("CorsConfig"):
        for name in ("AllowOrigins", "AllowHeaders", "AllowMethods", "ExposeHeaders"):
            entries = items(cors, f"AccessControl{name}")
            refuse_unless(entries or name == "ExposeHeaders", f"The parameter {name} needs to have at least one item.")
            cors[f"AccessControl{name}"] = collection(order(entries))
        has_wildcard = "*" in "".join(items(cors, "AccessControlAllowHeaders"))
        refuse_unless(not (has_wildcard and cors["AccessControlAllowCredentials"]), "* is not valid with credentials.")
    if security := config.get("SecurityHeadersConfig"):
        for block in SECURITY_BLOCKS:
            security.setdefault(block, {})
        policy = security["ContentSecurityPolicy"].get("ContentSecurityPolicy", "")
        refuse_unless(len(policy) <= VALUE_QUOTA, "The policy is too long.", "TooLongCSPInResponseHeadersPolicy")
        xss = security["XSSProtection"]
        refuse_unless(not (xss.get("ModeBlock") and xss.get("ReportUri")), "ModeBlock excludes ReportUri.")
    # Custom headers were seen to keep their order. That removed ones do is assumed.
    custom = items(config, "CustomHeadersConfig")
    refuse_unless(len(custom) <= NAMES_QUOTA, "Too many.", "TooManyCustomHeadersInResponseHeadersPolicy")
    for header in custom:
        has_its_block = is_among(header["Header"], " ".join(["access-control-*", *SECURITY_BLOCKS.values()]))
        refuse_unless(not has_its_block, f"{header['Header']} cannot be set as a custom header.")
    for header in custom + items(config, "RemoveHeadersConfig"):
        refuse_unless(not is_among(header["Header"], NOT_REMOVABLE), f"{header['Header']} is not allowed.")
