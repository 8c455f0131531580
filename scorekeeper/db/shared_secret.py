"""The secret that signs CSRF tokens, for processes that share only a database."""

import secrets

from sqlalchemy import insert, select

from scorekeeper.db.engine import writing
from scorekeeper.db.models import SecretRow

_NAME = "signing"


def shared_secret() -> str:
    """Made by whichever process asks first."""
    with writing(0) as tx:
        secret = tx.scalar(select(SecretRow.value).where(SecretRow.name == _NAME))
        if secret is None:
            secret = secrets.token_urlsafe(32)
            tx.execute(insert(SecretRow).values(name=_NAME, value=secret))
    return secret
