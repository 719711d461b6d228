"""Random values of the shapes in botocore's API models."""

import string
from datetime import UTC, datetime

# What each format must escape, what parsers like to trim or retype, and UTF-8 of every length.
AWKWARD = [*"<>&\"'\\/%+=?#;,. \t\n", "]]>", "&amp;", "%41", "null", "007", "é", "日本", "🌩"]
TOKEN = string.ascii_lowercase + string.digits
DEEPEST = 5


class Generator:
    """Gives None for what a protocol cannot tell from an absent member, such as an empty form."""

    def __init__(self, random, protocol, is_request):
        self.random = random
        self.is_request = is_request
        self.is_form = is_request and protocol in ("query", "ec2")
        # botocore leaves a carriage return bare in XML, where it means a line feed.
        self.awkward = AWKWARD if is_request and protocol == "rest-xml" else [*AWKWARD, "\r"]
        self.has_flat_lists = is_request and protocol == "ec2"

    def token(self):
        return "".join(self.random.choices(TOKEN, k=self.random.randint(1, 12)))

    def text(self):
        parts = self.random.choices([*self.awkward, self.token()], k=self.random.randint(0, 6))
        return "".join(parts)

    def value(self, shape, depth=0, place=None):
        place = shape.serialization.get("location", place)
        if shape.serialization.get("eventstream"):
            return None
        return getattr(self, f"_{shape.type_name}")(shape, depth, place)

    def _count(self, depth):
        return self.random.choice([0, 1, 1, 2, 11 if depth == 1 else 1]) if depth < DEEPEST else 0

    def _structure(self, shape, depth, place):
        if shape.is_document_type:
            return {self.text(): [self.text(), 1.5, True, {}]}
        chance = 0.9 / (depth + 1) if depth < DEEPEST else 0
        # Required members select the operation in a REST protocol, and so can optional ones.
        names = [
            name
            for name in shape.members
            if (depth == 0 and name in shape.required_members) or self.random.random() < chance
        ]
        if shape.is_tagged_union:
            names = [self.random.choice(list(shape.members))]
        members = {name: self.value(shape.members[name], depth + 1, place) for name in names}
        members = {name: value for name, value in members.items() if value is not None}
        may_be_empty = depth == 0 or not (self.is_form or shape.is_tagged_union)
        return members if members or may_be_empty else None

    def _list(self, shape, depth, place):
        items = [self.value(shape.member, depth + 1, place) for _ in range(self._count(depth))]
        items = [item for item in items if item is not None]
        is_flat = self.has_flat_lists or place or shape.serialization.get("flattened")
        return items if items or not is_flat else None

    def _map(self, shape, depth, place):
        entries = {
            self.token() if place else self.text(): self.value(shape.value, depth + 1, place)
            for _ in range(self._count(depth))
        }
        entries = {key: value for key, value in entries.items() if value is not None}
        return entries if entries or not (self.is_form or place) else None

    def _string(self, shape, depth, place):
        if shape.enum:
            return self.random.choice(shape.enum)
        is_attribute = shape.serialization.get("xmlAttribute")
        if place in ("header", "headers") or is_attribute or shape.serialization.get("hostLabel"):
            return self.token()
        return self.token() + self.text() if place == "uri" else self.text()

    def _blob(self, shape, depth, place):
        return self.random.randbytes(self.random.randint(1, 40))

    def _boolean(self, shape, depth, place):
        return self.random.random() < 0.5

    def _whole(self, bits):
        limit = 2 ** (bits - 1)
        return self.random.choice([0, -limit, limit - 1, self.random.randrange(-limit, limit)])

    def _integer(self, shape, depth, place):
        return self._whole(32)

    def _long(self, shape, depth, place):
        return self._whole(64)

    def _double(self, shape, depth, place):
        scale = 10.0 ** self.random.randint(-20, 20)
        return self.random.choice([0.0, 0.1, -3.0, self.random.uniform(-1, 1) * scale])

    _float = _double

    def _timestamp(self, shape, depth, place):
        # HTTP dates, and botocore's requests, have whole seconds.
        is_http_date = place or shape.serialization.get("timestampFormat") == "rfc822"
        millis = 0 if self.is_request or is_http_date else self.random.randrange(1000)
        instant = datetime.fromtimestamp(self.random.randrange(2**32), UTC)
        return instant.replace(microsecond=millis * 1000)
