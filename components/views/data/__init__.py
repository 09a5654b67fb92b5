"""A user's own table: would an ensemble help, and with what settings?"""

from dataclasses import replace

from components import table_import
from components.contract import Panel, Section, Slot, View
from components.state import parameters as p
from components.state.kinds import evenly
from components.views.data.forecast import compute

_DECAYS = tuple(float(f"{digit}e{power}") for power in range(-15, 6) for digit in (1, 2, 5))

VIEW = View(
    name="data",
    label="Your data",
    question="What would it do on my data?",
    compute=compute,
    main=Panel("error", "Forecast error against the held-out share"),
    side=[Slot("picker"), Slot("verdict")],
    controls=[
        # The defaults are where an upload of the sample would start.
        replace(
            p.HELD_OUT,
            default=0.68,
            high=0.95,
            stops=evenly(0, 0.95, 0.01),
            ticks=(0, 0.25, 0.5, 0.75, 0.95),
            help="The rows hidden from each student.",
        ),
        replace(
            p.DECAY,
            default=9e-9,
            high=1e9,
            stops=(0, *_DECAYS),
            ticks=(0, 1e-10, 1e-5, 1, 1e5),
            help="Ridge penalty, on standardized inputs.",
        ),
        p.SIZE,
        replace(p.SEED, button="New split", help="Picks the rows that a check holds out."),
    ],
    script="data",
    exports=False,
    pins=False,
    sections=[
        Section(
            "What the numbers say",
            [
                Slot("check"),
                Slot("summary"),
                Panel("decay", "Against weight decay"),
                Panel("size", "How many students are enough?"),
            ],
        ),
        Section("How your table was read", [Slot("columns")]),
        Section(
            "Method and privacy",
            [
                "Each student is a ridge regression on a random part of your rows. The forecast "
                "trains no ensemble: many such students act like one fit with a larger weight "
                "decay (ridge penalty), whose leave-one-out error follows from one decomposition "
                "of the table. That extends Krogh and Sollich’s theory and assumes independent "
                "rows, so press “Check it” to train the ensemble and test it on rows that it "
                "never saw.",
                "Your table goes to the server only when you load it, change its columns or check "
                "it. The server stores and logs nothing of it, and it is not in the link: "
                "reloading the page forgets it. Files can be CSV, TSV or xlsx, up to "
                f"{table_import.MAX_BYTES / 1e6:.0f} MB, {table_import.MAX_ROWS:,} rows and "
                f"{table_import.MAX_COLUMNS:,} columns.",
            ],
        ),
        Section(
            "The sample: Tecator meat spectra",
            [
                "Fat content in percent, and near-infrared absorbances, from the StatLib archive. "
                "Its source asks that this note stay with it:",
                table_import.sample_note(),
            ],
        ),
    ],
)
