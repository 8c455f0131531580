from datetime import date, datetime, time

from tests.transfer.sheets.samples import edited, points, read, refusal, workbook

GAME = [["Al", "Bo"], [75, 0], [0, 42]]


def test_date_cells_need_no_question():
    evening = datetime.combine(date(2026, 4, 3), time(19, 30))
    rows = [["Date", "Al", "Bo"], [evening, 75, 0], [date(2026, 4, 5), 0, 42.0]]
    assert [(game.date, game.time) for game in read(workbook(Scores=rows)).games] == [
        (date(2026, 4, 3), time(19, 30)),
        (date(2026, 4, 5), None),
    ]


def test_every_visible_worksheet_with_hands_is_read():
    book = workbook(
        ["Old"], About=[["Our games"]], May=GAME, June=GAME, Old=GAME, Totals=[GAME[0], [150, 84]]
    )
    reading = read(book)
    assert [game.label for game in reading.games] == ["May", "June"]
    assert all(title in " ".join(reading.notices) for title in ("About", "Old", "Totals"))


def test_an_error_names_its_worksheet():
    error = refusal(workbook(May=GAME, June=[*GAME, [1.234, 0]]))
    assert str(error).startswith("Worksheet “June”, row 4, column A: ")


def test_a_formula_gives_its_saved_result_and_is_never_taken_for_a_blank():
    book = workbook(Scores=[*GAME, ["=A2*2", "=25+50"]])
    assert "no saved result" in str(refusal(book))
    assert points(edited(book, b"A2*2</f><v />", b"A2*2</f><v>150</v>"))[0][2] == (150, 75)


def test_a_row_of_column_sums_is_a_totals_row():
    book = workbook(Scores=[*GAME, ["=SUM(A2:A3)", "=SUM(B2:B3)"]])
    assert points(book) == [[(75, 0), (0, 42)]]
    assert refusal(edited(book, b"A3)</f><v />", b"A3)</f><v>70</v>")).code == "wrong_total"


def test_a_wrongly_stated_size_loses_no_hand():
    assert len(points(edited(workbook(Scores=GAME), b'"A1:B3"', b'"A1:A1"'))[0]) == 2


def test_a_sum_is_worked_out_where_a_program_saved_zero_for_it():
    book = edited(workbook(Scores=[*GAME, [1, "=50-20"]]), b"<v />", b"<v>0</v>")
    assert points(book)[0][2] == (1, 30)
