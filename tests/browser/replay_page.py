"""What one person does and reads in a replay, and in the dialogs of a dispute."""

from playwright.sync_api import expect


class Replay:
    def __init__(self, page):
        self.page = page
        self.caption = page.locator(".caption").get_by_role("status")
        self.interrupts = page.get_by_role("list", name="Open interrupts").get_by_role("listitem")
        self.lines = page.get_by_role("list", name="Narration").locator("button.sentence")
        self.why = page.get_by_role("complementary", name="Why")
        expect(self.caption).to_be_visible()

    @classmethod
    def opened_from(cls, seat):
        with seat.page.context.expect_page() as opened:
            seat.page.get_by_role("link", name="Replay", exact=True).click()
        return cls(opened.value)

    def token(self, id):
        return self.page.locator(f'.token[data-id="{id}"]')

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def choose(self, label, option):
        self.page.get_by_role("combobox", name=label).select_option(label=option)

    def go_to(self, text, under=None):
        """`under` is the headline that has to be opened first."""
        self.press("Story")
        if under:
            self.lines.filter(has_text=under).last.click()
        self.lines.filter(has_text=text).last.click()
        expect(self.caption).to_contain_text(text)

    def download(self, what):
        self.press("Downloads")
        return downloaded(self.page, what)


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return download.value.path().read_bytes()


def ask_why(seat, text):
    why = seat.story().get_by_title(f"Why: {text}").last
    why.evaluate("button => button.closest('details')?.setAttribute('open', '')")
    why.click()
    return seat.page.get_by_role("dialog")


def contest(dialog, note):
    dialog.get_by_label("What is wrong").fill(note)
    dialog.get_by_role("button", name="Contest").click()
    expect(dialog).to_be_hidden()


def hear(gm, verdict):
    gm.page.get_by_role("button", name="Rule on it").click()
    dialog = gm.page.get_by_role("dialog")
    dialog.get_by_role("radio", name=verdict).check()
    return dialog


def give_verdict(dialog, reason):
    dialog.get_by_label("Reason").fill(reason)
    dialog.get_by_role("button", name="Give the verdict").click()
    expect(dialog).to_be_hidden()


def parried(gm, ada):
    """In the duel, Ada attacks, and Bram parries."""
    ada.attack((3, 2))
    gm.choose("parry")
    expect(gm.story()).to_contain_text("parries the attack")


def table_id(seat):
    return seat.page.url.rpartition("/")[2]


def reload(seat):
    seat.page.reload()
    expect(seat.dock).to_be_visible()
