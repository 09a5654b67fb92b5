"""What a step without a link opens: a view with nothing in it, so that its words fill the page."""

from components.framework.results import Result
from components.framework.settings import BaseSettings
from components.framework.view import View

VIEW = View(
    name="slide",
    label="Slide",
    question="A slide of a lesson",
    explanation="A slide of a lesson on ensembles.",
    settings=BaseSettings,
    compute=lambda _: Result(),
    exports=False,
)
