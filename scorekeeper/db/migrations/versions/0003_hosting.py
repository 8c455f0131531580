"""Rate limits, and a secret that processes share."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "attempts",
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("who", sa.String(), nullable=False),
        sa.Column("made", sa.Integer(), nullable=False),
        sa.Column("lapses_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("kind", "who", name=op.f("pk_attempts")),
    )
    op.create_index(op.f("ix_attempts_lapses_at"), "attempts", ["lapses_at"])
    op.create_table(
        "secrets",
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("value", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("name", name=op.f("pk_secrets")),
    )
