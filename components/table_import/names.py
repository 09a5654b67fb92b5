"""What the names of columns and files say in a table of predictions."""

import re

TRUTH = re.compile(
    r"(?i)(y|target|label|class|obs)([ _.-]?(test|val|valid|train|obs))?"
    r"|(.*[ _.-]|y)?(true|truth|actual|observed)([ _.-].*)?"
)
TRUTH_FILE = re.compile(
    r"(?i)((y|train|val|valid|ground)[ _.-]?)?"
    r"(y|true|truth|actuals?|labels?|targets?|train|val|valid|solution|observed)"
)
PREDICTION = re.compile(r"(?i)pred|oof|model|forecast|hat\b|hat_|prob(a|s?(?![a-z]))")
METHOD = re.compile(
    r"(?i)xgb|l?gbm|lgb|boost|forest|tree|lasso|ridge|net\b|(\b|_)(rf|svm|glm|knn|mlp|nn)"
)
FOLD = re.compile(r"(?i)(cv|k)?[ _.-]?folds?([ _.-]?(id|no|nr|num|number|index|idx))?")
MODEL = re.compile(  # the column of a long table that names each row's model
    r"(?i)\.?(model|learner|method|algorithm|estimator|classifier|variable|wflow|config)"
    r"([ _.-]?(name|id))?"
)
UNNAMED = re.compile(r"column \d+")
WORD = re.compile(r"(?<![^\W_])-\d+|\d+(?:\.0\b)?|[A-Z]?[a-z]+(?![^\W\d_A-Z])|[^\W\d_]+")
# These say which rows were predicted, or that a column is a prediction, but not by which model.
_COMMON = re.compile(
    r"oof|test|train|val|valid|validation|cv|holdout|new|sub|submission|y|yhat|hat|p|class|label"
    r"|pred(s|ict|icted|ictions?)?|prob(s|as?|ability|abilities)?|score|value|forecast"
)


def telling_words(name: str) -> tuple[str, ...]:
    """Those that tell one model from another: the same for oof_xgb and XGB test."""
    words = (word.casefold().removesuffix(".0") for word in WORD.findall(name))
    return tuple(word for word in words if not _COMMON.fullmatch(word))
