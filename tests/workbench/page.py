"""What a person does on the page, for every view's tests. Places on the screen are complex numbers."""

from playwright.sync_api import expect


def settle(page):
    """Waits until the page has drawn its view, and has every answer that it asked for."""
    expect(page.locator("main:not([inert]) > :not([hidden]) [aria-busy=false]").first).to_be_attached()
    expect(page.locator("[aria-busy=true]")).to_have_count(0)


def show(page, view):
    page.get_by_role("link", name=view).click()
    expect(page.locator(f"#{view.lower()}")).to_be_visible()
    settle(page)


def file_menu(page, item):
    page.locator("summary:visible", has_text="File").click()
    page.get_by_role("button", name=item, exact=True).click()


def choose_file(page, path):
    with page.expect_file_chooser() as chooser:
        file_menu(page, "Open…")
    chooser.value.set_files(path)


def downloaded(page):
    """Downloads the open document into the test's folder, and gives its name."""
    with page.expect_download() as download:
        file_menu(page, "Download")
    download.value.save_as(download.value.suggested_filename)
    return download.value.suggested_filename


def piece(page, name):
    return page.locator(f'.table-top:visible [aria-label^="{name}"]').first


def place_of(page, name):
    """Where a piece of the map is. It is found and measured at once, since each answer draws the map afresh."""
    find = """name => {
        const shapes = [...document.querySelectorAll(`.table-top [aria-label^="${name}"] .reach`)];
        const box = shapes.find((shape) => shape.checkVisibility()).getBoundingClientRect();
        return [box.x + box.width / 2, box.y + box.height / 2];
    }"""
    return complex(*page.evaluate(find, name))


def centre_of(locator):
    box = locator.bounding_box()
    return complex(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def drag(page, start, end):
    page.mouse.move(start.real, start.imag)
    page.mouse.down()
    page.mouse.move(end.real, end.imag, steps=4)
    page.mouse.up()


def stroke(page, *fingers, steps=8):
    """Moves fingers over a phone, each along its own `(start, end)`, so that the browser may scroll or zoom."""
    session = page.context.new_cdp_session(page)
    for step in range(steps + 1):
        places = [start + (end - start) * step / steps for start, end in fingers]
        points = [{"x": place.real, "y": place.imag, "id": number} for number, place in enumerate(places)]
        session.send("Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": points})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    session.detach()
