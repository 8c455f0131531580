"""The tables that let several processes act as one server."""

from sqlalchemy.orm import Mapped, mapped_column

from scorekeeper.db.engine import Base
from scorekeeper.db.models import Time


class AttemptRow(Base):
    """How often someone has done a thing that has a rate limit."""

    __tablename__ = "attempts"

    kind: Mapped[str] = mapped_column(primary_key=True)
    who: Mapped[str] = mapped_column(primary_key=True)
    """A keyed hash of an address or a group."""
    made: Mapped[int]
    lapses_at: Mapped[Time] = mapped_column(index=True)


class SecretRow(Base):
    """On PostgreSQL, whose processes may share no folder, the secret lives here."""

    __tablename__ = "secrets"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]
