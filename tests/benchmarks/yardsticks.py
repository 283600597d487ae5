"""What we are measured against: python-chess, and a stock `eventsourcing` aggregate on SQLite."""

from io import StringIO
from random import Random

import chess
import chess.pgn
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

EVENTS = 2_000


def random_pgn(plies):
    """Seeded legal games of at most 100 plies, as one PGN text."""
    chance, games = Random(1), []
    while plies:
        board = chess.Board()
        while plies and board.ply() < 100 and not board.is_game_over():
            board.push(chance.choice(list(board.legal_moves)))
            plies -= 1
        games.append(str(chess.pgn.Game.from_board(board)))
    return "\n\n".join(games)


def read_pgn(text):
    stream = StringIO(text)
    while game := chess.pgn.read_game(stream):
        assert not game.errors


class Tally(Aggregate):
    def __init__(self):
        self.places = {}

    @event("Moved")
    def move(self, piece, place):
        self.places[piece] = place


class Stock:
    """An aggregate of 2,000 small events, with the library's defaults."""

    def __init__(self, folder):
        settings = {
            "PERSISTENCE_MODULE": "eventsourcing.sqlite",
            "SQLITE_DBNAME": str(folder / "stock.sqlite"),
        }
        self.application = Application(settings)
        self.loaded, self.saved = Tally(), Tally()
        for number in range(EVENTS - 1):
            self.loaded.move(f"piece{number % 20}", f"place{number % 7}")
        self.application.save(self.loaded, self.saved)

    def load(self):
        self.application.repository.get(self.loaded.id)

    def seek(self):
        self.application.repository.get(self.loaded.id, version=EVENTS // 2)

    def save(self):
        self.saved.move("piece1", "place1")
        self.application.save(self.saved)
