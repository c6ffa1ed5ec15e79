"""A command that only somebody else's roll came before is sent again."""

import json

from playwright.sync_api import expect

from tests.browser.replay_page import reload


def test_a_tap_that_crosses_a_roll_is_taken_once_with_a_fresh_nonce(duel):
    gm, ada = duel
    acts, held, gm_sockets = [], [], []

    def intercept(page_side):
        server = page_side.connect_to_server()

        def hold_the_first_act(text):
            if json.loads(text)["type"] == "act":
                acts.append(json.loads(text))
                if len(acts) == 1:
                    held.append(lambda: server.send(text))
                    return
            server.send(text)

        page_side.on_message(hold_the_first_act)

    ada.page.route_web_socket("**/ws", intercept)
    gm.page.route_web_socket("**/ws", lambda page_side: gm_sockets.append(page_side.connect_to_server()))
    reload(ada)
    reload(gm)
    ada.choose("end_turn")
    expect(ada.page.locator(".sending")).to_be_visible()
    gm_sockets[-1].send(json.dumps(acts[0] | {"id": "roll", "by": "gm", "step": {"do": "roll", "notation": "d20"}}))
    expect(ada.story()).to_contain_text("rolls")
    held[0]()
    expect(gm.headline).to_have_text("Cleo’s turn")
    first, second = acts
    assert (first["id"], first["cue"]) == (second["id"], second["cue"])
    assert first["nonce"] != second["nonce"]
    expect(ada.page.get_by_role("alert")).to_have_count(0)
