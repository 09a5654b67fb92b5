"""What a file that needs no server holds."""

import base64
import gzip
import json
import re


def pages_in(html):
    packed = re.findall(rb'class="packed-page">([^<]*)<', html)
    return [json.loads(gzip.decompress(base64.b64decode(one))) for one in packed]


def snapshots_in(page):
    return [
        json.loads(page["cut"].join(page["pieces"][n] for n in one)) for one in page["snapshots"]
    ]


def stops_in(page):
    return {key: control["stops"] for key, control in page["view"]["controls"].items()}
