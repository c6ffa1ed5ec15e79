"""What a GM does and reads on the preparation page."""

from playwright.sync_api import expect

from tests.browser.browsers import LAPTOP
from tests.browser.seat import Seat

DROP = """([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
ON_SCREEN = """(floor, point) => {
    const { x, y } = new DOMPoint(...point).matrixTransform(floor.getScreenCTM());
    return [x, y];
}"""


class PreparePage:
    def __init__(self, page):
        self.page = page
        self.leaf = page.locator(".leaves > .leaf")
        self.tokens = page.locator(".token")

    @classmethod
    def at(cls, browsers, device=LAPTOP):
        return cls(browsers.visit(f"{browsers.url}/prepare#host={browsers.server.host_key}", device)).settled()

    def settled(self):
        expect(self.page.locator(".desk > main")).to_have_attribute("aria-busy", "false")
        return self

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def box(self, label):
        return self.page.get_by_label(label, exact=True)

    def tab(self, name):
        self.page.get_by_role("navigation").get_by_role("button", name=name).click()

    def drop(self, name, content):
        self.page.evaluate(DROP, [name, list(content)])
        expect(self.page.locator(".tidings")).to_contain_text(name)
        self.settled()

    def paste(self, cells):
        self.tab("Roster")
        self.page.get_by_label("Paste cells").fill(cells)
        self.press("Preview")

    def add(self, template, copies=1):
        self.tab("Combatants")
        self.box("How many").fill(str(copies))
        self.box("Template").select_option(template)
        self.press("Add")
        self.settled()

    def open_sheet(self, name):
        self.tab("Combatants")
        self.leaf.get_by_role("listitem").get_by_text(name, exact=True).click()

    def drag(self, start, end):
        """Points are in tiles."""
        self.settled()
        mouse, floor = self.page.mouse, self.page.locator(".floor")
        mouse.move(*floor.evaluate(ON_SCREEN, list(start)))
        mouse.down()
        mouse.move(*floor.evaluate(ON_SCREEN, list(end)), steps=2)
        mouse.up()

    def draw(self, tool, start, end=None):
        self.press(tool)
        self.drag(start, end or start)

    def place(self, who, tile):
        x, y = map(int, self.page.locator(f'.token[data-id="{who}"]').get_attribute("data-at").split(","))
        self.drag((x + 0.5, y + 0.5), (tile[0] + 0.5, tile[1] + 0.5))

    def keep(self, name):
        self.press("Keep in the library")
        self.box("Name in the library").fill(name)
        self.press("Keep")
        expect(self.page.locator(".tidings")).to_contain_text(f"{name} is in the library")

    def saved(self):
        with self.page.expect_download() as saving:
            self.press("Save")
        return saving.value.path().read_text(encoding="utf-8")

    def open_table(self, button="Open the table"):
        self.press(button)
        expect(self.page.locator(".dock")).to_be_visible()
        return Seat(self.page)


def figure(page, label):
    return page.locator(".follows div", has=page.get_by_text(label, exact=True)).locator("dd")
