"""Requests that carry answer sheets. Nothing of them is cached, written or logged.

The page brings the key, so marking here can tell nobody an answer that they did not have.
"""

import hashlib
import io
from collections import Counter
from functools import partial

from components.marking.handed_in import ON_THE_PAGE, HandedIn, TooMuch
from components.marking.marks import mark, summary
from components.marking.marks_csv import marks_csv
from components.server.protocol import MarkedRow, MarksReply, MarksRequest
from components.server.services import Services, already_json, to_json


def marks(services: Services, request: MarksRequest) -> MarksReply:
    digest = hashlib.sha256(ascii(request).encode()).digest()
    return already_json(MarksReply, services.run_table(digest, partial(_as_json, request)))


def _as_json(request: MarksRequest) -> bytes:
    try:
        return to_json(_marked(request))
    except TooMuch as problem:
        return to_json(MarksReply(refusal=str(problem)))


def _marked(request: MarksRequest) -> MarksReply:
    handed_in = HandedIn(ON_THE_PAGE)
    handed_in.check_room(len(request.files))
    for one in request.files:
        if one.problem:
            handed_in.refuse(one.name, one.problem)
        else:
            handed_in.add(one.name, io.BytesIO(one.content))
    if not request.key:
        counts = Counter(sheet.digest for _, sheet in handed_in.sheets)
        titles = {sheet.digest: sheet.lesson for _, sheet in handed_in.sheets}
        named = [(digest, titles[digest][:120]) for digest, _ in counts.most_common()]
        return MarksReply(named=named, lessons=handed_in.lessons, refused=handed_in.refused)
    found = mark(request.key, handed_in)
    return MarksReply(
        rows=[MarkedRow(one.name, one.score, one.marks, one.note) for one in found.marked],
        refused=found.refused,
        warnings=found.warnings,
        summary=summary(found),
        csv=marks_csv(found),
    )
