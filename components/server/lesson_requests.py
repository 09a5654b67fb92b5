"""What /lessons asks for. A lecturer's lesson is never stored here."""

from components.lessons.file import write_lesson
from components.lessons.lesson import LessonError, Step
from components.lessons.library import BUILT_IN
from components.lessons.telling import short_address
from components.server.protocol import LessonReply, LessonRequest, ListedLesson, ListedStep
from components.server.services import Services


def lesson(services: Services, request: LessonRequest) -> LessonReply:
    if request.task == "list":
        return LessonReply([_listed(services, name) for name in services.lessons.files()])
    try:
        return LessonReply(file=write_lesson(services.lessons.find(request.name)))
    except LessonError as problem:
        return LessonReply(refusal=str(problem))


def _listed(services: Services, name: str) -> ListedLesson:
    try:
        found = services.lessons.find(name)
    except LessonError as problem:
        return ListedLesson(name, name, problem=str(problem))
    steps = [_listed_step(step, short_address(name, n)) for n, step in enumerate(found.step, 1)]
    minutes = sum(step.minutes for step in found.step)
    return ListedLesson(name, found.title, name in BUILT_IN, found.about, minutes, steps)


def _listed_step(step: Step, address: str) -> ListedStep:
    return ListedStep(
        step.title, "exercise" if step.check else "prediction" if step.asks else "", address
    )
