"""Groups, players, games, seats and hands."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "groups",
        sa.Column("pk", sa.Integer(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("home", sa.Boolean(), nullable=True),
        sa.Column("usual", sa.Text(), nullable=False),
        sa.Column("has_played", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("pk", name=op.f("pk_groups")),
        sa.UniqueConstraint("home", name=op.f("uq_groups_home")),
        sa.UniqueConstraint("id", name=op.f("uq_groups_id")),
        sa.UniqueConstraint("key", name=op.f("uq_groups_key")),
    )
    op.create_table(
        "admissions",
        sa.Column("browser", sa.String(), nullable=False),
        sa.Column("group_pk", sa.Integer(), nullable=False),
        sa.Column("admitted_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["group_pk"], ["groups.pk"], name=op.f("fk_admissions_group_pk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("browser", "group_pk", name=op.f("pk_admissions")),
    )
    op.create_index(op.f("ix_admissions_group_pk"), "admissions", ["group_pk"], unique=False)
    op.create_table(
        "games",
        sa.Column("pk", sa.Integer(), nullable=False),
        sa.Column("group_pk", sa.Integer(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("rules", sa.Text(), nullable=False),
        sa.Column("setup", sa.Text(), nullable=False),
        sa.Column("started_at", sa.DateTime(), nullable=True),
        sa.Column("timed", sa.Boolean(), nullable=False),
        sa.Column("timezone", sa.String(), nullable=False),
        sa.Column("note", sa.Text(), nullable=False),
        sa.Column("paused", sa.Boolean(), nullable=False),
        sa.Column("undone", sa.String(), nullable=True),
        sa.Column("rematch", sa.String(), nullable=True),
        sa.Column("updated_at", sa.DateTime(), nullable=False),
        sa.Column("deleted_at", sa.DateTime(), nullable=True),
        sa.Column("batch", sa.String(), nullable=True),
        sa.Column("preset", sa.String(), nullable=False),
        sa.Column("scoring", sa.String(), nullable=False),
        sa.Column("state", sa.String(), nullable=False),
        sa.Column("standing", sa.Text(), nullable=False),
        sa.Column("night", sa.Date(), nullable=True),
        sa.Column("sorted_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["group_pk"], ["groups.pk"], name=op.f("fk_games_group_pk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("pk", name=op.f("pk_games")),
        sa.UniqueConstraint("group_pk", "id", name=op.f("uq_games_group_pk_id")),
    )
    op.create_index(
        op.f("ix_games_group_pk_sorted_at_pk"),
        "games",
        ["group_pk", "sorted_at", "pk"],
        unique=False,
    )
    op.create_index(
        op.f("ix_games_group_pk_state_sorted_at"),
        "games",
        ["group_pk", "state", "sorted_at"],
        unique=False,
    )
    op.create_table(
        "players",
        sa.Column("pk", sa.Integer(), nullable=False),
        sa.Column("group_pk", sa.Integer(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("name_key", sa.String(), nullable=False),
        sa.Column("retired", sa.Boolean(), nullable=False),
        sa.Column("batch", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(
            ["group_pk"], ["groups.pk"], name=op.f("fk_players_group_pk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("pk", name=op.f("pk_players")),
        sa.UniqueConstraint("group_pk", "id", name=op.f("uq_players_group_pk_id")),
        sa.UniqueConstraint("group_pk", "name_key", name=op.f("uq_players_group_pk_name_key")),
    )
    op.create_table(
        "receipts",
        sa.Column("group_pk", sa.Integer(), nullable=False),
        sa.Column("scope", sa.String(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("game_id", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["group_pk"], ["groups.pk"], name=op.f("fk_receipts_group_pk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("group_pk", "scope", "key", name=op.f("pk_receipts")),
    )
    op.create_table(
        "hands",
        sa.Column("game_pk", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("key", sa.String(), nullable=True),
        sa.Column("entry", sa.Text(), nullable=False),
        sa.Column("removed", sa.Boolean(), nullable=False),
        sa.Column("saved_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(
            ["game_pk"], ["games.pk"], name=op.f("fk_hands_game_pk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("game_pk", "position", name=op.f("pk_hands")),
    )
    op.create_table(
        "seats",
        sa.Column("game_pk", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("player_pk", sa.Integer(), nullable=False),
        sa.Column("start", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["game_pk"], ["games.pk"], name=op.f("fk_seats_game_pk"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["player_pk"], ["players.pk"], name=op.f("fk_seats_player_pk")),
        sa.PrimaryKeyConstraint("game_pk", "number", name=op.f("pk_seats")),
        sa.UniqueConstraint("player_pk", "game_pk", name=op.f("uq_seats_player_pk_game_pk")),
    )
    op.create_table(
        "watch_links",
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("game_pk", sa.Integer(), nullable=False),
        sa.Column("follows", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["game_pk"], ["games.pk"], name=op.f("fk_watch_links_game_pk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("key", name=op.f("pk_watch_links")),
    )
    op.create_index(op.f("ix_watch_links_game_pk"), "watch_links", ["game_pk"], unique=False)
