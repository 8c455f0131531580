"""Each player's results and their sums. They are filled in once the upgrade is over."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    hidden = sa.text("batch IS NOT NULL")
    op.create_index(
        "ix_games_group_pk_batch",
        "games",
        ["group_pk", "batch"],
        sqlite_where=hidden,
        postgresql_where=hidden,
    )
    op.create_table(
        "results",
        _owner("results", "game_pk", "games"),
        _owner("results", "player_pk", "players"),
        sa.Column("variant", sa.String(), nullable=False),
        sa.Column("night", sa.Date(), nullable=True),
        sa.Column("sorted_at", sa.DateTime(), nullable=False),
        *_figures("total", "games", "wins", "shared_wins", "hands", "hands_won", "best_hand"),
        *_figures("hands_caught", "points_left", "most_left", "wilds", "wilds_cost"),
        *(sa.Column(name, sa.Integer()) for name in ("place", "margin", "comeback")),
        sa.PrimaryKeyConstraint("game_pk", "player_pk", name=op.f("pk_results")),
    )
    _index("results", "player_pk", "games", "sorted_at", "game_pk", "wins")
    _index("results", "player_pk", "variant", "best_hand")
    op.create_table(
        "tallies",
        _owner("tallies", "group_pk", "groups"),
        sa.Column("batch", sa.String(), nullable=False),
        sa.Column("period", sa.Integer(), nullable=False),
        _owner("tallies", "player_pk", "players"),
        sa.Column("variant", sa.String(), nullable=False),
        *_figures("games", "wins", "shared_wins", "hands", "hands_won", "hands_caught", "wilds"),
        sa.Column("points_left", sa.BigInteger(), nullable=False),
        sa.Column("wilds_cost", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint(
            "group_pk", "batch", "period", "player_pk", "variant", name=op.f("pk_tallies")
        ),
        sqlite_with_rowid=False,
    )
    _index("tallies", "player_pk", "batch", "period")
    op.create_table(
        "rivalries",
        _owner("rivalries", "group_pk", "groups"),
        sa.Column("batch", sa.String(), nullable=False),
        _owner("rivalries", "player_pk", "players"),
        _owner("rivalries", "rival_pk", "players"),
        *_figures("games", "ahead", "behind"),
        sa.PrimaryKeyConstraint(
            "group_pk", "batch", "player_pk", "rival_pk", name=op.f("pk_rivalries")
        ),
        sqlite_with_rowid=False,
    )
    _index("rivalries", "player_pk")
    _index("rivalries", "rival_pk")


def _owner(table: str, name: str, parent: str) -> sa.Column[int]:
    key = sa.ForeignKey(f"{parent}.pk", name=op.f(f"fk_{table}_{name}"), ondelete="CASCADE")
    return sa.Column(name, sa.Integer(), key, nullable=False)


def _figures(*names: str) -> list[sa.Column[int]]:
    return [sa.Column(name, sa.Integer(), nullable=False) for name in names]


def _index(table: str, *columns: str) -> None:
    op.create_index(op.f("_".join(("ix", table, *columns))), table, list(columns))
