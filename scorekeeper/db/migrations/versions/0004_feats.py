"""Each player's bests and streaks. They are filled in once the upgrade is over."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.drop_index("ix_results_player_pk_variant_best_hand", "results")
    op.create_table(
        "feats",
        sa.Column("player_pk", sa.Integer(), nullable=False),
        sa.Column("variant", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("figure", sa.Integer(), nullable=False),
        sa.Column("game_pk", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_pk"], ["players.pk"], name=op.f("fk_feats_player_pk"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["game_pk"], ["games.pk"], name=op.f("fk_feats_game_pk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("player_pk", "variant", "name", name=op.f("pk_feats")),
        sqlite_with_rowid=False,
    )
    op.create_index(op.f("ix_feats_game_pk"), "feats", ["game_pk"])
