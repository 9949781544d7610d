import rules
from board import CELLS, lines, makes_a_line

from main import PROJECT
from skykit.testing import Player


def settle(player):
    player.until(lambda state: state["targets"])
    return rules.board_of(player.scene.world)


def make_a_move(player):
    player.drag(*player.state["targets"])


def test_a_swap_that_makes_no_line_goes_back_and_is_free():
    player = Player(PROJECT)
    board = settle(player)
    row = next(row for row in range(7) if not makes_a_line(board, (0, row), (1, row)))
    for cell in (0, row), (1, row):
        player.click(*player.place(*rules.middle(cell)))
    assert settle(player) == board and player.sounds == ["refuse"] and player.state["moves"] == rules.MOVES


def test_a_line_scores_and_undo_takes_it_back():
    player = Player(PROJECT)
    board = settle(player)
    make_a_move(player)
    assert settle(player) != board and player.state["score"] >= 30
    player.tap("Undo")
    assert settle(player) == board and (player.state["score"], player.state["moves"]) == (0, rules.MOVES)


def test_a_hint_comes_after_a_while():
    player = Player(PROJECT)
    board = settle(player)
    assert not player.scene.game.hint
    player.wait(370)
    assert makes_a_line(board, *player.scene.game.hint)


def test_every_move_leaves_a_full_board_and_the_best_is_kept():
    player = Player(PROJECT, size=(390, 844), touch_screen=True)
    settle(player)
    for _ in range(rules.MOVES):
        make_a_move(player)
        board = settle(player)
        assert sorted(board) == CELLS and not lines(board)
        for entity, jewel in player.scene.world.query(rules.Jewel):
            assert player.scene.world.drawn_at(entity, 1) == rules.middle(jewel.cell)
    score = player.state["score"]
    assert "blast" in player.sounds and "Your best yet" in player.texts

    player.tap("Play again")
    assert player.state["score"] == 0 and player.restart().stage.saved["best"] == score
