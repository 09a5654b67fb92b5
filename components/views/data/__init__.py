"""A user's own table: would an ensemble help, and with what settings?"""

from components import table_import
from components.model.view import Panel, Section, Slot, View
from components.views.data.forecast import COMMANDS, compute, go_to_start
from components.views.data.settings import Settings

VIEW = View(
    name="data",
    label="Your data",
    question="What would it do on my data?",
    settings=Settings,
    compute=compute,
    main=Panel("error", "Forecast error against the held-out share"),
    side=[Slot("picker", scripted=True), Slot("verdict")],
    controls=[Settings.test_fraction, Settings.weight_decay, Settings.size, Settings.seed],
    commands=COMMANDS,
    after_reset=go_to_start,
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
        Section("How your table was read", [Slot("columns", scripted=True)]),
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
