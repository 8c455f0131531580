from datetime import UTC, date, time

import pytest

from tests.transfer.sheets.samples import points, read, refusal, sample


@pytest.mark.parametrize(
    ("cell", "figure"),
    {
        "25+50": 75, "= 25 + 50": 75, "25+50=75": 75, "10+5-3": 12, "+7": 7, "-8": -8, "−8": -8,
        "–8": -8, "(8)": -8, "1,200": 1200, "1.200": 1200, "1\u202f200": 1200, "1'200": 1200,
        "1,200.00": 1200, "75.0": 75, "７５": 75, "7.5E+01": 75, "75 pts": 75, "—": 0,
    }.items(),
)  # fmt: skip
def test_points_are_read_however_they_are_written(cell, figure):
    assert points(f"Al;Bo / {cell};9 / 3;0") == [[(figure, 9), (3, 0)]]


@pytest.mark.parametrize("cell", ["25 50", "25+50=70", "1,20", "3-1", "10²", "NaN", "#REF!", "5+"])
def test_what_is_not_one_whole_number_is_refused(cell):
    assert refusal(f"Al;Bo / {cell};9 / 3;0").code == "bad_points"


@pytest.mark.parametrize(
    ("cell", "clock"),
    {
        "14/11/2026": None, "11/14/26": None, "14.11.26": None, "2026/11/14": None,
        "20261114": None, "14-Nov-26": None, "Saturday, November 14th, 2026": None,
        "14. November 2026": None, "14 de noviembre de 2026": None, "2026年11月14日": None,
        "46340": None, "46340.8125": time(19, 30), "11/14/2026 7:30 PM": time(19, 30),
        "14 Nov 2026 at 12am": time(0), "2026-11-14T19:30:05Z": time(19, 30, 5, tzinfo=UTC),
    }.items(),
)  # fmt: skip
def test_dates_are_read_however_they_are_written(cell, clock):
    (game,) = read(f"Date;Al;Bo / {cell};5;0").games
    assert (game.date, game.time) == (date(2026, 11, 14), clock)


@pytest.mark.parametrize("cell", ["14 Nov", "Nov 2026", "31/02/2026", "2026", "soon"])
def test_part_of_a_date_is_never_filled_in(cell):
    error = refusal(f"Date;Al;Bo / {cell};5;0")
    assert (error.code, error.extra.get("row"), error.extra.get("column")) == ("bad_date", 2, 1)


def test_dates_with_two_readings_are_asked_about():
    sheet = sample("unclear-dates.csv")
    question = refusal(sheet)
    assert (question.field, "“03/04/2026”" in str(question)) == ("dates", True)
    assert read(sheet, dates="dmy").games[0].date == date(2026, 4, 3)
    assert read(sheet, dates="mdy").games[0].date == date(2026, 3, 4)


def test_a_short_year_that_may_come_first_is_asked_about():
    assert refusal("Date,Al,Bo / 26-11-14,5,0").field == "dates"


def test_one_telling_date_settles_the_rest():
    games = read("Date,Al,Bo / 3/4/2026,5,0 / 3/14/2026,0,5").games
    assert games[0].date == date(2026, 3, 4)


def test_dates_in_both_orders_or_against_the_answer_are_refused():
    assert refusal("Date,Al,Bo / 14/3/2026,5,0 / 3/14/2026,0,5").extra["row"] == 3
    assert refusal("Date,Al,Bo / 14/3/2026,5,0", dates="mdy").code == "bad_date"


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        *((e, ("Zoë", "José")) for e in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")),
        ("cp1251", ("Наташа", "Владимир")),
    ],
)
def test_names_survive_the_usual_encodings(encoding, names):
    sheet = f"Hand;{';'.join(names)}\r\n1;5;0\r\n2;0;7\r\n".encode(encoding)
    assert read(sheet).games[0].players == names
