from playwright.sync_api import expect

DRAKE = """
rules = "counter-actions"
map = '''
.......
.......
.......
'''
combatants = [
    { id = "ada", name = "Ada", side = "party", at = [0, 1], initiative = 20 },
    { id = "drake", template = "drake", at = [4, 1], initiative = 10 },
]
"""


def test_a_preview_warns_of_a_harmful_aura(browsers):
    _, ada = browsers.start_with_ada(DRAKE)
    ada.tap((3, 1))
    expect(ada.form).to_contain_text("This crosses harmful ground: Furnace heat.")
    expect(ada.page.locator(".provokes")).to_have_count(1)
