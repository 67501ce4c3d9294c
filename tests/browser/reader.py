"""Someone at the page, who finds things by the words on them."""

from tests.web.clients import REFEREE

MARKUP = "<script>alert(1)</script><img src=x onerror=alert(2)>"
_STICKING_OUT = """(width) => [...document.querySelectorAll("main *, nav *")].filter((element) => {
  const { right } = element.getBoundingClientRect();
  const card = element.parentElement.closest(".card")?.getBoundingClientRect().right ?? width;
  return right > card + 1 && !element.parentElement.closest(".scroll");
}).map((element) => element.outerHTML.slice(0, 80))"""


class Reader:
    """`url` is a server's, or ends in / for the static folder, or in .html for the single file."""

    def __init__(self, page, url, restart_server=None):
        self.url, self.mishaps, self._restart_server = url, [], restart_server
        page.context.on("request", self._requested)
        self._look_at(page)

    def _look_at(self, page):
        self.page = page
        self.view = page.locator(".view:visible")
        self.result = self.view.locator('[data-slot="result"]')
        page.on("pageerror", lambda error: self.mishaps.append(error.message))
        page.on("console", self._logged)
        page.on("dialog", self._asked)

    @property
    def has_server(self):
        return not self.url.endswith(("/", ".html"))

    def restart(self):
        """Close the page, and the server if there is one, and come back."""
        context = self.page.context
        self.page.close()
        if self._restart_server:
            self._restart_server()
        self._look_at(context.new_page())
        self._visit(self.url)

    def _requested(self, request):
        if not request.url.startswith((self.url, "blob:", "data:")):
            self.mishaps.append(request.url)

    def _logged(self, message):
        # The browser logs every refusal, though the page has put it into words.
        if message.type == "error" and "status of 4" not in message.text:
            self.mishaps.append(message.text)

    def _asked(self, dialog):
        if dialog.type != "confirm":
            self.mishaps.append(dialog.message)
        dialog.accept()

    def open(self, view, token=REFEREE):
        self._visit(f"{self.url}/#token={token}" if token and self.has_server else self.url)
        self.go_to(view)

    def _visit(self, address):
        self.page.goto(address)
        self.page.wait_for_selector('[data-slot="session"][data-role]', state="attached")

    def go_to(self, view):
        self.page.get_by_role("navigation").get_by_role("link", name=view).click()
        self.page.get_by_role("heading", name=view, level=1).wait_for()
        self.settle()

    def settle(self):
        self.page.wait_for_selector(".progress", state="detached")

    def field(self, label):
        return self.view.locator(f'label:visible:has(> span:text-is("{label}")) > :not(span)')

    def fill(self, **values):
        for label, value in values.items():
            self.field(label).first.fill(value)

    def press(self, words):
        self.view.get_by_role("button", name=words, exact=True).click()
        self.settle()

    def unfold(self, words):
        self.view.locator("summary:visible", has_text=words).click()

    def choose_file(self, button, name, content):
        with self.page.expect_file_chooser() as chooser:
            self.view.get_by_role("button", name=button, exact=True).first.click()
        chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": content})
        self.settle()

    def sees(self, words, within=None):
        (within or self.view).get_by_text(words).locator("visible=true").first.wait_for()

    def copied(self, button):
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.press(button)
        self.sees("已复制")
        return self.page.evaluate("navigator.clipboard.readText()")

    def assert_fits(self):
        assert self.page.evaluate(_STICKING_OUT, self.page.viewport_size["width"]) == []

    def assert_markup_is_text(self):
        assert self.view.locator("script, img").count() == 0
