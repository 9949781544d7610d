from tests.game.fixtures import site, under_pygbag  # noqa: F401  fixtures
