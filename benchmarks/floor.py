"""The least that this stack can do: Flask-SQLAlchemy reading or inserting one row.

It runs under the app's own server class, with the app's own SQLite settings.
"""

import sys

from flask import Flask
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import event
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from scorekeeper.cli.listening import listen
from scorekeeper.cli.web_server import Waitress
from scorekeeper.db.engine import tune_sqlite


class Base(DeclarativeBase):
    pass


class Row(Base):
    __tablename__ = "rows"
    id: Mapped[int] = mapped_column(primary_key=True)
    points: Mapped[int]


app = Flask(__name__)
db = SQLAlchemy(model_class=Base)


@app.get("/")
def read() -> dict[str, int]:
    return {"points": db.get_or_404(Row, 1).points}


@app.post("/")
def write() -> tuple[dict[str, bool], int]:
    db.session.add(Row(points=75))
    db.session.commit()
    return {"saved": True}, 201


if __name__ == "__main__":
    app.config.update(SQLALCHEMY_DATABASE_URI=f"sqlite:///{sys.argv[1]}", MAX_CONTENT_LENGTH=1024)
    db.init_app(app)
    with app.app_context():
        event.listen(db.engine, "connect", tune_sqlite)
        db.create_all()
    listener = listen("127.0.0.1", 0)
    print(listener.getsockname()[1], flush=True)
    Waitress(app, listener).run()
