"""What the GitHub workflow publishes."""

import subprocess

import yaml

from game.tools.assets import ROOT
from skykit.tools.files import read_tree, write_tree
from tests import needs

JOBS = yaml.safe_load((ROOT / ".github/workflows/pages.yml").read_bytes())["jobs"]
FIRST_ON_NODE_24 = {
    "checkout": 5,
    "setup-python": 6,
    "configure-pages": 6,
    "upload-pages-artifact": 5,
    "deploy-pages": 5,
    "upload-artifact": 6,
    "download-artifact": 7,
}


def test_no_action_runs_on_a_node_that_github_has_retired():
    used = {step["uses"] for job in JOBS.values() for step in job["steps"] if "uses" in step}
    versions = dict(action.removeprefix("actions/").split("@v") for action in used)
    assert {name for name, version in versions.items() if int(version) < FIRST_ON_NODE_24[name]} == set()


def test_no_job_that_the_site_waits_for_fetches_a_file_from_pygbags_server():
    fetching = {name for name, job in JOBS.items() if "pygame-web" in str(job["steps"])}
    assert fetching and not fetching & {"deploy", *JOBS["deploy"]["needs"], JOBS["build"]["needs"]}


def test_a_pygbag_page_that_did_not_boot_is_left_out_and_the_run_says_so(tmp_path):
    build = JOBS["build"]
    assert build["needs"] == "boot-pygbag" and "!cancelled()" in build["if"]
    assert "continue-on-error" not in JOBS["boot-pygbag"]
    *_, step, upload = build["steps"]
    assert (step["if"], upload["with"]["path"]) == ("needs.boot-pygbag.result != 'success'", "site")

    write_tree(tmp_path, {"site/index.html": b"canvas", "site/pygbag/index.html": b"dead"})
    done = subprocess.run([needs.program("sh"), "-ec", step["run"]], cwd=tmp_path, capture_output=True)
    assert done.stdout.startswith(b"::error::")
    assert read_tree(tmp_path) == {"site/index.html": b"canvas"}
