"""SVGs as drawing programs save them, in the window and in the copy that pygbag's page gets."""

import pytest

from skykit import Picture
from skykit.hosts.sdl.painting.svg import Svg
from skykit.tools.site.pictures import for_pygbag
from tests.checkout import ROOT
from tests.projects import RED, picture_file, stripes
from tests.skykit.hosts.test_pictures import painted


def svg(body, root='width="20" height="20"', head=""):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f"{head}<svg {spaces} {root}>{body}</svg>"


HALF, ALL = 'x="10" width="10" height="20"', 'width="20" height="20"'
# Each is clear on the left, and red on the right.
SAVED = {
    "use": svg('<defs><path id="a" d="M0 0h10v20H0z"/></defs><use xlink:href="#a" x="10" fill="red"/>'),
    "class": svg(f'<style>.a {{ fill: red }}</style><rect class="a" {HALF}/>'),
    "clip": svg(f'<clipPath id="a"><rect {HALF}/></clipPath><rect {ALL} fill="red" clip-path="url(#a)"/>'),
    "mask": svg(f'<mask id="a"><rect {HALF} fill="#fff"/></mask><rect {ALL} fill="red" mask="url(#a)"/>'),
    "percent": svg('<rect x="50%" width="50%" height="100%" fill="#f00"/>'),
    "fitted": svg(
        f'<rect {ALL} fill="#f00"/>', f'{ALL} viewBox="0 0 1 2" preserveAspectRatio="xMaxYMid"'
    ).replace(f"<rect {ALL}", '<rect width="1" height="2"'),
    "entity": svg(f'<rect {HALF} fill="&ink;"/>', f'x="3px" {ALL}', '<!DOCTYPE svg [<!ENTITY ink "red">]>'),
    "comment": svg(f'<rect {HALF} fill="#f00"/>', head="<!-- é <svg> -->"),
}


def is_right(data):
    picture = Svg("a.svg", data)
    left, right = (picture.rasterise(Picture("a", x, 0, 10, 20), 30, 60) for x in (0, 10))
    return left.get_at((26, 30)).a == 0 and right.get_at((3, 30)) == pytest.approx((*RED, 255), abs=3)


@pytest.mark.parametrize("name", SAVED)
def test_each_frame_is_drawn_as_a_browser_draws_it(name):
    assert is_right(SAVED[name].encode()) and is_right(SAVED[name].encode("utf-16"))
    assert is_right(for_pygbag("a.svg", SAVED[name].encode()))


def test_a_file_that_it_links_to_is_not_read(tmp_path):
    (tmp_path / "a.png").write_bytes(picture_file(stripes(RED)))
    assert is_right(svg(f'<image {ALL} href="{tmp_path}/a.png"/><rect {HALF} fill="red"/>').encode())


def test_a_damaged_file_is_refused_by_name():
    with pytest.raises(ValueError, match=r"assets/a.svg is not an SVG picture: .*line 1"):
        Svg("a.svg", SAVED["use"][:-9].encode())


@pytest.mark.parametrize(
    "draw",
    [
        "out.picture({}, -80, -60, scale_x=10, scale_y=10)",
        "with out.transform(scale=10): out.picture({}, -8, -6)",
    ],
)
def test_an_enlarged_svg_has_a_sharp_edge(maker, draw):
    files = {"assets/art/a.svg": SAVED["comment"]}
    picture = painted(maker, files, draw.format('Sheet("a", 20, 20)[0]'))
    reds = [picture.get_at((x, 60)).r for x in range(160)]
    assert max(reds[:98]) == 0 and min(reds[102:]) > 245


def test_our_own_art_needs_no_resvg_so_that_stock_pygbag_can_draw_it():
    files = [*ROOT.glob("assets/art/**/*.svg"), *ROOT.glob("skykit/examples/*/assets/art/*.svg")]
    assert files and [each.name for each in files if Svg(each.name, each.read_bytes()).without_resvg()] == []
