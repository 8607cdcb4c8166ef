"""What the tests do in any browser. chromium.py and firefox.py add the real mouse and key events."""

import json

PATIENCE = 120


class Browser:
    opened = 0

    def address_of(self, path, view):
        """Each is new, since a browser does not load again for another fragment alone."""
        self.opened += 1
        return f"{path.as_uri()}?{self.opened}" + (f"#{view}" if view else "")

    def each(self, selector, expression):
        """Evaluates an expression of `element` for each element that matches."""
        return self.evaluate(f"[...document.querySelectorAll({json.dumps(selector)})].map(element => {expression})")

    def texts(self, selector):
        return self.each(selector, "element.textContent")

    def settle(self):
        self.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def point_of(self, selector, text=""):
        """Scrolls to the first match whose text starts with `text`, and returns its middle."""
        element = (
            f"[...document.querySelectorAll({json.dumps(selector)})]"
            f".find(element => element.textContent.startsWith({json.dumps(text)}))"
        )
        self.evaluate(f"{element}.scrollIntoView({{block: 'nearest'}})")
        self.settle()
        box = self.evaluate(f"{element}.getBoundingClientRect().toJSON()")
        return int(box["x"] + box["width"] / 2), int(box["y"] + box["height"] / 2)

    def hover(self, selector, text=""):
        self.move_to(*self.point_of(selector, text))

    def click(self, selector, text="", times=1):
        self.click_at(*self.point_of(selector, text), times)

    def tap(self, selector, text=""):
        self.tap_at(*self.point_of(selector, text))

    def travel(self, steps):
        """Goes Back or Forward."""
        self.evaluate(f"new Promise(done => {{ addEventListener('popstate', () => done()); history.go({steps}); }})")
