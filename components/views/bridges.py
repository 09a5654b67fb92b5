"""The line that leads from one view to the next, by their names."""

BRIDGES = {
    ("start", "large-ensemble"): (
        "Hiding data made the students disagree. For linear students, we can work out exactly "
        "when that pays."
    ),
    ("large-ensemble", "learning-noise"): (
        "Seeing different data is one way for students to differ. Chance in training is another."
    ),
    ("learning-noise", "weights"): (
        "So far the students were all of one kind, and each had an equal say in the average."
    ),
    ("weights", "two-groups"): (
        "That ensemble spread its students over a whole range of ridge penalties."
    ),
    ("two-groups", "landscape"): (
        "Both the ridge penalty and hiding data keep an ensemble from chasing the noise."
    ),
    ("landscape", "learning-curves"): (
        "That map was for one amount of data. Now let the data grow."
    ),
    ("learning-curves", "simulator"): (
        "These curves assume infinitely many inputs and a known level of noise. In practice you "
        "have neither."
    ),
    ("simulator", "networks"): (
        "Linear students need different data or noise to disagree. Networks need only a "
        "different random start."
    ),
    ("networks", "xor"): (
        "Each network adds detail that the data never asked for. Four points are enough to see why."
    ),
    ("xor", "width"): (
        "Averaging cancels what a random start adds. A wider network may do that by itself."
    ),
    ("width", "forests"): "The best-known ensemble of all is made of trees, not networks.",
    ("forests", "explore"): (
        "Those were our questions. The exact theory can answer yours, with any setting on an axis."
    ),
    ("explore", "builder"): (
        "There the students were all of one kind. Now give each its own settings."
    ),
    ("builder", "data"): "Every teacher so far was made up. Try a table of real measurements.",
    ("data", "start"): (
        "That is the whole story. With what you know now, its first picture may read differently."
    ),
}
