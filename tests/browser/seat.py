"""What one person does and reads at a table's page."""

from playwright.sync_api import expect

# It waits a frame, in which the map follows a change in the dock's size. A tile that is out of view gives null.
CENTER_OF_TILE = """async (floor, [column, row]) => {
    await new Promise(drawn => requestAnimationFrame(() => setTimeout(drawn)));
    const { x, y } = new DOMPoint(column + 0.5, row + 0.5).matrixTransform(floor.getScreenCTM());
    return floor.ownerSVGElement.contains(document.elementFromPoint(x, y)) ? [x, y] : null;
}"""
MARKED = "(marks, tiles) => tiles.filter(([x, y]) => marks.isPointInFill(new DOMPoint(x + 0.5, y + 0.5)))"


class Seat:
    def __init__(self, page, touch=False):
        self.page = page
        self.dock = page.locator(".dock")
        self.headline = page.locator(".dock, .tv").get_by_role("status").locator("h2")
        self.form = page.locator("form.draft")
        self.pane = page.locator(".pane")
        self.pool = self.dock.locator(".pool b")
        self._touch = touch

    @property
    def entry(self):
        return self.page.locator(".table").get_attribute("data-entry")

    def button(self, name):
        return self.dock.or_(self.form).get_by_role("button", name=name)

    def option(self, do):
        return self.dock.locator(f'[data-do="{do}"]').first

    def tile_of(self, id):
        return tuple(map(int, self.token(id).get_attribute("data-at").split(",")))

    def token(self, id):
        return self.page.locator(f'.token[data-id="{id}"]')

    def choose(self, do):
        self.option(do).click()

    def act_for(self, name):
        """The GM steps in on a player's turn."""
        self.button(f"Act for {name}").click()

    def choose_from_more(self, do):
        self.button("More").click()
        self.choose(do)

    def confirm(self):
        self.form.locator("[type=submit]").click()
        expect(self.form).to_be_hidden()

    def attack(self, tile):
        self.tap(tile)
        self.confirm()

    def walk_to(self, tile):
        self.tap(tile)
        expect(self.form).to_contain_text("Tap again")
        self.tap(tile)
        expect(self.form).to_be_hidden()

    def gauge(self, label):
        self.open_pane("Sheet")
        return self.pane.locator(".gauges li", has=self.page.get_by_text(label, exact=True)).locator("b")

    def tap(self, tile):
        (self.page.touchscreen.tap if self._touch else self.page.mouse.click)(*self.point_on(tile))

    def drag(self, start, *through):
        points = [self.point_on(tile) for tile in (start, *through)]
        self.page.mouse.move(*points[0])
        self.page.mouse.down()
        for point in points[1:]:
            self.page.mouse.move(*point, steps=4)
        self.page.mouse.up()

    def point_on(self, tile):
        self.open_pane("Map")
        self.settle()
        floor = self.page.locator(".floor")
        point = floor.evaluate(CENTER_OF_TILE, list(tile))
        if point is None:
            self.page.get_by_role("button", name="Show the whole map").click()
            point = floor.evaluate(CENTER_OF_TILE, list(tile))
        return point

    def settle(self):
        """Waits until the last command is answered, and the page takes another."""
        expect(self.dock).to_have_attribute("aria-busy", "false")

    def open_pane(self, name):
        tab = self.page.get_by_role("navigation").get_by_role("button", name=name)
        if tab.count():
            tab.click()

    def story(self):
        self.open_pane("Story")
        return self.page.get_by_role("log")

    def told(self, text=None):
        """The story's headlines, without the details that they open into."""
        return self.story().locator(".line", has_text=text)

    def say(self, text):
        self.open_pane("Story")
        self.page.get_by_label("Chat").fill(text)
        self.page.keyboard.press("Enter")

    def select(self, name):
        listed = self.page.locator(".roster [aria-pressed]")
        self.page.get_by_role("button", name=name).and_(listed).click()

    def invite(self, whom):
        self.open_pane("Seats")
        self.pane.get_by_role("button", name=f"Invite {whom}").click()
        return self.take_link()

    def invite_to_play(self, *names):
        self.open_pane("Seats")
        self.pane.get_by_text("One player, several combatants").click()
        for name in names:
            self.pane.get_by_label(name, exact=True).check()
        return self.invite("their player")

    def open_invitation(self):
        self.open_pane("Seats")
        self.pane.get_by_role("button", name="Show the QR code").click()
        return self.take_link()

    def take_link(self):
        dialog = self.page.get_by_role("dialog")
        link = dialog.get_by_label("Link", exact=True).input_value()
        dialog.get_by_role("button", name="Done").click()
        return link

    def start(self):
        self.choose("start")
        expect(self.page.locator(".round")).to_have_text("Round 1")

    def rule(self, do, on):
        """Opens the form of one of the GM's rulings, on the selected combatant's name or on "the table"."""
        self.open_pane("Rulings")
        self.pane.get_by_role("button", name=f"On {on}").click()
        ruling = f'[data-do="{do}"]'
        group = self.pane.locator(".ruling-groups details", has=self.page.locator(ruling)).first
        if group.get_attribute("open") is None:
            group.locator("summary").click()
        group.locator(ruling).first.click()
