"""Export and import."""

from scorekeeper.transfer.service.reports import MOST_LISTED
from scorekeeper.transfer.service.sheets import CHOICES
from scorekeeper.web.openapi.operations import Operation
from scorekeeper.web.openapi.schemas import (
    COUNT,
    FLAG,
    ID,
    NAME,
    NIGHT,
    POINTS,
    TARGET,
    TEXT,
    TIMEZONE,
    about,
    choice,
    list_of,
    record,
    shared,
)
from scorekeeper.web.openapi.shapes import NAMES, PRESET

_GLIMPSE = record(
    id=ID,
    night=NIGHT,
    hands=COUNT,
    players=list_of(record(name=NAME, total=POINTS)),
    winners=NAMES,
    differences=about(list_of(TEXT), "In `differing`: what the file has otherwise."),
)
_TALLY = shared(
    "ImportTally",
    record(count=COUNT, hands=COUNT, in_bin=COUNT, games=list_of(_GLIMPSE, most=MOST_LISTED)),
)
_REPORT = shared(
    "ImportReport",
    record(
        kind=choice(("archive", "sheet")),
        dry_run=FLAG,
        added=_TALLY,
        already_here=_TALLY,
        differing=about(_TALLY, "Games that are stored with other content, and stay so."),
        players=list_of(record(name=NAME, new=FLAG, games=COUNT, points=POINTS)),
        usual_rules_added=FLAG,
        left_out=about(
            list_of(record(name=TEXT, reason=TEXT)), "Parts of a sheet that were not read."
        ),
        notices=list_of(TEXT),
    ),
)

OPERATIONS = [
    Operation(
        "GET /export",
        "exportHistory",
        "Download the group's history",
        query={
            "format": choice(("archive", "csv")),
            "separator": about(choice(("comma", "semicolon")), "For `csv`."),
        },
        gives_types=("application/jsonl", "text/csv"),
    ),
    Operation(
        "POST /import",
        "importFile",
        "Import an archive or a score sheet, all or nothing",
        query={
            "dry_run": FLAG,
            **{name: about(choice(choices), "For a sheet.") for name, choices in CHOICES.items()},
            "target": about(TARGET, "For a sheet."),
            "preset": about(PRESET, "For a sheet."),
            "leave_out": about(list_of(TEXT), "For a sheet: the headings of columns to pass over."),
            "timezone": TIMEZONE,
        },
        takes=about(TEXT | {"format": "binary"}, "The file itself: an archive, CSV, TSV or xlsx."),
        takes_type="application/octet-stream",
        example="Date,Ada,Bo\n2024-11-15,25,0\n2024-11-15,0,40\n2024-11-15,61,0\n",
        gives=_REPORT,
        creates=True,
        refuses=(409,),
    ),
]
