"""The built site on a phone. Python is slow to start, so the tests share one tab."""

import io
import json
import re
from statistics import mean

import openpyxl
import pytest
from playwright.sync_api import expect

import cribnote
from cribnote.analysis import review
from tests import games
from tests.app.browsing import ANN_AND_BOB, PATIENCE, ROOT, SITE, App
from tests.app.tapping import Person, form_of

MARKUP = "<img src=x onerror=alert`1`>"
STORED = json.loads((ROOT / "tests" / "app" / "stored.json").read_text(encoding="utf-8"))

SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, input, select, summary")]
  .filter((each) => each.checkVisibility({ visibilityProperty: true }))
  .map((each) => each.closest("label") ?? each)
  .filter((each) => (({ width, height, right }) => Math.min(width, height) < 43.9 || right > 360)
    (each.getBoundingClientRect()))
  .map((each) => each.outerHTML)"""

# What cannot be touched at both its corners, and buttons whose words do not fit.
CUT_OFF = """(root) => [...document.querySelectorAll(`${root} button`)]
  .filter((each) => each.checkVisibility())
  .filter((each) => {
    const { left, top, right, bottom } = each.getBoundingClientRect();
    const inset = each.matches(".round") ? 8 : 4;
    const corners = [[left + inset, top + inset], [right - inset, bottom - inset]];
    const isCovered = corners.some((corner) => !each.contains(document.elementFromPoint(...corner)));
    return isCovered || each.scrollWidth > each.clientWidth + 1;
  })
  .map((each) => each.outerHTML.slice(0, 80))"""


def verified(text):
    return cribnote.verify(next(cribnote.loads(text)))


def test_the_first_load_fetches_each_file_once_and_no_numpy(app):
    large = [path for path in app.first_load if path.endswith((".zip", ".wasm"))]
    assert sorted(re.sub(".*/|-.*", "", path) for path in large) == [
        "core",
        "pyodide.asm.wasm",
        "python_stdlib.zip",
    ]


def test_it_can_be_installed(app):
    session = app.page.context.new_cdp_session(app.page)
    manifest = session.send("Page.getAppManifest")
    assert (manifest["errors"], json.loads(manifest["data"])["display"]) == ([], "standalone")
    errors = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {each["errorId"] for each in errors} <= {"in-incognito"}


@pytest.mark.parametrize(
    ("variant", "mode", "target", "most_taps"),
    [
        ("standard", "cards", 121, 25),
        ("standard", "scores", 121, 12),
        *((variant, "cards", 31, None) for variant in ("five-card", "three", "four", "lowball")),
    ],
)
def test_a_game_recorded_by_tapping_verifies_to_the_true_score(app, variant, mode, target, most_taps):
    game = games.play(13, variant, target=target)
    app.new_game(form_of(game, variant, mode))
    app.question = app.page.get_attribute("#pads", "data-question")
    taps = Person(app).record(game, mode)
    report = verified(app.texts[0])
    assert (report.ok, report.score, report.winner) == (True, game.score, game.winner)
    assert app.page.locator("#scores b").all_inner_texts() == list(map(str, game.score))
    assert app.page.inner_text(".outcome p").startswith(game.winner)
    if most_taps:
        assert len(taps) >= 6
        assert mean(taps) <= most_taps


def test_the_last_games_form_is_remembered_but_not_its_score(app):
    app.new_game({"variant": "five-card", "name0": "Di", "name1": "Ed", "dealer": "1", "score0": "20"})
    app.go("#/new")
    app.page.wait_for_selector("#setup form")
    form = app.page.evaluate("Object.fromEntries(new FormData(document.querySelector('#setup form')))")
    assert [form[name] for name in ("variant", "name0", "name1", "dealer", "muggins", "score0")] == [
        *("five-card", "Di", "Ed", "1", "on", "")
    ]


def test_a_deal_can_be_recorded_from_the_keyboard_however_fast(app):
    app.new_game(ANN_AND_BOB)
    app.page.keyboard.type("55jk28u929tk4565g7j8")
    app.page.wait_for_selector("[data-question=claim]")
    app.page.keyboard.type("14")
    app.page.wait_for_selector('[data-key="claim 14"]:focus')
    app.answered("#recorder", lambda: app.page.keyboard.press("Enter"))
    assert "Play: K 4 5 6 (25-3) 5 go (+1) | 7 J 8 (25-1)\nShow: Ann 14\n" in app.texts[0]
    assert app.page.text_content("#announcer").endswith("Claim for Bob's hand")
    assert app.page.evaluate("document.activeElement.closest('#pads') !== null")


def test_count_for_us_is_switched_at_the_table(app):
    app.new_game(ANN_AND_BOB)
    app.page.keyboard.type("55qk2929tk4565g7q8")
    app.page.wait_for_selector("[data-question=claim]")
    for prompt in ("Ann's hand holds 14", "Claim for Ann's hand"):
        app.menu("Count for us")
        app.page.keyboard.press("Escape")
        assert app.page.inner_text("#prompt") == prompt


def test_the_back_button_goes_back_a_screen_and_never_to_a_used_form(app):
    app.new_game(ANN_AND_BOB)
    app.page.click("#recorder [data-menu]")
    app.page.click("#table-menu >> text=Replay or share")
    app.frame.locator("#next").click()
    assert app.page.is_hidden("[data-act=review]")
    for screen in ("#recorder", "#games"):
        app.page.evaluate("history.back()")
        app.page.wait_for_selector(screen)


def test_nothing_to_touch_is_small_or_off_the_screen(app):
    def check():
        assert app.page.evaluate(SMALL_TARGETS) == []

    app.new_game(ANN_AND_BOB)
    for keys in ("card 5,card 5,card J,card K,card 2,card 9", "discard 5,discard 6,card T,card K", "card 4"):
        app.tap(*keys.split(","))
        check()
    app.menu("Scores only for this deal")
    check()
    app.tap("show", "claim 2")
    check()
    screens = {
        "": "#saved li",
        "new": "#setup",
        "check": ".finding",
        "count": ".pack",
        "settings": "#settings",
    }
    for address, drawn in screens.items():
        app.type_record("Pone: 5H 5D JS KC\nStarter: 1C") if address == "check" else app.go(f"#/{address}")
        app.page.wait_for_selector(drawn)
        check()


@pytest.mark.parametrize("size", [(360, 640), (320, 568)])
@pytest.mark.parametrize("variant", ["three", "four"])
def test_no_key_or_name_is_cut_off_with_three_or_four_players(app, variant, size):
    names = ["Margaret", "Bob", "Colin", "Di"][: 3 + (variant == "four")]

    def tap(*keys):
        for key in keys:
            app.menu(key) if key[0].isupper() else app.tap(key)
            assert app.page.evaluate(CUT_OFF, "#recorder") == [], key

    app.page.set_viewport_size({"width": size[0], "height": size[1]})
    form = {f"name{seat}": name for seat, name in enumerate(names)}
    app.new_game(form | {"variant": variant, "dealer": str(len(names) - 1), "mode": "cards"})
    assert app.page.locator("#scores bdi").count() == len(names)
    tap(*(f"card {rank}" for rank in "55QK2"), "discard 5", "card T", "card K", "card 5", "repeg", "pegged 0")
    tap("An illegal play", "undo", "Penalty", "undo", "Scores only for this deal", "peg 1 2")
    tap("show", "claim 2", "Penalty", "undo", "correct", "claim 4", "muggins")


def test_all_the_keys_of_count_are_on_the_narrowest_screen(app):
    app.page.set_viewport_size({"width": 320, "height": 568})
    app.go("#/count")
    app.page.wait_for_selector(".pack")
    assert app.page.evaluate(CUT_OFF, ".pack") == []


def test_a_fix_is_one_tap(app):
    app.type_record("Pone: 5H 5D JS KC\nStarter: 1C\nShow: Pone 14")
    assert app.page.locator(".marks mark.error").all_text_contents() == ["1C"]
    app.answered("#checker", lambda: app.page.click('[data-text="Starter: TC"]'))
    assert app.page.input_value("textarea") == "Pone: 5H 5D JS KC\nStarter: TC\nShow: Pone 14"
    assert app.page.locator(".finding.error").count() == 0


def test_undo_on_a_fix_keeps_what_was_typed_since(app):
    app.type_record("Pone: 5H 5D JS KC\nStarter: 1C\nShow: Pone 14")
    app.answered("#checker", lambda: app.page.click('[data-text="Starter: TC"]'))
    for key, typed in (("Control+Home", "# Tuesday\n"), ("Control+End", ", Dealer 2")):
        app.page.press("textarea", key)
        app.page.keyboard.insert_text(typed)
    app.page.evaluate("document.querySelector('#toast button').click()")
    assert (
        app.page.input_value("textarea")
        == "# Tuesday\nPone: 5H 5D JS KC\nStarter: 1C\nShow: Pone 14, Dealer 2"
    )


def test_a_picked_workbook_has_standings(app):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (["Winner", "Loser", "Spread"], ["Ann", "Bob", 12], ["Cy", "Ann", 40]):
        book.active.append(row)
    book.save(file)
    app.go("#/check")
    app.pick("[data-act=open]", "club.xlsx", file.getvalue())
    app.page.wait_for_selector("#checker >> text=2 games. No faults.")
    app.page.click("#checker a:text('Standings')")
    assert re.search("Cy.*Ann.*Bob", app.frame.locator("table").first.inner_text(), re.DOTALL)


def test_standings_take_stakes_names_and_a_dropped_file_and_keep_the_files_name(app):
    page, sheet = app.page, "Date,Winner,Loser,Spread\n1 May,Margaret,Bob,4\n8 May,Margret,Bob,40\n"

    def shows(*points):
        page.wait_for_function(
            """(points) => [...document.querySelector("#viewer iframe:only-child")?.contentDocument
              ?.querySelectorAll("#standings .points") ?? []]
              .map((each) => each.textContent).join() === points""",
            arg=",".join(points),
        )

    app.go("#/check")
    app.pick("[data-act=open]", "Tuesdays.csv", sheet.encode())
    page.wait_for_selector("#checker >> text=2 games. 1 warning.")
    app.answered("#checker", lambda: page.fill("#checker textarea", sheet + "8 May,Bob,Cy,1\n"))
    page.click("#checker a:text('Standings')")
    shows("2", "1", "1", "0")
    expect(page.locator("#viewer h1")).to_have_text("Tuesdays")
    page.click("#choices >> text=Stakes 1-2-3")
    page.click("#stakes-menu >> text=2-3-3")
    shows("3", "2", "2", "0")
    page.click("#choices >> text=Count Margret as Margaret")
    shows("5", "2", "0")
    page.click("#choices >> text=Join two names")
    page.click("#names-menu .join")
    expect(page.locator("#toast")).to_contain_text("cannot be one player")
    app.frame.locator("#standings >> text=Margaret").click()
    expect(app.frame.locator("h1:visible")).to_have_text("Margaret")
    app.frame.locator("body").evaluate(
        """(body) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File(["Winner,Loser,Spread\\nDi,Ed,70\\nDi,Ed,1"], "Fridays.csv"));
          body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
        }"""
    )
    shows("4", "0")
    expect(page.locator("#viewer h1")).to_have_text("Fridays")


def test_a_file_in_windows_1252_keeps_its_accents(app):
    app.go("#/check")
    app.pick(
        "[data-act=open]", "game.crib", "Players: Zoë, André\nResult: Zoë wins 121-98\n".encode("cp1252")
    )
    app.page.wait_for_selector("#checker .verdict h2:text('Zoë v André')")


def test_a_dropped_file_is_checked(app):
    record = (ROOT / "tests/stored/format-1.jsonl").read_text(encoding="utf-8").splitlines()[0]
    app.page.evaluate(
        """(text) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([text], "game.json"));
          document.dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
        }""",
        record,
    )
    app.page.wait_for_selector(f"#checker .verdict h2:text('{' v '.join(verified(record).sides)}')")


def test_a_close_finish_is_reviewed_as_it_is_outside_the_browser(app):
    text = "Players: Ann, Bob\nScore: Ann 115, Bob 118\nDeal: Bob\nAnn: AC 4D 8C 8S (7H KD)\n"
    (decision,) = review(next(cribnote.loads(text))).decisions
    chances = re.search(r"wins \d+% of the time, against \d+%", decision.why)[0]
    app.type_record(text)
    app.page.click("#checker a:text('Replay')")
    app.page.click("#viewer [data-act=review]")
    expect(app.frame.locator("body")).to_contain_text(chances, timeout=PATIENCE)


def test_markup_in_names_comments_and_links_stays_text(app):
    app.new_game({"name0": MARKUP, "name1": "<b>Bob", "mode": "scores"})
    app.tap("peg 0 2")
    assert app.page.inner_text("#remark").strip() == f"{MARKUP} pegs 2."
    app.type_record(f"{app.texts[0]}# <script>alert(1)</script>\n")
    app.page.click("#checker a:text('Replay')")
    app.page.click("#viewer [data-menu]")
    app.page.click("[data-act=link]")
    app.page.wait_for_selector("#toast >> text=Link copied")
    saved = app.texts
    app.page.goto(app.page.evaluate("navigator.clipboard.readText()"))
    app.page.wait_for_selector("[data-act=save]")
    assert app.page.inner_text("#viewer h1") == f"{MARKUP} v <b>Bob"
    assert "<script>alert(1)</script>" in app.frame.locator("#record").text_content()
    assert app.frame.locator("img").count() == 0
    assert app.texts == saved
    app.page.click("[data-act=save]")
    app.page.wait_for_selector("#toast >> text=1 was brought up to date")
    assert (app.texts[1:], "<script>" in app.texts[0]) == (saved[1:], True)
    app.go(f"#crib1={MARKUP}")
    assert "damaged" in app.page.locator("#lost .problem >> visible=true").inner_text()
    app.go("#/")
    app.page.wait_for_selector(f"#saved bdi:text-is('{MARKUP}')")
    assert app.page.locator("main img").count() == 0


def test_two_tabs_share_a_game_and_it_outlives_a_killed_one(app):
    app.new_game(ANN_AND_BOB)
    other = App(app.page.context, app.page.url)
    other.page.wait_for_selector("#recorder[data-answered]")
    app.answered("#recorder", lambda: other.cards("5"))
    app.page.bring_to_front()
    other.answered("#recorder", lambda: app.cards("6"))
    # A tab that was asleep has heard nothing, and must not write over what it missed.
    other.page.evaluate("() => { BroadcastChannel.prototype.postMessage = () => {}; }")
    other.cards("7")
    other.page.close()
    app.cards("8")
    assert "another tab" in app.page.inner_text("#toast")
    app.cards("9")
    assert "Ann: 5 6 7 9 ? ?" in app.texts[0]


def test_offline_a_reload_resumes_in_mid_deal_and_the_review_still_works(app, host):
    app.go("#/example/clean/review")
    app.frame.locator("#luck").wait_for(state="attached", timeout=PATIENCE)
    app.new_game(ANN_AND_BOB)
    app.cards("5 5 J K 2 9")
    app.tap("discard 5", "discard 6")
    app.cards("T K 4 5 6")
    screen, text, address = app.page.inner_text("#recorder"), app.texts[0], app.page.url
    app.go("#/")
    host.down = True
    app.page.reload()
    app.page.wait_for_selector("#saved .recording")
    assert app.page.evaluate("[document.documentElement.dataset.python, !loading.hidden]") == [None, True]
    app.started()
    app.answered("#recorder", lambda: app.page.goto(address))
    assert app.page.inner_text("#recorder") == screen
    app.tap("undo", "undo", "card 5", "card 6")
    assert app.texts[0] == text
    app.go("#/example/clean/ask")
    app.frame.locator("#luck").wait_for(state="attached", timeout=PATIENCE)


def test_a_new_version_takes_over_and_opens_what_version_1_saved(app, host):
    app.page.evaluate(
        """async (games) => {
          const opened = indexedDB.open("cribnote");
          await new Promise((done) => (opened.onsuccess = done));
          const writing = opened.result.transaction("games", "readwrite");
          for (const game of games) writing.objectStore("games").put(game);
          await new Promise((done) => (writing.oncomplete = done));
          opened.result.close();
        }""",
        STORED["games"],
    )
    saved, host.asked[:] = app.texts, []
    worker, page = ((SITE / name).read_text(encoding="utf-8") for name in ("service.js", "index.html"))
    host.changed["service.js"] = worker.replace('"version": "', '"version": "next-')
    host.changed["index.html"] = page.replace("Version ", "Version next ")
    app.page.evaluate("navigator.serviceWorker.ready.then((registration) => registration.update())")
    with app.page.expect_event("load"):
        app.page.click("#update button")
    assert "Version next" in app.page.text_content("#settings")
    assert (app.texts, [path for path in host.asked if path.endswith((".zip", ".wasm"))]) == (saved, [])
    app.started()
    app.answered("#recorder", lambda: app.go(f"#/game/{STORED['games'][0]['id']}"))
    assert app.page.inner_text("#prompt") == STORED["prompts"][0]
    app.tap("card J", "undo")
    assert app.texts[0] == STORED["games"][0]["text"]
    app.go(f"#{STORED['link']['fragment']}")
    app.page.wait_for_selector("#viewer h1:text('Zoë v Bob')")
