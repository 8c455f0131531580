"""Tells a worded row of figures, such as `Nights won,1,0`, from one more hand."""

from scorekeeper.transfer.sheets.errors import quoted
from scorekeeper.transfer.sheets.layout.dates import is_date
from scorekeeper.transfer.sheets.layout.figures import is_away, is_figure
from scorekeeper.transfer.sheets.layout.headings import is_numbered, row_kind, sums_up
from scorekeeper.transfer.sheets.layout.tables import Table
from scorekeeper.transfer.sheets.rows import Row


class Footers:
    """Goes down one table, and is shown each row that might be a hand."""

    def __init__(self, table: Table, scored: set[int]) -> None:
        self.under_total = False
        self._roles = table.roles
        self._scored = scored
        self._not_labels = {*scored, table.roles.get("player"), table.roles.get("time")}
        self._margins = table.margins
        self._numbered: set[int] = set()
        self._seen: set[tuple[int, str]] = set()
        totals = (row for row in reversed(table.rows) if row_kind(row.filled()[0][1]) == "total")
        self._last_total = next(totals, table.header).number

    def is_footer(self, row: Row, filled: list[tuple[int, str]]) -> bool:
        """Refuses a row that could be either."""
        marks = {at for at in self._margins if is_numbered(row[at]) or is_date(row[at])}
        words = [
            (at, text)
            for at, text in filled
            if at not in self._not_labels and at not in marks and (at, text) not in self._seen
            if any(map(str.isalpha, text)) and not is_away(text) and text != "ditto"
        ]
        if words and any(at in self._scored and is_figure(text) for at, text in filled):
            for at, text in words:
                for_a_number = at == self._roles.get("hand") and at in self._numbered
                if for_a_number or (self.under_total and not marks):
                    if sums_up(text) and (at == filled[0][0] or for_a_number or row_kind(text)):
                        return True
                    if self._is_unclear(row, at):
                        message = (
                            f"Is the row marked {quoted(text)} a hand? If it is, give it a number "
                            "in a Hand column. If not, delete it."
                        )
                        raise row.error(at, "bad_layout", message)
        self.under_total = False
        self._numbered |= marks
        self._seen.update(words)
        return False

    def _is_unclear(self, row: Row, column: int) -> bool:
        if column in self._margins:
            return column in self._numbered
        # A totals row further down will show whether this one counts.
        return row.number > self._last_total
