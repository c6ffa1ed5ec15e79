import json

from playwright.sync_api import expect

from tests.browser.encounters import DUEL


class SocketProxy:
    """Stands between a page and the server, and can lose what the server says or put its outcome in doubt."""

    def __init__(self, page):
        self.acts = []
        self.snapshot = ""
        self.deaf = set()
        self.doubts = 0
        self.sockets = []
        page.route_web_socket("**/ws", self._connect)
        page.reload()

    def go_deaf(self):
        self.deaf.add(self.sockets[-1])

    def _connect(self, socket):
        server = socket.connect_to_server()
        self.sockets.append(socket)

        def pass_on(text):
            if json.loads(text)["type"] == "act":
                self.acts.append(text)
            server.send(text)

        def pass_back(text):
            message = json.loads(text)
            if message["type"] == "snapshot":
                self.snapshot = text
            if message["type"] == "taken" and self.doubts:
                self.doubts -= 1
                text = json.dumps({"type": "refusal", "id": message["id"], "fault": "unknown", "text": "No answer."})
            if socket not in self.deaf:
                socket.send(text)

        socket.on_message(pass_on)
        server.on_message(pass_back)


def test_a_prompt_survives_a_reload_and_a_killed_server(browsers, duel):
    gm, ada = duel
    ada.attack((3, 2))
    gm.choose("parry")
    gm.choose("counter")
    gm.button("torso").click()
    expect(ada.option("dodge")).to_be_visible()

    ada.page.reload()
    expect(ada.option("dodge")).to_be_visible()
    assert "#" not in ada.page.url

    browsers.server.kill()
    expect(ada.page.get_by_role("alert")).to_contain_text("Connection lost")
    browsers.server.start()
    expect(ada.page.get_by_role("alert")).to_be_hidden()
    ada.choose("dodge")
    ada.tap((1, 1))
    expect(gm.token("ada")).to_have_attribute("data-at", "1,1")
    browsers.excuse("WebSocket connection")


def test_a_command_whose_reply_is_lost_is_sent_again_unchanged_and_applies_once(duel):
    gm, ada = duel
    line = SocketProxy(ada.page)
    expect(ada.option("end_turn")).to_be_visible()
    line.go_deaf()
    ada.say("Only once")
    expect(gm.story()).to_contain_text("Only once")
    line.sockets[-1].close()

    ada.say("And after it")
    for seat in (gm, ada):
        expect(seat.story()).to_contain_text("And after it")
        expect(seat.story().get_by_text("Only once")).to_have_count(1)
    assert line.acts[0] == line.acts[1]


def test_a_page_that_resumes_keeps_its_story_and_is_sent_only_what_it_missed(duel):
    gm, ada = duel
    line = SocketProxy(ada.page)
    gm.say("Heard at once")
    expect(ada.story()).to_contain_text("Heard at once")
    line.go_deaf()
    gm.say("Heard later")
    expect(gm.story()).to_contain_text("Heard later")
    line.sockets[-1].close()

    for words in ("Heard later", "Heard at once"):
        expect(ada.story().get_by_text(words)).to_have_count(1)
    assert "Heard later" in line.snapshot
    assert "Heard at once" not in line.snapshot


def test_a_command_whose_outcome_is_unknown_is_sent_again_unchanged(duel):
    gm, _ = duel
    line = SocketProxy(gm.page)
    line.doubts = 1
    gm.act_for("Ada")
    gm.choose("end_turn")
    expect(gm.headline).to_have_text("Cleo’s turn")
    gm.settle()
    first, second = line.acts
    assert first == second
    expect(gm.page.get_by_role("alert")).to_have_count(0)


def test_a_page_that_wakes_notices_a_dead_socket_within_two_seconds(browsers):
    gm = browsers.host(DUEL)
    ada = browsers.join(gm.invite("Ada"))
    ada.page.clock.install()
    line = SocketProxy(ada.page)
    expect(ada.headline).to_have_text("The GM is setting up")
    ada.page.clock.pause_at("2100-01-01")
    ada.say("Awake")
    expect(ada.story()).to_contain_text("Awake")
    line.go_deaf()
    gm.start()

    ada.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    ada.page.clock.run_for(2000)
    expect(ada.headline).to_have_text("Your turn, Ada")
