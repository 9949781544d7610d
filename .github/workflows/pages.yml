# Tests every push, and publishes the default branch. Turn it on in Settings > Pages > Source: GitHub Actions.
# A tag gets a release, with a program for each desktop system.
name: Test and publish

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    name: Test on Linux
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: sudo apt-get update && sudo apt-get install --yes --no-install-recommends xvfb xdotool xclip openbox
      - run: pip install -e ".[test,lint]"
      - run: ruff check && mypy && lint-imports
      - run: pytest

  # These three report, and do not hold up the canvas page.
  test-elsewhere:
    name: Test on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: macos-latest, python: "3.14" }
          - { os: windows-latest, python: "3.11" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: pip install -e ".[test]"
      - run: pytest

  rig:
    name: Test on pygbag's pygame-ce
    runs-on: ubuntu-latest
    timeout-minutes: 20
    env:
      SKYSLICE_PYGAME_WHEEL: pygame_ce-2.5.7.dev1-cp312-cp312-wasm32_bi_emscripten.whl
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: curl --fail --silent --show-error --remote-name "https://pygame-web.github.io/cdn/cp312/$SKYSLICE_PYGAME_WHEEL"
      - run: pip install -e ".[test]"
      - run: SKYSLICE_PYGAME_WHEEL="$PWD/$SKYSLICE_PYGAME_WHEEL" pytest tests/browser -k "rig or pygbag"

  boot-pygbag:
    name: Boot the pygbag page on its real runtime
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install -e . playwright
      - run: python .github/boot_page.py pygbag google-chrome | tee -a "$GITHUB_STEP_SUMMARY"
        shell: bash

  build:
    needs: boot-pygbag
    if: ${{ !cancelled() && github.event_name != 'pull_request' && github.ref_name == github.event.repository.default_branch }}
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - id: pages
        uses: actions/configure-pages@v6
      - run: pip install -e ".[playground]" playwright
      - run: python .github/boot_page.py canvas google-chrome
      - run: python -m game.tools.cli build --playground --out site --address "$ADDRESS"
        env:
          ADDRESS: ${{ steps.pages.outputs.base_url }}
      - name: Leave out a pygbag page that did not boot
        if: needs.boot-pygbag.result != 'success'
        run: |
          rm -r site/pygbag
          echo "::error::The pygbag page did not boot, so it is not published."
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  deploy:
    needs: [test, build]
    # The tests describe Skyslice. A fork may be another game, so there it is enough that the page starts.
    if: ${{ !cancelled() && needs.build.result == 'success' && (needs.test.result == 'success' || github.event.repository.fork) }}
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5

  desktop:
    needs: test
    timeout-minutes: 20
    if: github.ref_type == 'tag'
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install -e ".[desktop]"
      - run: skyslice build --host desktop --out dist --zip "skyslice-$RUNNER_OS-$RUNNER_ARCH.zip"
        shell: bash
      - uses: actions/upload-artifact@v6
        with:
          name: program-${{ matrix.os }}
          path: "skyslice-*.zip"
          if-no-files-found: error

  release:
    needs: desktop
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: program-*
          merge-multiple: true
      - name: Attach the programs to the tag's release, which may not exist yet
        run: |
          gh release view "$GITHUB_REF_NAME" >/dev/null || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" ./*.zip --clobber
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
